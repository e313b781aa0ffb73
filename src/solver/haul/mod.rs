//! The best haul, when turnstiles or single-use locks force choices.
//!
//! Distances do not matter here, so the thief takes everything in the zones that can be visited
//! and left again. What remains are the steps that cannot be taken back: through a turnstile with
//! no way round, or into a single-use door. A depth-first search tries those, and gives up on a
//! position that cannot beat the best haul even if all that lies ahead were taken, or all that the
//! keys [can pay for](scarcity). It stops when its meter is spent, and can go on from there.

mod beam;
mod position;
mod scarcity;

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use self::{position::Position, scarcity::Scarcity};
use super::{
    budget::{Meter, Spent},
    map::{Prospect, Zones},
};
use crate::rules::State;

/// What a key in hand counts for in a beam, in tenths of loot.
const KEY_WORTHS: [u32; 3] = [20, 0, 3];
/// The search holds this many positions however little memory it is given.
const MOST_HELD_ANYWAY: usize = 16;
/// The ticks that the first prices may take, so that a huge map has a route before they settle.
const FIRST_PRICING: usize = 1 << 22;

/// For each zone, whether a route takes its loot.
pub type Emptied = Vec<bool>;

/// A way to leave with some loot.
pub struct Raid {
    pub loot: u32,
    /// The zones entered by steps that cannot be taken back, in order.
    pub commitments: Vec<usize>,
}

/// A position on the search's current path.
struct Choice {
    position: Position,
    entered: usize,
    bound: u32,
    untried: Vec<usize>,
    /// The memory that the untried zones take, here and at all the choices before.
    untried_bytes: usize,
}

pub struct HaulSearch<'a> {
    zones: &'a Zones<'a>,
    start: Position,
    /// What lies ahead of the start.
    prospect: Prospect,
    /// No route leaves with more than this.
    pub bound: Option<u32>,
    scarcity: Option<Scarcity<'a>>,
    path: Vec<Choice>,
    /// The position to look at next, if that is not one of the path's untried ones.
    next: Option<Position>,
    /// The most loot with which each future has been met. A future is a position without its past.
    richest: FxHashMap<Position, u32>,
    /// Set once the search is for ties, when equally rich pasts are all followed, but each once.
    seen: Option<FxHashSet<Position>>,
    ties: BTreeSet<Emptied>,
    /// How many more positions there is memory for.
    room: usize,
    /// The most positions that the path, or the ties, may hold.
    most_held: usize,
    most_untried_bytes: usize,
    /// The longest that the path has been.
    deepest: usize,
    guesses: usize,
}

impl<'a> HaulSearch<'a> {
    pub fn new(zones: &'a Zones<'a>, state: &State, memory_bytes: usize) -> Self {
        let used = vec![false; zones.all.len()];
        let start = Position { at: 0, used, keys: *state.keys(), loot: state.loot() };
        let prospect = start.prospect(zones);
        let room = memory_bytes / 4 / (zones.all.len() + 3 * size_of::<Position>());
        Self {
            zones,
            bound: start.bound(&prospect),
            next: Some(start.clone()),
            start,
            prospect,
            scarcity: None,
            path: Vec::new(),
            richest: FxHashMap::default(),
            seen: None,
            ties: BTreeSet::new(),
            room,
            most_held: room.max(MOST_HELD_ANYWAY),
            most_untried_bytes: memory_bytes / 4,
            deepest: 0,
            guesses: 0,
        }
    }

    /// From now on bounds the haul by what the keys can pay for, which is dearer.
    pub fn count_keys(&mut self, meter: &Meter) {
        self.scarcity = Scarcity::new(self.zones);
        if let Some(scarcity) = &mut self.scarcity {
            let price = |meter: &Meter| scarcity.bound(&self.start, &self.prospect, 0, meter);
            self.bound = self.bound.min(Some(meter.slice(FIRST_PRICING, price)));
        }
    }

    /// Whether memory is too short to go on.
    pub fn is_stuck(&self) -> bool {
        self.path.len().max(self.ties.len()) > self.most_held
            || self.path.len() > MOST_HELD_ANYWAY && self.untried_bytes() > self.most_untried_bytes
    }

    fn untried_bytes(&self) -> usize {
        self.path.last().map_or(0, |choice| choice.untried_bytes)
    }

    /// The best raid that it finds with more loot than has been `found`.
    pub fn improve(&mut self, mut found: Option<u32>, meter: &Meter) -> Option<Raid> {
        let mut best = None;
        while found < self.bound {
            match self.next_getaway(found.map_or(0, |loot| loot + 1), meter) {
                Ok(Some(&Position { loot, .. })) => {
                    let commitments =
                        self.path.iter().skip(1).map(|choice| choice.entered).collect();
                    (found, best) = (Some(loot), Some(Raid { loot, commitments }));
                }
                Ok(None) => self.bound = found,
                Err(Spent) => break,
            }
        }
        best
    }

