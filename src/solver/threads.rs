//! Threads. Work is only ever split so that the result is the same however many there are.

use std::{ops::Range, sync::OnceLock};

use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};

/// The threads of one solve, which are started when they are first of use.
pub struct Pool {
    count: usize,
    started: OnceLock<Option<ThreadPool>>,
}

impl Pool {
    pub fn new(count: usize) -> Self {
        Self { count, started: OnceLock::new() }
    }

    /// Runs a task, with all the threads at its call if it `is_large`.
    pub fn run<T: Send>(&self, is_large: bool, task: impl FnOnce(Threads) -> T + Send) -> T {
        let start = || ThreadPoolBuilder::new().num_threads(self.count).build().ok();
        match (is_large && self.count > 1).then(|| self.started.get_or_init(start)) {
            Some(Some(pool)) => pool.install(|| task(Threads { count: self.count })),
            _ => task(Threads { count: 1 }),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Threads {
    count: usize,
}

impl Threads {
    /// Less work than this, in ticks, is not worth handing to another thread.
    const SMALLEST_SHARE: usize = 1 << 13;

    pub fn size(self) -> usize {
        self.count
    }

    pub fn join<A: Send, B: Send>(
        self,
        first: impl FnOnce() -> A + Send,
        second: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        if self.count > 1 { rayon::join(first, second) } else { (first(), second()) }
    }

    /// How many of some `things` each thread should take, if all of them cost `ticks`.
    fn share(self, things: usize, ticks: usize) -> usize {
        things.div_ceil((ticks / Self::SMALLEST_SHARE).clamp(1, self.count)).max(1)
    }

    /// Deals out consecutive parts of a slice, each with the index at which it starts.
    pub fn fill<T: Send>(self, all: &mut [T], ticks: usize, task: impl Fn(usize, &mut [T]) + Sync) {
        let share = self.share(all.len(), ticks);
        if share >= all.len() {
            return task(0, all);
        }
        // Small parts even out the work.
        let share = share.div_ceil(4);
        all.par_chunks_mut(share).enumerate().for_each(|(index, part)| task(index * share, part));
    }

    /// Adds a changed copy of some things to a list.
    pub fn extend<T: Send + Sync>(
        self,
        list: &mut Vec<T>,
        more: &[T],
        change: impl Fn(&T) -> T + Sync,
    ) {
        if self.share(more.len(), more.len() / 2) >= more.len() {
            return list.extend(more.iter().map(change));
        }
        list.par_extend(more.par_iter().with_min_len(Self::SMALLEST_SHARE).map(&change));
    }

    /// Deals out consecutive parts of `0..count`, each to one of the first few `workers`, and
    /// returns those that got one.
    pub fn deal<H: Send>(
        self,
        workers: &mut [H],
        count: usize,
        ticks: usize,
        task: impl Fn(&mut H, Range<usize>) + Sync,
    ) -> usize {
        let share = self.share(count, ticks);
        let part = |index: usize| index * share..count.min((index + 1) * share);
        match &mut workers[..count.div_ceil(share).max(1)] {
            [only] => task(only, part(0)),
            busy => busy
                .par_iter_mut()
                .enumerate()
                .for_each(|(index, worker)| task(worker, part(index))),
        }
        count.div_ceil(share).max(1)
    }
}
