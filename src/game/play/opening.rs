//! Opening a level, a folder of them or a playtest.

use std::path::{Path, PathBuf};

use super::{Began, begin, remove};
use crate::game::prelude::*;
use crate::{
    game::{broken_file::AwaitMending, input::ReleasePresses, packs::KnownPacks},
    level::{Faults, Level},
    library::{self, Pack},
    session::Session,
    store::LevelId,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(open).add_observer(open_path).add_observer(playtest);
    app.add_observer(|_: On<Began>, commands: Commands| remove::<Searching>(commands));
    app.add_systems(OnEnter(Screen::Editor), (remove::<Loading>, remove::<Searching>));
    app.configure_sets(Update, ReleasePresses.run_if(not(is_opening)));
    // Before the states change, so that the whole frame belongs to the new level.
    app.add_systems(
        PreUpdate,
        (
            finish_searching.run_if(resource_exists::<Searching>),
            finish_loading.run_if(resource_exists::<Loading>),
        ),
    );
}

#[derive(Event, Clone)]
pub struct Open(pub LevelId);

/// Opens a level file, or a folder of them as a pack.
#[derive(Event)]
pub struct OpenPath(pub PathBuf);

/// Plays a level from the editor, of which nothing is saved.
#[derive(Event)]
pub struct Playtest(pub Level);

#[derive(Resource)]
pub struct Loading(LevelId, Job<Result<Level, Faults>>);

#[derive(Resource, Deref)]
pub struct Searching(Job<Pack>);

/// Whether a level is on its way, for which presses should wait. A folder may be a whole disk, so
/// they wait for that only at launch.
pub fn is_opening(
    (loading, searching): (Option<Res<Loading>>, Option<Res<Searching>>),
    (screen, menu): (Res<State<Screen>>, Res<State<Menu>>),
) -> bool {
    loading.is_some() || searching.is_some() && (**screen, **menu) == (Screen::Lobby, Menu::None)
}

fn playtest(playtest: On<Playtest>, mut commands: Commands) {
    commands.run_system_cached_with(begin, Session::new(playtest.0.clone()));
}

fn open(open: On<Open>, mut commands: Commands, workers: Res<Workers>) {
    let id = open.0.clone();
    let job = workers.compute(move || library::load(&id));
    commands.insert_resource(Loading(open.0.clone(), job));
}

fn finish_loading(mut commands: Commands, loading: Res<Loading>, saves: Res<Saves>) {
    let Loading(id, job) = &*loading;
    if job.has_failed() {
        return commands.remove_resource::<Loading>();
    }
    let Some(loaded) = job.answer() else { return };
    commands.remove_resource::<Loading>();
    match loaded {
        Ok(level) => {
            commands.run_system_cached_with(begin, Session::open(id.clone(), level, &saves))
        }
        Err(faults) => commands.run_system_cached_with(explain_faults, (id.clone(), faults)),
    }
}

fn explain_faults(
    In((id, faults)): In<(LevelId, Faults)>,
    mut commands: Commands,
    (mut saves, packs): (ResMut<Saves>, Res<KnownPacks>),
) {
    // Otherwise Continue would fail in the same way for ever.
    if !id.path().is_some_and(Path::exists) && saves.resume().is_some_and(|it| it.level == id) {
        saves.clear_resume();
    }
    let Some(path) = id.path() else { return commands.trigger(Toast::Problem(sentence(faults))) };
    let skip = |next| ("Skip to the next level", callback(Open(next)));
    let (retry, offer) = (callback(Open(id.clone())), packs.next(&id, &saves).map(skip));
    commands.trigger(AwaitMending { path: path.into(), faults: faults.0, retry, offer });
}

fn open_path(open: On<OpenPath>, mut commands: Commands, workers: Res<Workers>) {
    let path = open.0.clone();
    if path.is_dir() {
        commands.insert_resource(Searching(workers.compute(move || Pack::read(&path))));
    } else {
        commands.trigger(Open(LevelId::file(&path)));
    }
}

fn finish_searching(
    mut commands: Commands,
    searching: Res<Searching>,
    (saves, mut packs): (Res<Saves>, ResMut<KnownPacks>),
) {
    if searching.has_failed() {
        return commands.remove_resource::<Searching>();
    }
    let Some(pack) = searching.answer() else { return };
    commands.remove_resource::<Searching>();
    if let Some(problem) = pack.problems.first() {
        commands.trigger(Toast::Problem(sentence(problem)));
    }
    match pack.first_to_play(&saves) {
        Some(id) => {
            commands.trigger(Open(id.clone()));
            packs.opened = pack;
        }
        None => commands.trigger(Toast::Problem(format!("{} has no .ron files.", pack.name()))),
    }
}