    /// The same from a beam search, which is as wide as about `ticks` allow.
    pub fn guess(&mut self, found: Option<u32>, ticks: usize, meter: &Meter) -> Option<Raid> {
        let zones = self.zones.all.len();
        let width =
            (ticks / (100 + 8 * zones) / (1 + self.deepest)).clamp(1, self.most_held / 8 + 1);
        // Whether to go for loot or for keys depends on the level, so the guesses differ.
        self.guesses += 1;
        let key_worth = KEY_WORTHS[self.guesses % KEY_WORTHS.len()];
        let wanted = found.map_or(0, |loot| loot + 1);
        meter.slice(2 * ticks, |meter| {
            beam::search(self.zones, &self.start, wanted, width, key_worth, meter)
        })
    }

    /// Every choice of zones to empty that yields the best haul, which is `loot`.
    pub fn ties(&mut self, loot: u32, meter: &Meter) -> Result<BTreeSet<Emptied>, Spent> {
        let zones = self.zones;
        if Some(loot) == self.start.bound(&self.prospect) {
            let all = zones.all.iter().zip(&self.prospect.reached);
            return Ok([all.map(|(zone, &reached)| reached && zone.loot > 0).collect()].into());
        }
        if self.seen.is_none() {
            (self.seen, self.next) = (Some(FxHashSet::default()), Some(self.start.clone()));
            self.path.clear();
        }
        while let Some(position) = self.next_getaway(loot, meter)? {
            let emptied = position.emptied(zones);
            self.ties.insert(emptied);
        }
        Ok(std::mem::take(&mut self.ties))
    }

    /// Searches on to the next position that can leave with `wanted` loot, if there is one.
    fn next_getaway(&mut self, wanted: u32, meter: &Meter) -> Result<Option<&Position>, Spent> {
        let zones = self.zones;
        loop {
            if let Some(position) = self.next.take()
                && self.descend(position, wanted, meter)
            {
                return Ok(self.path.last().map(|choice| &choice.position));
            }
            while self.next.is_none() {
                let Some(choice) = self.path.last_mut() else { return Ok(None) };
                match choice.untried.pop().filter(|_| choice.bound >= wanted) {
                    Some(zone) => self.next = Some(choice.position.enter(zones, zone)),
                    None => drop(self.path.pop()),
                }
            }
            meter.spend(100 + 8 * zones.all.len())?;
            if self.is_stuck() {
                return Err(Spent);
            }
        }
    }

    /// Adds a position to the path if it may lead to `wanted` loot. Says whether it has that
    /// already, and can leave.
    fn descend(&mut self, mut position: Position, wanted: u32, meter: &Meter) -> bool {
        let (zones, entered) = (self.zones, position.at);
        let area = position.take_all(zones);
        let ahead = position.prospect(zones);
        let Some(bound) = position.bound(&ahead).filter(|&bound| bound >= wanted) else {
            return false;
        };
        if self.seen.as_ref().is_some_and(|seen| seen.contains(&position))
            || !self.path.is_empty() && !self.is_richest(&position, &ahead)
        {
            return false;
        }
        if self
            .scarcity
            .as_mut()
            .is_some_and(|scarcity| scarcity.rules_out(&position, &ahead, wanted, meter))
        {
            return false;
        }
        if self.seen.is_some() && self.reserve() {
            self.seen.get_or_insert_default().insert(position.clone());
        }
        let can_leave = zones.has_exit_in(&area);
        let (untried, is_getaway) =
            (position.commitments(zones, &area, &ahead), can_leave && position.loot >= wanted);
        let untried_bytes = self.untried_bytes() + untried.capacity() * size_of::<usize>();
        self.path.push(Choice { position, entered, bound, untried, untried_bytes });
        self.deepest = self.deepest.max(self.path.len());
        is_getaway
    }

    fn is_richest(&mut self, position: &Position, ahead: &Prospect) -> bool {
        let used = position.used.iter().zip(&ahead.reached).map(|(used, ahead)| used & ahead);
        let future = Position { used: used.collect(), loot: 0, ..*position };
        if let Some(loot) = self.richest.get_mut(&future) {
            let richest = position.loot > *loot || self.seen.is_some() && position.loot == *loot;
            *loot = position.loot.max(*loot);
            return richest;
        }
        if self.reserve() {
            self.richest.insert(future, position.loot);
        }
        true
    }

    fn reserve(&mut self) -> bool {
        self.room = self.room.saturating_sub(1);
        self.room > 0
    }
}
