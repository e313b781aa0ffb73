//! Opening a level, and taking up a heist where it was left.

use bevy::prelude::*;

use super::{Begin, Playing, Session, getaway::moves_until_over, remove};
use crate::{
    game::{
        Screen,
        input::ReleasePresses,
        jobs::{Job, Workers},
        saves::Saves,
        ui::Toast,
    },
    level::Level,
    library,
    solver::Reach,
    store::{LevelId, Resume},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(open).add_systems(OnEnter(Screen::Editor), remove::<Loading>);
    app.configure_sets(Update, ReleasePresses.run_if(not(resource_exists::<Loading>)));
    // Before the states change, so that the whole frame belongs to the new level.
    app.add_systems(PreUpdate, finish.run_if(resource_exists::<Loading>));
    app.add_systems(
        Update,
        keep_position.run_if(resource_exists_and_changed::<Session>).in_set(Playing::Direct),
    );
}

#[derive(Event, Clone)]
pub struct Open(pub LevelId);

/// While a level loads, presses wait for it.
#[derive(Resource)]
pub struct Loading(LevelId, Job<Result<Level, Vec<String>>>);

fn open(open: On<Open>, mut commands: Commands, workers: Res<Workers>) {
    let id = open.0.clone();
    let job = workers.start(move |reporter| reporter.send(library::load(&id)));
    commands.insert_resource(Loading(open.0.clone(), job));
}

fn finish(mut commands: Commands, loading: Res<Loading>, mut saves: ResMut<Saves>) {
    let Loading(id, job) = &*loading;
    if job.has_failed() {
        return commands.remove_resource::<Loading>();
    }
    let Some(loaded) = job.answer() else { return };
    commands.remove_resource::<Loading>();
    let resume = saves.resume().filter(|resume| resume.level == *id);
    match loaded {
        Ok(level) => commands.trigger(Begin(resumed(id, level, resume))),
        Err(faults) => {
            commands.trigger(Toast::Problem(faults[0].clone()));
            // Otherwise Continue would fail in the same way for ever.
            if resume.is_some() && !matches!(id, LevelId::File(path) if path.exists()) {
                saves.clear_resume();
            }
        }
    }
}

/// A session with as many of the old moves as the level still allows.
pub(super) fn resumed(id: &LevelId, level: Level, resume: Option<&Resume>) -> Session {
    let mut session = Session::new(Some(id.clone()), level);
    if let Some(resume) = resume {
        let board = session.level.board().clone();
        (session.heist, session.assisted) = (resume.heist(&session.level), resume.hints);
        // After a change to the level, the old moves may win it by themselves.
        let most = Reach::of(&board, &board.start_state()).loot();
        if most > 0 && moves_until_over(&session.heist, most).is_some() {
            session.heist.restart();
        }
    }
    session
}

impl Session {
    pub(super) fn position(&self) -> Option<Resume> {
        Some(Resume { level: self.id.clone()?, route: self.heist.route(), hints: self.assisted })
    }
}

/// Looking at a level does not displace the heist in progress on another; the first move does.
fn keep_position(session: Res<Session>, mut saves: ResMut<Saves>) {
    let Some(position) = session.position() else { return };
    let kept = saves.resume();
    let is_same_level = kept.is_some_and(|kept| kept.level == position.level);
    if session.finished {
        if is_same_level {
            saves.clear_resume();
        }
        return;
    }
    let is_under_way_elsewhere = !is_same_level && kept.is_some_and(|kept| !kept.route.is_empty());
    let is_only_looking = is_under_way_elsewhere && position.route.is_empty();
    if !is_only_looking && kept != Some(&position) {
        saves.set_resume(position);
    }
}
