//! Checking several files at once, within the cores and the memory of one budget.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::{
        atomic::{AtomicUsize, Ordering},
        mpsc,
    },
    thread,
};

use crate::{cli::Failure, solver::Budget};

/// The least memory that a worker is given, however many cores there are.
const LEAST_SHARE: usize = 32 << 20;
/// A large map takes memory besides the solver's, and needs a share with room for that.
const SHARE_PER_FILE_BYTE: usize = 480;

/// Gives each file to `check` with a share of the budget, and the results to `report` in order.
pub fn check_all<R: Send>(
    files: &[PathBuf],
    whole: &Budget,
    check: impl Fn(&Path, &Budget) -> R + Sync,
    mut report: impl FnMut(R) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let workers = worker_count(files, whole);
    let (threads, memory_bytes) = (whole.threads / workers, whole.memory_bytes / workers);
    let share = Budget { threads, memory_bytes, ..whole.clone() };
    let taken = AtomicUsize::new(0);
    let work = |sender: mpsc::Sender<_>| loop {
        let index = taken.fetch_add(1, Ordering::Relaxed);
        let Some(file) = files.get(index) else { break };
        if sender.send((index, check(file, &share))).is_err() {
            break;
        }
    };
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for sender in vec![sender; workers] {
            scope.spawn(|| work(sender));
        }
        let (mut early, mut reported) = (BTreeMap::new(), 0);
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&reported) {
                report(result)?;
                reported += 1;
            }
        }
        Ok(())
    })
}

fn worker_count(files: &[PathBuf], whole: &Budget) -> usize {
    let sizes = files.iter().filter_map(|file| Some(file.metadata().ok()?.len() as usize));
    let share = sizes.max().unwrap_or(0).saturating_mul(SHARE_PER_FILE_BYTE).max(LEAST_SHARE);
    whole.threads.min(files.len()).min(whole.memory_bytes / share).max(1)
}
