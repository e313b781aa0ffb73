//! Threads. Work is only ever split so that the result is the same however many there are.

use std::ops::Range;

use rayon::{ThreadPoolBuilder, prelude::*};

#[derive(Clone, Copy)]
pub struct Threads {
    count: usize,
}

impl Threads {
    /// Less work than this, in ticks, is not worth handing to another thread.
    const SMALLEST_SHARE: usize = 1 << 13;

    /// Runs a task with up to `count` threads at its call.
    pub fn run<T: Send>(count: usize, task: impl FnOnce(Self) -> T + Send) -> T {
        match (count > 1).then(|| ThreadPoolBuilder::new().num_threads(count).build()) {
            Some(Ok(pool)) => pool.install(|| task(Self { count })),
            _ => task(Self { count: 1 }),
        }
    }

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
        all.par_chunks_mut(share).enumerate().for_each(|(index, part)| task(index * share, part));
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
