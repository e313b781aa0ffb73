//! What a solve may spend, and a way to stop it.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

/// Limits on one solve. At any of them the solver returns the best that it has.
#[derive(Clone, Debug)]
pub struct Budget {
    pub time: Option<Duration>,
    /// A count of search steps. A solve limited by this alone, on one thread, has the same result
    /// on every machine.
    pub work: Option<u64>,
    pub memory_bytes: usize,
    pub threads: usize,
    pub cancel: Cancel,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            time: Some(Duration::from_secs(10)),
            work: None,
            memory_bytes: 512 << 20,
            threads: 1,
            cancel: Cancel::default(),
        }
    }
}

impl Budget {
    pub fn of_time(time: Duration) -> Self {
        Self { time: Some(time), ..Self::default() }
    }

    pub fn of_work(work: u64) -> Self {
        Self { time: None, work: Some(work), ..Self::default() }
    }
}

/// Stops a solve from another thread. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
