//! The best haul, when turnstiles or single-use locks force choices.
//!
//! Distances do not matter here, so the thief takes everything in the zones that can be visited
//! and left again. What remains are the steps that cannot be taken back: through a turnstile with
//! no way round, or into a single-use door. A depth-first search tries those, and gives up on a
//! position that cannot beat the best haul even if all that lies ahead were taken.

use std::{collections::BTreeSet, ops::ControlFlow};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Haul,
    budget::{Meter, Spent},
    map::{Prospect, Zone, Zones},
};
use crate::rules::{Lock, PerLetter, State};

/// A way to leave with some loot.
pub struct Raid {
    pub loot: u32,
    /// The zones entered by steps that cannot be taken back, in order.
    pub commitments: Vec<usize>,
    /// The zones whose loot it takes.
    pub emptied: Vec<bool>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Position {
    at: usize,
    /// The zones that were emptied, and the single-use doors that were opened.
    used: Vec<bool>,
    keys: PerLetter<u32>,
    loot: u32,
}

/// A position on the search's current path.
struct Choice {
    position: Position,
    entered: usize,
    bound: u32,
    untried: Vec<usize>,
}

pub struct HaulSearch<'a> {
    zones: &'a Zones<'a>,
    start: Position,
    /// No route leaves with more than this.
    bound: Option<u32>,
    pub best: Option<Raid>,
    /// The most loot with which each future has been met. A future is a position without its past.
    richest: FxHashMap<Position, u32>,
    /// How many more positions there is memory for.
    room: usize,
}

