//! Notices when a file is saved.

use std::{
    path::{self, Path, PathBuf},
    thread,
    time::Duration,
};

use bevy::ecs::system::SystemParam;
use notify::{ErrorKind, Event, RecommendedWatcher, RecursiveMode::NonRecursive, Watcher};

use super::prelude::*;

/// A save may be several writes. It counts once they have paused for this long.
const QUIET: Duration = Duration::from_millis(40);

/// Lets a system keep watch on whichever file it is about.
#[derive(SystemParam)]
pub struct FileChanges<'w, 's> {
    commands: Commands<'w, 's>,
    workers: Res<'w, Workers>,
    path: Local<'s, PathBuf>,
    watch: Local<'s, Option<FileWatch>>,
}

impl FileChanges<'_, '_> {
    /// Since the last call. That is so of any new path, as nothing was watching it.
    pub fn may_have_touched(&mut self, path: &Path) -> bool {
        if *self.path == path {
            return self.watch.as_mut().is_some_and(FileWatch::has_changed);
        }
        let tell = |error| {
            self.commands.trigger(Toast::Problem(format!("Saves will not show here: {error}.")));
        };
        *self.watch = FileWatch::new(path, &self.workers).map_err(tell).ok();
        *self.path = path.to_owned();
        true
    }
}

/// A watch on a path, which need not exist. It outlasts the file and the folders above it.
struct FileWatch {
    file: PathBuf,
    workers: Workers,
    writes: (RecommendedWatcher, Job<()>),
    pause: Option<Job<()>>,
}

impl FileWatch {
    fn new(path: &Path, workers: &Workers) -> notify::Result<Self> {
        let file = path.canonicalize().or_else(|_| path::absolute(path))?;
        Ok(Self { writes: listen(&file, workers)?, file, workers: workers.clone(), pause: None })
    }

    /// Whether the file was written, replaced or removed since the last `true`. Ask in every
    /// frame: the watch wakes the window when it has news.
    fn has_changed(&mut self) -> bool {
        if self.writes.1.answers().count() > 0 {
            self.pause = Some(self.workers.compute(|| thread::sleep(QUIET)));
        }
        if self.pause.take_if(|pause| pause.answer().is_some()).is_none() {
            return false;
        }
        // The folder may be a new one of the same name, which the old watcher does not see.
        if let Ok(renewed) = listen(&self.file, &self.workers) {
            self.writes = renewed;
        }
        true
    }
}

/// Listens to the file's folder, because many editors save by renaming a new file over the old.
/// While that folder is missing, it listens to the nearest one above.
fn listen(file: &Path, workers: &Workers) -> notify::Result<(RecommendedWatcher, Job<()>)> {
    let (writes, reporter) = workers.channel();
    let wanted = file.to_owned();
    let is_write = move |event: Event| {
        !event.kind.is_access() && event.paths.iter().any(|path| wanted.starts_with(path))
    };
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        if event.is_ok_and(&is_write) {
            reporter.send(());
        }
    })?;
    let mut missing = Vec::new();
    for folder in file.ancestors().skip(1) {
        match watcher.watch(folder, NonRecursive) {
            Ok(()) => break,
            Err(error) if matches!(error.kind, ErrorKind::PathNotFound) => missing.push(folder),
            Err(error) => return Err(error),
        }
    }
    // Any of them may have been made a moment before its parent was listened to.
    for folder in missing.into_iter().rev() {
        watcher.watch(folder, NonRecursive).ok();
    }
    Ok((watcher, writes))
}
