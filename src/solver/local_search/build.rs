//! Walks to start annealing from. They may lack keys, which steps then fetch.

use rand::RngExt;

use super::{annealer::WalkAnnealer, itinerary::Pass};
use crate::{
    rules::{Cell, Letter, PerLetter},
    solver::{
        budget::{Meter, Spent},
        map::{Heading, Skeleton},
    },
};

/// While following a route, no way round is too long to spare a door that the route did not open.
const STRANGE_DOOR: u32 = 1 << 12;

impl WalkAnnealer<'_> {
    /// Makes a walk by way of some cells, as far as they can still be reached and are of use. Says
    /// whether it found a way out.
    pub fn retrace(&mut self, waypoints: &[Cell], meter: &Meter) -> Result<bool, Spent> {
        let skeleton = self.skeleton;
        self.set_out();
        self.tolls.unopened = PerLetter::from_fn(|_| STRANGE_DOOR);
        for waypoint in waypoints.iter().filter_map(|&cell| skeleton.at(cell)) {
            if !self.walk.visits(waypoint) {
                self.go(0, |_, vertex| vertex == waypoint);
                self.spend(meter)?;
            }
        }
        Ok(self.leave())
    }

    /// Makes a walk that goes from each item to one nearby. Says whether it found a way out.
    pub fn roam(&mut self, meter: &Meter) -> Result<bool, Spent> {
        self.set_out();
        while self.go_to_some_item() {
            self.spend(meter)?;
        }
        Ok(self.leave())
    }

    fn set_out(&mut self) {
        self.walk.load(&[Pass::new(Skeleton::START, 0, 0)]);
        self.audit();
        self.draw_tolls();
        self.tolls.gamble = 0;
    }

    fn leave(&mut self) -> bool {
        let has_left = self.go(0, |this, vertex| vertex == this.skeleton.finish());
        self.adopt();
        has_left
    }

    /// Goes to one of the nearest items that are needed, or else to a key that opens more doors.
    fn go_to_some_item(&mut self) -> bool {
        let is_needed = |this: &Self, number: u32| {
            let is_short = this.walk.loot < this.demand.loot;
            !this.walk.visits(number)
                && (this.demand.required[number as usize]
                    || is_short && this.skeleton.vertex(number).has_loot)
        };
        let opens_more = |this: &Self, number: u32| {
            let is_shut = |letter: Letter| {
                !this.skeleton.floor.board.lock(letter).spends_key()
                    && this.ledger.open >> letter.index() & 1 == 0
            };
            !this.walk.visits(number) && this.skeleton.vertex(number).key().is_some_and(is_shut)
        };
        let skips = self.rng.random_range(0..3);
        self.go(skips, is_needed) || self.go(0, opens_more)
    }

    /// Walks to the nearest vertex that `is_goal`, after skipping a few. Says whether there is one.
    fn go(&mut self, mut skips: u32, is_goal: impl Fn(&Self, u32) -> bool) -> bool {
        let (mut search, open, mut goal) =
            (std::mem::take(&mut self.outward), self.ledger.open, None);
        let (from, tolls) = (self.walk.last().vertex, self.tolls.with(&self.walk, open));
        search.run(self.skeleton, [from], Heading::Forward, tolls, |vertex, _| {
            is_goal(self, vertex) && {
                goal = Some(vertex);
                let is_last = skips == 0;
                skips = skips.saturating_sub(1);
                is_last
            }
        });
        if let Some(goal) = goal {
            self.walk.follow(&search, goal, open);
            self.ledger.read_on(&mut self.walk.passes);
        }
        self.outward = search;
        goal.is_some()
    }
}
