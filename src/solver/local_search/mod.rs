//! Good routes for any level: simulated annealing on the walk itself, by ruin and recreate.
//!
//! The walk may pass doors without their keys, for a fine on each letter that rises while keys are
//! lacking and sinks while they are not. So the search chooses which single-use doors to open, and
//! which keys to fetch, along with the order. One step [cuts](ruin) a few stretches out and
//! [puts back](recreate) what was lost. Where many stops lie between one new door and the next,
//! Lin-Kernighan [reorders](reorder) them. Two [lanes](lane) do all this side by side, and share
//! their best walk.
//!
//! It proves nothing. Its course depends only on the work done, never on the clock or the threads.

mod annealer;
mod build;
mod detour;
mod focus;
mod itinerary;
mod lane;
mod ledger;
mod lin_kernighan;
mod recreate;
mod reorder;
mod ruin;

use self::lane::{Lane, Purpose};
pub use self::lane::{Merit, Precedent};
use super::{budget::Meter, map::Skeleton, threads::Pool};

/// A shorter turn is not worth a thread.
const FEWEST_TICKS_FOR_THREADS: usize = 1 << 18;

pub struct LocalSearch<'a> {
    lanes: [Lane<'a>; 2],
    pool: &'a Pool,
}

impl<'a> LocalSearch<'a> {
    pub fn new(skeleton: &'a Skeleton, pool: &'a Pool) -> Self {
        Self {
            pool,
            lanes: [Purpose::Intensify, Purpose::Diversify]
                .map(|purpose| Lane::new(skeleton, purpose)),
        }
    }

    /// Has a round start from a route found elsewhere. The last one suggested is tried at once.
    pub fn suggest(&mut self, precedent: Precedent) {
        self.lanes.iter_mut().for_each(|lane| lane.suggest(precedent.clone()));
    }

    /// Gives each lane about `ticks`, or less if it finds a walk of the `ideal` merit that none can
    /// beat. The second first runs an `errand`, which returns the ticks that it took.
    pub fn run(
        &mut self,
        ideal: Merit,
        ticks: usize,
        meter: &Meter,
        errand: impl FnOnce() -> usize + Send,
    ) {
        let [first, second] = &mut self.lanes;
        let run = |lane: &mut Lane, ticks| {
            meter.slice(usize::MAX, |meter| lane.run(ideal, ticks, meter).ok());
        };
        // On a walk so long that it is only ever changed in parts, one lane's gains would be lost.
        let second_ticks = if first.works_in_parts() { 0 } else { ticks };
        self.pool.run(ticks >= FEWEST_TICKS_FOR_THREADS, |threads| {
            threads
                .join(|| run(first, ticks), || run(second, second_ticks.saturating_sub(errand())))
        });
        first.share_best(second);
    }

    /// The merit and the vertices of the best walk so far.
    pub fn best(&self) -> Option<(Merit, impl Iterator<Item = u32>)> {
        self.lanes[0].best()
    }
}
