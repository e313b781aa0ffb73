//! Opening a level, a folder of them or a playtest.

use std::path::PathBuf;

use bevy::prelude::*;

use super::{Began, begin, remove};
use crate::{
    game::{
        Menu, Screen,
        input::ReleasePresses,
        jobs::{Job, Workers},
        saves::Saves,
        ui::{Show, Toast, sentence},
    },
    level::Level,
    library::{self, Pack, Packs},
    session::Session,
    store::LevelId,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<KnownPacks>();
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

#[derive(Resource, Default, Deref, DerefMut)]
pub struct KnownPacks(Packs);

#[derive(Resource)]
pub struct Loading(LevelId, Job<Loaded>);

struct Loaded {
    level: Result<Level, Vec<String>>,
    /// The player's own levels, if it is one of them.
    own: Option<Pack>,
}

/// The last level that could not be opened.
#[derive(Resource)]
pub(super) struct Unplayable {
    pub id: LevelId,
    pub faults: Vec<String>,
}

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

fn open(open: On<Open>, mut commands: Commands, workers: Res<Workers>, saves: Res<Saves>) {
    let (id, folder) = (open.0.clone(), saves.levels_folder());
    let job = workers.start(move |reporter| {
        let own = Pack::holds(&folder, &id).then(|| Pack::read(&folder));
        reporter.send(Loaded { level: library::load(&id), own });
    });
    commands.insert_resource(Loading(open.0.clone(), job));
}

fn finish_loading(
    mut commands: Commands,
    loading: Res<Loading>,
    (mut saves, mut packs): (ResMut<Saves>, ResMut<KnownPacks>),
) {
    let Loading(id, job) = &*loading;
    if job.has_failed() {
        return commands.remove_resource::<Loading>();
    }
    let Some(Loaded { level, own }) = job.answer() else { return };
    commands.remove_resource::<Loading>();
    if let Some(own) = own {
        packs.own = own;
    }
    match level {
        Ok(level) => {
            commands.run_system_cached_with(begin, Session::open(id.clone(), level, &saves));
        }
        Err(faults) => {
            // Otherwise Continue would fail in the same way for ever.
            let is_gone = !id.path().is_some_and(|path| path.exists());
            if is_gone && saves.resume().is_some_and(|resume| resume.level == *id) {
                saves.clear_resume();
            }
            commands.insert_resource(Unplayable { id: id.clone(), faults });
            commands.trigger(Show(Menu::Unplayable));
        }
    }
}

fn open_path(open: On<OpenPath>, mut commands: Commands, workers: Res<Workers>) {
    let path = open.0.clone();
    if path.is_dir() {
        commands.insert_resource(Searching(workers.start(move |it| it.send(Pack::read(&path)))));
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
