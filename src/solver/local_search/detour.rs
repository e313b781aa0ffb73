//! The cheapest way to take in one more item: leave the walk, go to the item, and rejoin the walk
//! before its next stop. One small search from the item finds both ways.

use rand::RngExt;

use super::{annealer::WalkAnnealer, itinerary::Pass};
use crate::{
    rules::Lock,
    solver::map::{Dijkstra, Heading, Label, Role},
};

/// The search ends when it has met about this many of the walk's vertices.
const NEIGHBOURS: usize = 8;

/// Passes to put in the place of those after `leave`, up to and including `rejoin`.
pub struct Splice {
    pub leave: usize,
    pub rejoin: usize,
    pub passes: Vec<Pass>,
}

/// An item to be fetched before some time.
#[derive(Clone, Copy)]
struct Errand {
    item: u32,
    due: usize,
    /// A bit for the letter whose lasting doors it helps to open, and the same if it is enough.
    helps: u32,
    opens: u32,
    /// The ways to it serve as the ways back: none meets a turnstile or a door that it helps to
    /// open.
    is_symmetric: bool,
}

/// A time at which a detour could leave the walk.
#[derive(Clone, Copy)]
struct Departure<'a> {
    time: usize,
    /// The moves of the walk until then, from any fixed point.
    clock: u32,
    way: &'a Label,
}

impl WalkAnnealer<'_> {
    /// The cheapest detour to an item that leaves the walk before `due`. The searches take the
    /// lasting doors of some letters to be `open`.
    pub fn find_detour(&mut self, item: u32, open: u32, due: usize) -> Option<Splice> {
        let board = self.skeleton.floor.board;
        let key = self.skeleton.vertex(item).key();
        let (helps, opens) = match key.map(|letter| (board.lock(letter), 1 << letter.index())) {
            None | Some((Lock::SingleUse, _)) => (0, 0),
            Some((Lock::AllKeys, bit)) => (bit, 0),
            Some((Lock::AnyKey, bit)) => (bit, bit),
        };
        let neighbours = self.rng.random_range(NEIGHBOURS / 2..=NEIGHBOURS * 3 / 2);
        // Only an item that has to be had is worth a search of the whole map.
        let widest = if self.demand.required[item as usize] { usize::MAX } else { 16 * neighbours };
        let mut searches =
            [neighbours, 16 * neighbours, usize::MAX].into_iter().filter(|&size| size <= widest);
        searches.find_map(|neighbours| {
            let is_symmetric = self.label_ways(item, open, helps, neighbours);
            let errand = Errand { item, due, helps, opens, is_symmetric };
            self.cheapest_times(errand).map(|times| self.detour(errand, times))
        })
    }

    /// Labels the ways to an item that `helps` to open some doors. Says whether they serve as the
    /// ways back, and if not labels those too.
    fn label_ways(&mut self, item: u32, open: u32, helps: u32, neighbours: usize) -> bool {
        let Self { walk, inward, outward, tolls, .. } = self;
        let (toll, mut meets_door) = (tolls.with(walk, open), false);
        let toll = |vertex, role| {
            let is_shut = is_door_of(helps, role);
            meets_door |= is_shut;
            toll(vertex, role).filter(|_| !is_shut)
        };
        let meets_turnstile = walk.search_around(inward, item, Heading::Backward, neighbours, toll);
        if meets_turnstile || meets_door {
            let toll = tolls.with(walk, open | helps);
            walk.search_around(outward, item, Heading::Forward, neighbours, toll);
        }
        !meets_turnstile && !meets_door
    }

    /// When to leave the walk and when to rejoin it. Ties fall at random.
    fn cheapest_times(&mut self, errand: Errand) -> Option<(usize, usize)> {
        let Self { skeleton, walk, inward, outward, tolls, rng, .. } = self;
        let outward: &Dijkstra = if errand.is_symmetric { inward } else { outward };
        let is_own_door = |pass: &Pass| is_door_of(errand.helps, skeleton.vertex(pass.vertex).role);
        let own_door =
            (errand.helps != 0).then(|| walk.passes.iter().position(is_own_door)).flatten();
        let due = errand.due.min(own_door.unwrap_or(walk.passes.len() - 1));

        let (mut best, mut least) = (None, (u32::MAX, 0));
        // The best departure since the last stop.
        let (mut departure, mut clock) = (None::<Departure>, 0);
        for (time, pass) in walk.passes.iter().enumerate() {
            let come = inward.label(pass.vertex);
            if departure.is_none() && come.is_none() {
                continue;
            }
            clock += pass.approach.moves;
            let open = pass.open | tolls.gamble;
            let here = come
                .filter(|way| time < due && way.doors & !open == 0)
                .map(|way| Departure { time, clock, way });
            let earlier = departure.filter(|_| pass.approach.frozen.is_none());
            departure =
                earlier.into_iter().chain(here).min_by_key(|from| from.clock + from.way.cost);
            if let (Some(from), Some(back)) = (departure, outward.label(pass.vertex))
                && back.doors & !(open | errand.opens) == 0
            {
                // Both ways mostly pass the same doors, which are paid for once.
                let toll = (from.way.cost - from.way.moves).max(back.cost - back.moves);
                let cost = (from.way.moves + back.moves + toll).saturating_sub(clock - from.clock);
                if cost <= least.0
                    && let rank = (cost, rng.random::<u32>())
                    && rank < least
                {
                    (best, least) = (Some((from.time, time)), rank);
                }
            }
            if walk.is_stop(time) {
                departure = here;
            }
        }
        self.ticks += 40 + walk.passes.len() / 2;
        best
    }

    fn detour(&self, errand: Errand, (leave, rejoin): (usize, usize)) -> Splice {
        let outward = if errand.is_symmetric { &self.inward } else { &self.outward };
        let (from, to) = (self.walk.passes[leave], self.walk.passes[rejoin]);
        let mut passes = Vec::with_capacity(16);
        passes.extend(
            self.inward
                .trace(from.vertex)
                .map(|(_, next, moves)| Pass::new(next, moves, from.open)),
        );
        let there = passes.len();
        let open = to.open | errand.opens;
        passes.extend(
            outward.trace(to.vertex).map(|(vertex, _, moves)| Pass::new(vertex, moves, open)),
        );
        passes[there..].reverse();
        if let Some(pass) = passes[..there].last_mut() {
            pass.takes_key = self.skeleton.vertex(errand.item).key().is_some();
        }
        if let Some(pass) = passes.last_mut() {
            pass.takes_key |= to.takes_key && rejoin > leave;
        }
        Splice { leave, rejoin, passes }
    }
}

/// Whether a vertex is a lasting door of one of some letters, given as bits.
#[inline]
fn is_door_of(letters: u32, role: Role) -> bool {
    matches!(role, Role::LastingDoor(letter) if letters >> letter.index() & 1 == 1)
}
