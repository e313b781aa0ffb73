//! What a solve may spend, and a way to stop it.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering},
    },
    time::{Duration, Instant},
};

/// Limits on one solve. At any of them the solver returns the best that it has.
#[derive(Clone, Debug)]
pub struct Budget {
    pub time: Option<Duration>,
    /// A count of search steps, of which about three million take a second. A solve limited by this
    /// alone, on one thread, has the same result on every machine.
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

/// The budget ran out, or the solve was cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spent;

/// Keeps a running solve to its [`Budget`]. It counts ticks: cells flooded, arcs read and the like.
pub(super) struct Meter<'a> {
    pub budget: &'a Budget,
    deadline: Option<Instant>,
    allowance: u64,
    ticks: AtomicU64,
    spent: AtomicBool,
}

impl<'a> Meter<'a> {
    const TICKS_PER_STEP: u64 = 64;
    /// Reading the clock costs more than a tick, and a small level is solved before the first look.
    const TICKS_PER_LOOK: u64 = 1 << 14;

    pub fn start(budget: &'a Budget) -> Self {
        Self {
            budget,
            deadline: budget.time.and_then(|time| Instant::now().checked_add(time)),
            allowance: budget.work.unwrap_or(u64::MAX).saturating_mul(Self::TICKS_PER_STEP),
            ticks: AtomicU64::new(0),
            spent: AtomicBool::new(false),
        }
    }

    pub fn spend(&self, ticks: usize) -> Result<(), Spent> {
        let before = self.ticks.fetch_add(ticks as u64, Ordering::Relaxed);
        let after = before + ticks as u64;
        let look = before / Self::TICKS_PER_LOOK != after / Self::TICKS_PER_LOOK;
        if after > self.allowance || self.budget.cancel.is_cancelled() || look && self.is_late() {
            self.spent.store(true, Ordering::Relaxed);
        }
        if self.spent.load(Ordering::Relaxed) { Err(Spent) } else { Ok(()) }
    }

    /// The work done so far.
    pub fn ticks(&self) -> usize {
        self.ticks.load(Ordering::Relaxed) as usize
    }

    /// Whether the budget runs out by itself.
    pub fn is_finite(&self) -> bool {
        self.deadline.is_some() || self.allowance < u64::MAX
    }

    /// Runs a task on a meter of its own that is spent after `ticks`, or when this one is.
    pub fn slice<T>(&self, ticks: usize, task: impl FnOnce(&Self) -> T) -> T {
        let ticks_left = self.allowance.saturating_sub(self.ticks.load(Ordering::Relaxed));
        let slice = Self {
            budget: self.budget,
            deadline: self.deadline,
            allowance: ticks_left.min(ticks as u64),
            ticks: AtomicU64::new(0),
            spent: AtomicBool::new(self.spent.load(Ordering::Relaxed)),
        };
        let result = task(&slice);
        // If that was too much, the next to spend will hear of it.
        self.spend(slice.ticks()).ok();
        result
    }

    /// Runs another whole solve, on one thread, for `ticks` or until this meter is spent.
    pub fn lend<T>(&self, ticks: usize, memory_bytes: usize, task: impl FnOnce(&Budget) -> T) -> T {
        let ticks = self.allowance.saturating_sub(self.ticks() as u64).min(ticks as u64);
        let result = task(&Budget {
            time: self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now())),
            work: Some(ticks / Self::TICKS_PER_STEP),
            memory_bytes,
            threads: 1,
            cancel: self.budget.cancel.clone(),
        });
        self.spend(ticks as usize).ok();
        result
    }

    fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}
