//! Reloads the level in play when its file is saved.

use bevy::prelude::*;

use super::{Began, InPlay, begin, remove};
use crate::{
    game::{
        Screen, is_staying,
        jobs::{Job, Workers},
        saves::Saves,
        ui::Toast,
        watch::FileWatch,
    },
    level::Level,
    library,
    store::LevelId,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(follow_file).add_systems(OnExit(Screen::Play), remove::<PlayedFile>);
    // Like loading, so that no frame has moves on one level and effects on another.
    app.add_systems(
        PreUpdate,
        reload.run_if(resource_exists::<PlayedFile>).run_if(is_staying::<Screen>),
    );
}

#[derive(Resource)]
pub(super) struct PlayedFile {
    /// What is wrong with the file as it is now. Its last good version stays in play meanwhile.
    pub faults: Vec<String>,
    id: LevelId,
    watch: FileWatch,
    reading: Option<Job<Result<Level, Vec<String>>>>,
}

/// `None` for a level with no file, or with a message if the file cannot be watched.
pub(super) fn watch(id: &LevelId, workers: &Workers, commands: &mut Commands) -> Option<FileWatch> {
    let problem = |error| Toast::Problem(format!("Saves will not reload: {error}."));
    FileWatch::new(id.path()?, workers).map_err(|error| commands.trigger(problem(error))).ok()
}

fn follow_file(
    _: On<Began>,
    mut commands: Commands,
    (session, file): (Res<InPlay>, Option<Res<PlayedFile>>),
    workers: Res<Workers>,
) {
    if file.is_some_and(|file| Some(&file.id) == session.id()) {
        return;
    }
    commands.remove_resource::<PlayedFile>();
    if let Some(id) = session.id()
        && let Some(watch) = watch(id, &workers, &mut commands)
    {
        commands.insert_resource(PlayedFile {
            faults: vec![],
            id: id.clone(),
            watch,
            reading: None,
        });
    }
}

fn reload(
    mut commands: Commands,
    mut file: ResMut<PlayedFile>,
    (session, saves): (Res<InPlay>, Res<Saves>),
    workers: Res<Workers>,
) {
    if file.watch.has_changed() {
        let id = file.id.clone();
        file.reading = Some(workers.start(move |reporter| reporter.send(library::load(&id))));
    }
    let Some(loaded) = file.reading.as_ref().and_then(Job::answer) else { return };
    file.faults = loaded.as_ref().err().cloned().unwrap_or_default();
    if let Some(level) = loaded.ok().filter(|level| level != session.level()) {
        commands.run_system_cached_with(begin, session.reloaded(file.id.clone(), level, &saves));
    }
}
