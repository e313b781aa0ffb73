//! The second half of a step: put back what was lost, each item by its cheapest detour, and then
//! fetch whatever loot and keys are still lacking.

use std::cmp::Reverse;

use rand::{
    RngExt,
    seq::{IndexedRandom, SliceRandom},
};

use super::{annealer::WalkAnnealer, detour::Splice, itinerary::Pass, ledger::Debt};
use crate::{
    rules::PerLetter,
    solver::map::{Heading, Label},
};

/// How often a step puts back the optional items that it cut out, and the share that it then does.
const KEEP_EXTRAS: (f64, f64) = (0.75, 0.8);
/// How often a step adds an optional item that the walk did not have.
const NEW_EXTRA: f64 = 0.3;
/// How many keys of a letter a step tries in vain before it pays the fine.
const MOST_FAILURES: u32 = 2;
/// A walk that lacks more than this is completed over several steps, so that each is brief.
const MOST_FETCHES: usize = 24;

impl WalkAnnealer<'_> {
    /// Says whether the walk is still within `most_moves`. If so it has been audited.
    pub fn recreate(&mut self, most_moves: u32) -> bool {
        self.choose_what_returns();
        for index in 0..self.lost.len() {
            let Pass { vertex: item, open, .. } = self.lost[index];
            let is_wanted =
                self.skeleton.vertex(item).key().is_some() || self.walk.loot < self.demand.loot;
            if is_wanted && !self.walk.visits(item) {
                self.insert(item, open);
            }
            if self.walk.moves > most_moves {
                return false;
            }
        }
        for _ in 0..MOST_FETCHES {
            if self.walk.loot >= self.demand.loot || !self.fetch_loot(most_moves) {
                break;
            }
        }
        if self.walk.moves <= most_moves && !self.skeleton.letters.is_empty() {
            self.audit();
            self.repay(most_moves);
        }
        self.walk.moves <= most_moves
    }

    /// Leaves out some of the lost items that are optional, perhaps adds a new one, and orders
    /// them.
    fn choose_what_returns(&mut self) {
        let anywhere = self.walk.kept[self.loose[self.rng.random_range(0..self.loose.len())] - 1];
        let Self { skeleton, demand, walk, lost, rng, extras, .. } = self;
        let centre = lost.choose(rng).copied().unwrap_or(anywhere);
        let distance = |vertex| skeleton.least_moves(centre.vertex, vertex);
        let share = if rng.random_bool(KEEP_EXTRAS.0) { KEEP_EXTRAS.1 } else { 0.0 };
        lost.retain(|pass| {
            !walk.visits(pass.vertex)
                && (demand.required[pass.vertex as usize] || rng.random_bool(share))
        });
        match rng.random_range(0..4) {
            0 => lost.sort_by_key(|pass| Reverse(distance(pass.vertex))),
            _ => lost.shuffle(rng),
        }
        // A new item nearby serves as a waypoint, which draws the walk into other corridors.
        if !extras.is_empty() && rng.random_bool(NEW_EXTRA) {
            let draws = rng.random_range(1..=1 + extras.len().min(400) / 4);
            let drawn = (0..draws).filter_map(|_| extras.choose(rng).copied());
            let nearest =
                drawn.filter(|&item| !walk.visits(item)).min_by_key(|&item| distance(item));
            lost.splice(0..0, nearest.map(|vertex| Pass { vertex, ..centre }));
        }
    }

    fn insert(&mut self, item: u32, open: u32) {
        if let Some(Splice { leave, rejoin, passes }) = self.find_detour(item, open, usize::MAX) {
            self.walk.divert(leave, rejoin, &passes);
        }
    }

    /// Takes in some loot that is near the walk. Says whether there was any.
    fn fetch_loot(&mut self, most_moves: u32) -> bool {
        self.audit();
        let is_new_loot =
            |&item: &u32| self.skeleton.vertex(item).has_loot && !self.walk.visits(item);
        let candidates = self.in_focus.iter().copied().filter(is_new_loot).collect();
        let before = self.walk.loot;
        self.ticks += self.in_focus.len() / 2;
        if let Some(loot) = self.nearest(candidates, self.walk.passes.len() - 1, most_moves) {
            self.insert(loot, self.walk.last().open);
        }
        self.walk.loot > before
    }

    /// Fetches lacking keys, the earliest due first, for as long as that costs less than the fines.
    fn repay(&mut self, most_moves: u32) {
        let (mut failures, mut tried) = (PerLetter::<u32>::default(), Vec::new());
        while self.walk.moves <= most_moves && tried.len() < MOST_FETCHES {
            let debts = self.ledger.debts().filter(|debt| failures[debt.letter] < MOST_FAILURES);
            let Some(Debt { letter, due, .. }) = debts.min_by_key(|debt| debt.due) else { return };
            let is_new = |key: &u32| !self.ledger.has_passed(*key, due) && !tried.contains(key);
            let candidates = self.keys[letter].iter().copied().filter(is_new).collect();
            if let Some(key) = self.nearest(candidates, due, most_moves) {
                tried.push(key);
                failures[letter] += u32::from(!self.try_key(key, due, most_moves));
            } else {
                failures[letter] = MOST_FAILURES;
            }
        }
    }

    /// Fetches a key before `due` if that lowers the cost, and says whether it does.
    fn try_key(&mut self, key: u32, due: usize, most_moves: u32) -> bool {
        let Some(Splice { leave, rejoin, passes }) =
            self.find_detour(key, self.walk.passes[due].open, due)
        else {
            return false;
        };
        let (cost, replaced) = (self.cost(), self.walk.passes[leave + 1..rejoin + 1].to_vec());
        self.walk.divert(leave, rejoin, &passes);
        let is_audited = self.walk.moves <= most_moves;
        if is_audited {
            self.audit();
            if self.cost() < cost {
                return true;
            }
        }
        self.walk.divert(leave, leave + passes.len(), &replaced);
        if is_audited {
            self.audit();
        }
        false
    }

    /// The candidate nearest to the walk before `due`, or now and then the nearest of half of them.
    fn nearest(&mut self, mut candidates: Vec<u32>, due: usize, most_moves: u32) -> Option<u32> {
        let Self { skeleton, walk, ledger, inward, tolls, rng, .. } = self;
        candidates.shuffle(rng);
        if rng.random_bool(0.3) {
            candidates.truncate(candidates.len().div_ceil(2));
        }
        self.ticks += 10 + 2 * candidates.len();
        // A detour may replace part of a leg, so it can be a little shorter than the way to it.
        let is_too_far = |label: &Label| walk.moves + label.moves > most_moves.saturating_add(2);
        let is_on_walk = |vertex| ledger.has_passed(vertex, due - 1);
        let tolls = tolls.with(walk, walk.passes[due].open);
        let end = inward.run(skeleton, candidates, Heading::Backward, tolls, |vertex, label| {
            is_on_walk(vertex) || is_too_far(label)
        });
        end.filter(|&end| is_on_walk(end))
            .map(|end| inward.trace(end).last().map_or(end, |(_, source, _)| source))
    }
}
