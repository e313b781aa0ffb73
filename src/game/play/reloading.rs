//! Reloads the level in play when its file is saved.

use super::{Began, InPlay, begin};
use crate::game::prelude::*;
use crate::{
    game::watch::FileChanges,
    level::{Faults, Level},
    library,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PlayedFile>();
    app.add_observer(|_: On<Began>, mut file: ResMut<PlayedFile>| *file = default());
    // Like loading, so that no frame has moves on one level and effects on another.
    let playing = resource_exists::<InPlay>.and_then(is_staying::<Screen>);
    app.add_systems(PreUpdate, reload.run_if(playing));
}

#[derive(Resource, Default)]
pub(super) struct PlayedFile {
    /// What is wrong with the file as it is now. Its last good version stays in play meanwhile.
    pub faults: Option<Faults>,
    reading: Option<Job<Result<Level, Faults>>>,
}

fn reload(
    mut commands: Commands,
    (mut file, mut changes): (ResMut<PlayedFile>, FileChanges),
    (session, saves): (Res<InPlay>, Res<Saves>),
    workers: Res<Workers>,
) {
    let Some(id) = session.id() else { return };
    if id.path().is_some_and(|path| changes.may_have_touched(path)) {
        let id = id.clone();
        file.reading = Some(workers.compute(move || library::load(&id)));
    }
    let Some(loaded) = file.reading.as_ref().and_then(Job::answer) else { return };
    file.faults = loaded.as_ref().err().cloned();
    if let Some(level) = loaded.ok().filter(|level| level != session.level()) {
        commands.run_system_cached_with(begin, session.reloaded(id.clone(), level, &saves));
    }
}
