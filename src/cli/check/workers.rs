//! Checking several files at once, within the cores and the memory of one budget.

use std::{
    collections::BTreeMap,
    sync::{
        atomic::{AtomicUsize, Ordering},
        mpsc,
    },
    thread,
};

use crate::{cli::Failure, solver::Budget};

/// More would leave each too little memory for a large level.
const MOST_WORKERS: usize = 4;

/// Gives each file to `check` with a share of the budget, and the results to `report` in order.
pub fn check_all<F: Sync, R: Send>(
    files: &[F],
    whole: &Budget,
    check: impl Fn(&F, &Budget) -> R + Sync,
    mut report: impl FnMut(R) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let workers = whole.threads.min(files.len()).clamp(1, MOST_WORKERS);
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