impl<'a> HaulSearch<'a> {
    pub fn run(zones: &'a Zones<'a>, state: &State, meter: &Meter) -> Self {
        let used = vec![false; zones.all.len()];
        let start = Position { at: 0, used, keys: *state.keys(), loot: state.loot() };
        let bound = start.bound(&start.prospect(zones));
        let room = meter.budget.memory_bytes / 4 / (zones.all.len() + 3 * size_of::<Position>());
        let mut search =
            Self { zones, start, bound, best: None, richest: FxHashMap::default(), room };
        let mut best: Option<Raid> = None;
        let finished = search.explore(meter, 0, false, |position, path| {
            let commitments = path.iter().skip(1).map(|choice| choice.entered).collect();
            best =
                Some(Raid { loot: position.loot, commitments, emptied: position.emptied(zones) });
            if Some(position.loot) == bound {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(position.loot + 1)
        });
        if finished.is_ok() {
            search.bound = best.as_ref().map(|raid| raid.loot);
        }
        Self { best, ..search }
    }

    pub fn haul(&self) -> Haul {
        Haul { found: self.best.as_ref().map(|raid| raid.loot), bound: self.bound }
    }

    /// Every other choice of zones to empty that yields as much as the best raid.
    pub fn rivals(&mut self, best: &Raid, meter: &Meter) -> Result<BTreeSet<Vec<bool>>, Spent> {
        let (zones, mut rivals, most) = (self.zones, BTreeSet::new(), self.room);
        if Some(best.loot) == self.start.bound(&self.start.prospect(zones)) {
            return Ok(rivals);
        }
        self.explore(meter, best.loot, true, |position, _| {
            rivals.insert(position.emptied(zones));
            if rivals.len() > most {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(best.loot)
            }
        })?;
        if rivals.len() > most {
            return Err(Spent);
        }
        rivals.remove(&best.emptied);
        Ok(rivals)
    }

    /// Shows `leave` the positions that can leave with `wanted` loot; it answers with the loot
    /// that is wanted from then on. With `ties`, equally rich pasts are all followed.
    fn explore(
        &mut self,
        meter: &Meter,
        mut wanted: u32,
        ties: bool,
        mut leave: impl FnMut(&Position, &[Choice]) -> ControlFlow<(), u32>,
    ) -> Result<(), Spent> {
        let zones = self.zones;
        let (mut path, mut seen) = (Vec::<Choice>::new(), FxHashSet::default());
        let mut position = self.start.clone();
        loop {
            let entered = position.at;
            let area = position.take_all(zones);
            let ahead = position.prospect(zones);
            if let Some(bound) = position.bound(&ahead).filter(|&bound| bound >= wanted)
                && !seen.contains(&position)
                && (path.is_empty() || self.is_richest(&position, &ahead, ties))
            {
                if ties && self.reserve() {
                    seen.insert(position.clone());
                }
                let can_leave =
                    zones.all.iter().zip(&area).any(|(zone, &near)| near && zone.has_exit);
                let untried = position.commitments(zones, &area, &ahead);
                path.push(Choice { position, entered, bound, untried });
                let position = &path[path.len() - 1].position;
                if can_leave && position.loot >= wanted {
                    match leave(position, &path) {
                        ControlFlow::Continue(more) => wanted = more,
                        ControlFlow::Break(()) => return Ok(()),
                    }
                }
            }
            position = loop {
                let Some(choice) = path.last_mut() else { return Ok(()) };
                match choice.untried.pop().filter(|_| choice.bound >= wanted) {
                    Some(zone) => break choice.position.enter(zones, zone),
                    None => path.pop(),
                };
            };
            meter.spend(100 + 8 * zones.all.len())?;
            if path.len() * zones.all.len() > meter.budget.memory_bytes / 4 {
                return Err(Spent);
            }
        }
    }

    fn is_richest(&mut self, position: &Position, ahead: &Prospect, ties: bool) -> bool {
        let used = position.used.iter().zip(&ahead.reached).map(|(used, ahead)| used & ahead);
        let future = Position { used: used.collect(), loot: 0, ..*position };
        if let Some(loot) = self.richest.get_mut(&future) {
            let richest = position.loot > *loot || ties && position.loot == *loot;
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

impl Position {
    fn prospect(&self, zones: &Zones) -> Prospect {
        zones.prospect(self.at, self.keys, &self.used, None)
    }

    fn bound(&self, ahead: &Prospect) -> Option<u32> {
        ahead.can_leave.then_some(self.loot + ahead.loot)
    }

    fn emptied(&self, zones: &Zones) -> Vec<bool> {
        zones.all.iter().zip(&self.used).map(|(zone, &used)| used && zone.loot > 0).collect()
    }

    /// Whether entering a zone is allowed, and if so whether it spends a key.
    fn toll(&self, zones: &Zones, zone: usize) -> Option<bool> {
        let Some(letter) = zones.all[zone].door.filter(|_| !self.used[zone]) else {
            return Some(false);
        };
        let opens = self.keys[letter] >= zones.board.keys_needed(letter);
        opens.then(|| zones.board.lock(letter) == Lock::SingleUse)
    }

    /// Takes all that costs no commitment, and returns the zones in which the thief moves freely.
    fn take_all(&mut self, zones: &Zones) -> Vec<bool> {
        loop {
            let area = zones.round_trips(self.at, |zone| self.toll(zones, zone) == Some(false));
            let mut unlocked = false;
            for ((zone, used), _) in
                zones.all.iter().zip(&mut self.used).zip(&area).filter(|(_, near)| **near)
            {
                if !*used && (zone.loot > 0 || !zone.keys.is_empty()) {
                    *used = true;
                    self.loot += zone.loot;
                    for &letter in &zone.keys {
                        self.keys[letter] += 1;
                        unlocked |= self.keys[letter] == zones.board.keys_needed(letter);
                    }
                }
            }
            if !unlocked {
                // Any zone of the area stands for all of it.
                self.at = area.iter().position(|&near| near).unwrap_or(self.at);
                return area;
            }
        }
    }

    /// The zones just outside the area that can be entered, and lead somewhere new.
    fn commitments(&self, zones: &Zones, area: &[bool], ahead: &Prospect) -> Vec<usize> {
        let leads_only_back =
            |zone: &Zone| zone.door.is_some() && zone.next.iter().all(|&beyond| area[beyond]);
        let inside = zones.all.iter().zip(area).filter(|(_, near)| **near);
        let mut border: Vec<usize> = inside
            .flat_map(|(zone, _)| zone.next.iter().copied())
            .filter(|&zone| !area[zone] && ahead.reached[zone] && self.toll(zones, zone).is_some())
            .filter(|&zone| !leads_only_back(&zones.all[zone]))
            .collect();
        // Doors come last, and so are tried first: a door can usually be left again.
        border.sort_unstable_by_key(|&zone| (zones.all[zone].door.is_some(), zone));
        border.dedup();
        border
    }

    fn enter(&self, zones: &Zones, zone: usize) -> Self {
        let mut next = Self { at: zone, ..self.clone() };
        if let (Some(letter), Some(true)) = (zones.all[zone].door, self.toll(zones, zone)) {
            next.keys[letter] -= 1;
            next.used[zone] = true;
        }
        next
    }
}
