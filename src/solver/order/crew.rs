//! Threads. Work is only ever split so that the result is the same however many there are.

use std::ops::Range;

use rayon::{ThreadPoolBuilder, prelude::*};

#[derive(Clone, Copy)]
pub struct Crew {
    threads: usize,
}

impl Crew {
    /// Less work than this, in ticks, is not worth handing to another thread.
    const SMALLEST_SHARE: usize = 1 << 13;

    /// Runs a task with up to `threads` threads at its call.
    pub fn hire<T: Send>(threads: usize, task: impl FnOnce(Self) -> T + Send) -> T {
        match (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build()) {
            Some(Ok(pool)) => pool.install(|| task(Self { threads })),
            _ => task(Self { threads: 1 }),
        }
    }

    pub fn size(self) -> usize {
        self.threads
    }

    pub fn join<A: Send, B: Send>(
        self,
        first: impl FnOnce() -> A + Send,
        second: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        if self.threads > 1 { rayon::join(first, second) } else { (first(), second()) }
    }

    /// How many of `count` things each thread should take, if all of them cost `ticks`.
    fn share(self, count: usize, ticks: usize) -> usize {
        count.div_ceil((ticks / Self::SMALLEST_SHARE).clamp(1, self.threads)).max(1)
    }

    /// Hands out consecutive parts of a slice, each with the index at which it starts.
    pub fn fill<T: Send>(self, all: &mut [T], ticks: usize, task: impl Fn(usize, &mut [T]) + Sync) {
        let share = self.share(all.len(), ticks);
        if share >= all.len() {
            return task(0, all);
        }
        all.par_chunks_mut(share).enumerate().for_each(|(index, part)| task(index * share, part));
    }

    /// Hands out consecutive parts of `0..count`, each to one of the first few `hands`, and
    /// returns those that got one.
    pub fn deal<H: Send>(
        self,
        hands: &mut [H],
        count: usize,
        ticks: usize,
        task: impl Fn(&mut H, Range<usize>) + Sync,
    ) -> usize {
        let share = self.share(count, ticks);
        let part = |index: usize| index * share..count.min((index + 1) * share);
        match &mut hands[..count.div_ceil(share).max(1)] {
            [only] => task(only, part(0)),
            busy => {
                busy.par_iter_mut().enumerate().for_each(|(index, hand)| task(hand, part(index)))
            }
        }
        count.div_ceil(share).max(1)
    }
}
