//! Reloads a level file when it is saved.

use std::{path::Path, thread, time::Duration};

use bevy::prelude::*;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::{Begin, Session, loading::resumed, remove};
use crate::{
    game::{
        Screen, is_staying,
        jobs::{Job, Workers},
        ui::Toast,
    },
    level::Level,
    library,
    store::LevelId,
};

/// A save may be several writes. The file is read once they have paused for this long.
const QUIET: Duration = Duration::from_millis(40);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<BrokenSave>().add_observer(watch);
    app.add_systems(OnExit(Screen::Play), remove::<Watch>);
    // Like loading, so that no frame has moves on one level and effects on another.
    app.add_systems(
        PreUpdate,
        reload.run_if(resource_exists::<Watch>).run_if(is_staying::<Screen>),
    );
}

/// What is wrong with the file as it is now. The last good level stays in play meanwhile.
#[derive(Resource, Default, PartialEq)]
pub struct BrokenSave(pub Vec<String>);

#[derive(Resource)]
struct Watch {
    id: LevelId,
    _watcher: RecommendedWatcher,
    changes: Job<()>,
    is_missing: bool,
    reading: Option<Job<Result<Level, Vec<String>>>>,
}

fn watch(
    begin: On<Begin>,
    mut commands: Commands,
    current: Option<Res<Watch>>,
    workers: Res<Workers>,
    mut broken: ResMut<BrokenSave>,
) {
    if current.is_some_and(|watch| Some(&watch.id) == begin.0.id.as_ref()) {
        return;
    }
    broken.0.clear();
    commands.remove_resource::<Watch>();
    let Some(id @ LevelId::File(path)) = &begin.0.id else { return };
    match start_watching(path, &workers) {
        Ok((_watcher, changes)) => {
            commands.insert_resource(Watch {
                id: id.clone(),
                _watcher,
                changes,
                is_missing: false,
                reading: None,
            });
        }
        Err(error) => commands.trigger(Toast::Problem(format!("Saves will not reload: {error}."))),
    }
}

/// Watches the folder, because many editors save by renaming a new file over the old one.
fn start_watching(path: &Path, workers: &Workers) -> notify::Result<(RecommendedWatcher, Job<()>)> {
    let file = path.canonicalize()?;
    let folder = file.parent().unwrap_or(&file).to_owned();
    let (changes, reporter) = workers.channel();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        if event.is_ok_and(|event| !event.kind.is_access() && event.paths.contains(&file)) {
            reporter.send(());
        }
    })?;
    watcher.watch(&folder, RecursiveMode::NonRecursive)?;
    Ok((watcher, changes))
}

fn reload(
    mut commands: Commands,
    mut watch: ResMut<Watch>,
    session: Res<Session>,
    workers: Res<Workers>,
    mut broken: ResMut<BrokenSave>,
) {
    // The folder itself may have gone, and the watch on it with it.
    let mut is_back = false;
    if let (LevelId::File(path), true) = (&watch.id, watch.is_missing)
        && let Ok(renewed) = start_watching(path, &workers)
    {
        ((watch._watcher, watch.changes), is_back) = (renewed, true);
        watch.is_missing = false;
    }
    if watch.changes.latest().is_some() || is_back {
        let id = watch.id.clone();
        watch.reading = Some(workers.start(move |reporter| {
            thread::sleep(QUIET);
            if !reporter.is_cancelled() {
                reporter.send(library::load(&id));
            }
        }));
    }
    let Some(loaded) = watch.reading.as_ref().and_then(Job::answer) else { return };
    watch.is_missing = matches!(&watch.id, LevelId::File(path) if !path.exists());
    broken.set_if_neq(BrokenSave(loaded.as_ref().err().cloned().unwrap_or_default()));
    if let Some(level) = loaded.ok().filter(|level| *level != session.level) {
        let position = session.position().filter(|_| !session.finished);
        commands.trigger(Begin(resumed(&watch.id, level, position.as_ref())));
    }
}
