//! The first half of a step: cut stretches out of the walk, perhaps rearrange the pieces, and join
//! them up again by the cheapest ways.

use rand::{
    RngExt,
    seq::{IndexedRandom, SliceRandom},
};

use super::{annealer::WalkAnnealer, focus::backward, itinerary::Pass};
use crate::solver::map::{Heading, Role};

const MOST_CUTS: usize = 4;
/// The most stops that one cut takes out is drawn from these.
const CUT_SIZES: [usize; 4] = [1, 2, 4, 16];
/// How often a step tries to hang a loop elsewhere.
const DOUBLE_BRIDGE: f64 = 0.45;
/// How many vertices count as near another is drawn from these.
const NEIGHBOURHOODS: [usize; 4] = [5, 9, 16, 40];

/// The times of the stops that stay on either side of a stretch.
type Cut = (usize, usize);

/// A part of the walk that stays, by the times of its ends. It is turned round if they fall.
type Span = (usize, usize);

impl WalkAnnealer<'_> {
    /// Says whether the pieces could be joined within `most_moves`.
    pub fn ruin(&mut self, most_moves: u32) -> bool {
        let (cuts, must_rearrange) = self.choose_cuts();
        let between = cuts.windows(2).map(|pair| (pair[0].1, pair[1].0));
        let (first, last) = ((0, cuts[0].0), (cuts[cuts.len() - 1].1, self.walk.kept.len() - 1));
        let mut spans: Vec<Span> = [first].into_iter().chain(between).chain([last]).collect();
        if spans.len() > 2 && (must_rearrange || self.rng.random()) {
            self.rearrange(&mut spans);
        }

        self.lost.clear();
        for (from, to) in cuts {
            for time in from + 1..to {
                let pass = self.walk.kept[time];
                self.walk.forget(pass);
                self.lost.extend(
                    (pass.takes_key || self.skeleton.vertex(pass.vertex).has_loot).then_some(pass),
                );
            }
            self.walk.moves -= self.walk.kept[to].approach.moves;
        }
        self.join(&spans, most_moves)
    }

    /// Cuts near one another, in order. Says whether they are pointless without rearranging.
    fn choose_cuts(&mut self) -> (Vec<Cut>, bool) {
        let size = CUT_SIZES[self.rng.random_range(0..CUT_SIZES.len())];
        let due =
            self.debts.choose(&mut self.rng).map(|debt| debt.due).filter(|&due| self.is_loose(due));
        let mut time = match due {
            Some(due) if self.rng.random_bool(0.3) => due,
            _ => self.any_time(),
        };
        let mut cuts = Vec::with_capacity(MOST_CUTS);
        self.cut(time, size, &mut cuts);
        if self.rng.random_bool(DOUBLE_BRIDGE) {
            self.cut_double_bridge(time, size, &mut cuts);
            let is_whole = cuts.len() == MOST_CUTS;
            return (cuts, is_whole);
        }
        for _ in 0..self.rng.random_range(0..3) {
            if self.rng.random() {
                let (from, to) = cuts[self.rng.random_range(0..cuts.len())];
                time = if self.rng.random() { from } else { to.min(self.walk.kept.len() - 2) };
            }
            if let Some(near) = self.time_near(time, &cuts) {
                self.cut(near, size, &mut cuts);
            }
        }
        if self.rng.random_bool(0.1) {
            let end = if self.rng.random() { 0 } else { self.loose.len() - 1 };
            self.cut(self.loose[end], size, &mut cuts);
        }
        (cuts, false)
    }

    /// A second cut beside the first sets a loop free. Two more, one in the loop and one beside
    /// that, give it another place to hang.
    fn cut_double_bridge(&mut self, time: usize, size: usize, cuts: &mut Vec<Cut>) {
        let Some(near) = self.time_near(time, cuts) else { return };
        self.cut(near, size, cuts);
        let [(first, from), (to, last)] = cuts[..] else { return };
        let [from, to] = [from, to].map(|end| self.loose.partition_point(|&time| time <= end));
        for _ in 0..3 {
            let Some(&inside) = self.loose[from..to].choose(&mut self.rng) else { return };
            if let Some(outside) = self.time_near(inside, &[(first, last)]) {
                self.cut(inside, size, cuts);
                return self.cut(outside, size, cuts);
            }
        }
    }

    fn any_time(&mut self) -> usize {
        self.loose[self.rng.random_range(0..self.loose.len())]
    }

    fn is_loose(&self, time: usize) -> bool {
        time > 0 && self.walk.kept.get(time).is_some_and(|pass| pass.approach.frozen.is_none())
    }

    /// Adds a cut of the edge that arrives at `time`, and of up to `size` stops around it.
    fn cut(&mut self, time: usize, size: usize, cuts: &mut Vec<Cut>) {
        let stops = self.rng.random_range(0..=size);
        let mut earlier = self.rng.random_range(0..=stops);
        let mut later = stops - earlier;
        let (mut from, mut to) = (time - 1, time);
        while self.is_loose(from) && (earlier > 0 || !self.walk.is_stop(from)) {
            earlier -= usize::from(self.walk.is_stop(from));
            from -= 1;
        }
        while self.is_loose(to + 1) && (later > 0 || !self.walk.is_stop(to)) {
            later -= usize::from(self.walk.is_stop(to));
            to += 1;
        }
        cuts.retain(|&(other_from, other_to)| {
            let is_apart = other_to <= from || to <= other_from;
            if !is_apart {
                (from, to) = (from.min(other_from), to.max(other_to));
            }
            is_apart
        });
        cuts.insert(cuts.partition_point(|&(other, _)| other < from), (from, to));
    }

    /// An edge outside the `cuts` that passes near where the walk is at `time`.
    fn time_near(&mut self, time: usize, cuts: &[Cut]) -> Option<usize> {
        let centre = self.walk.kept[time.min(self.walk.kept.len() - 2)].vertex;
        let size = NEIGHBOURHOODS[self.rng.random_range(0..NEIGHBOURHOODS.len())];
        self.label_neighbourhood(centre, Heading::Backward, size);
        let Self { walk, inward, rng, loose, .. } = self;
        self.ticks += loose.len() / 2;
        let near = loose.iter().filter(|&&time| inward.label(walk.kept[time].vertex).is_some());
        let uncut = near.filter(|&&time| cuts.iter().all(|&(from, to)| time <= from || to < time));
        let time = *uncut.min_by_key(|_| rng.random::<u32>())?;
        let onward = time + usize::from(rng.random::<bool>());
        Some(if self.is_loose(onward) { onward } else { time })
    }

    /// Of some random orders and directions for the inner spans, takes the one with the shortest
    /// gaps, among those that mend no cut as it was.
    fn rearrange(&mut self, spans: &mut [Span]) {
        let Self { skeleton, walk, rng, .. } = self;
        let (original, inner) = (spans.to_vec(), 1..spans.len() - 1);
        let can_turn = |&(from, to): &Span| {
            walk.kept[from..=to]
                .iter()
                .all(|pass| skeleton.vertex(pass.vertex).role != Role::Turnstile)
        };
        let one_way: Vec<Span> =
            original[inner.clone()].iter().copied().filter(|span| !can_turn(span)).collect();
        let (mut drawn, mut least) = (original.clone(), u32::MAX);
        for _ in 0..[2, 6, 30][inner.len() - 1] {
            drawn[inner.clone()].shuffle(rng);
            for span in drawn[inner.clone()].iter_mut().filter(|span| !one_way.contains(span)) {
                if rng.random() {
                    *span = (span.1, span.0);
                }
            }
            let gaps = drawn.windows(2).map(|pair| (pair[0].1, pair[1].0));
            let is_old = |(from, to): (usize, usize)| {
                original
                    .windows(2)
                    .any(|pair| (pair[0].1, pair[1].0) == (from.min(to), from.max(to)))
            };
            let length = |(from, to): (usize, usize)| {
                skeleton.least_moves(walk.kept[from].vertex, walk.kept[to].vertex)
            };
            let total = gaps.clone().map(length).sum();
            if total < least && !gaps.clone().any(is_old) {
                least = total;
                spans.copy_from_slice(&drawn);
            }
            self.ticks += 10;
        }
    }

    fn join(&mut self, spans: &[Span], most_moves: u32) -> bool {
        let Self { skeleton, walk, outward, tolls, rng, .. } = self;
        let gap = |kept: &[Pass], pair: &[Span]| {
            skeleton.least_moves(kept[pair[0].1].vertex, kept[pair[1].0].vertex)
        };
        let mut to_come: u32 = spans.windows(2).map(|pair| gap(&walk.kept, pair)).sum();
        // Mostly a join counts on the keys that were cut out being put back.
        let counts_on_keys = rng.random_bool(0.8);
        walk.passes.truncate(spans[0].1 + 1);
        for pair in spans.windows(2) {
            if walk.moves + to_come > most_moves {
                return false;
            }
            to_come -= gap(&walk.kept, pair);
            let (from, (first, last)) = (walk.last(), pair[1]);
            let to = walk.kept[first];
            let open = from.open | if counts_on_keys { to.open } else { 0 };
            let spare = most_moves - walk.moves - to_come;
            if !outward.connect(skeleton, [from.vertex, to.vertex], spare, tolls.with(walk, open)) {
                return false;
            }
            // The way brings a pass of its own to the span's first vertex.
            walk.follow(outward, to.vertex, open);
            walk.forget(Pass::new(to.vertex, 0, 0));
            let joint = walk.passes.len() - 1;
            walk.passes[joint].takes_key |= to.takes_key;
            if first <= last {
                walk.passes.extend_from_slice(&walk.kept[first + 1..=last]);
            } else {
                walk.passes.extend(backward(&walk.kept[last..=first]));
            }
        }
        true
    }
}
