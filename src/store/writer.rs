//! Data in memory, and the thread that keeps its file up to date.

use std::{
    iter,
    path::Path,
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::Duration,
};

use super::{
    file::{SaveData, SaveFile},
    problem::{Problem, Problems},
};

/// How soon a failed write is tried again when nothing else happens.
const RETRY_AFTER: Duration = Duration::from_secs(5);

enum ToWriter<T: SaveData> {
    Change(T::Change),
    /// Asks whether everything sent before it is on disk.
    Flush(Sender<bool>),
}

pub struct Persisted<T: SaveData> {
    data: T,
    writer: Sender<ToWriter<T>>,
}

impl<T: SaveData> Persisted<T> {
    pub fn open(folder: &Path, problems: &Arc<Problems>) -> Self {
        let file = SaveFile::new(folder, problems.clone());
        let mut writer =
            Writer { file, unwritten: Vec::new(), failure: None, problems: problems.clone() };
        let data = writer.file.load().map_err(|problem| writer.fail(problem)).unwrap_or_default();
        let (sender, messages) = mpsc::channel();
        thread::spawn(move || writer.run(&messages));
        Self { data, writer: sender }
    }

    pub fn data(&self) -> &T {
        &self.data
    }

    pub fn change(&mut self, change: T::Change) {
        self.data.apply(&change);
        self.writer.send(ToWriter::Change(change)).expect("the writer outlives its sender");
    }

    pub fn flush(&self) -> bool {
        let (reply, answer) = mpsc::channel();
        self.writer.send(ToWriter::Flush(reply)).is_ok() && answer.recv() == Ok(true)
    }
}

impl<T: SaveData> Drop for Persisted<T> {
    fn drop(&mut self) {
        self.flush();
    }
}

struct Writer<T: SaveData> {
    file: SaveFile<T>,
    unwritten: Vec<T::Change>,
    /// Why the last attempt failed. The player is told once, not after every move.
    failure: Option<Problem>,
    problems: Arc<Problems>,
}

impl<T: SaveData> Writer<T> {
    fn run(mut self, messages: &Receiver<ToWriter<T>>) {
        loop {
            let patience = if self.unwritten.is_empty() { Duration::MAX } else { RETRY_AFTER };
            let first = match messages.recv_timeout(patience) {
                Err(RecvTimeoutError::Disconnected) => return,
                received => received.ok(),
            };
            // All that arrived during the last write goes into one.
            let mut waiting = Vec::new();
            for message in iter::chain(first, messages.try_iter().collect::<Vec<_>>()) {
                match message {
                    ToWriter::Change(change) => {
                        self.unwritten.retain(|earlier| !T::replaces(&change, earlier));
                        self.unwritten.push(change);
                    }
                    ToWriter::Flush(reply) => waiting.push(reply),
                }
            }
            self.write();
            for reply in waiting {
                reply.send(self.unwritten.is_empty()).ok();
            }
        }
    }

    fn write(&mut self) {
        if self.unwritten.is_empty() {
            return;
        }
        match self.file.update(&self.unwritten) {
            Ok(()) => (self.unwritten, self.failure) = (Vec::new(), None),
            Err(problem) => self.fail(problem),
        }
    }

    fn fail(&mut self, problem: Problem) {
        if self.failure.as_ref() != Some(&problem) {
            self.failure = Some(problem.clone());
            self.problems.report(problem);
        }
    }
}
