//! The map without its distances: zones that can be walked freely, joined by doors and turnstiles.
//!
//! Each door and turnstile is a zone of its own. Questions of what can be reached, rather than
//! how soon, are asked of this graph, which is far smaller than the grid.

use super::{Flood, Floor, Visit};
use crate::{
    rules::{Board, Cell, Letter, PerLetter, Tile},
    solver::budget::{Meter, Spent},
};

pub struct Zone {
    /// One of its cells.
    pub cell: Cell,
    pub door: Option<Letter>,
    pub keys: Vec<Letter>,
    pub loot: u32,
    pub has_exit: bool,
    pub next: Vec<usize>,
    /// Empty on a map without turnstiles, where it would be the same as `next`.
    previous: Vec<usize>,
    /// No exit can be reached from here, even with every door open.
    trap: bool,
}

impl Zone {
    /// The zones next to it, whichever way the step between them goes.
    pub fn neighbours(&self) -> impl Iterator<Item = usize> {
        self.next.iter().chain(&self.previous).copied()
    }
}

/// The zones that the thief could reach if every door were open. The first is the thief's own.
pub struct Zones<'a> {
    pub board: &'a Board,
    pub all: Vec<Zone>,
    of_cell: Vec<u32>,
    has_turnstile: bool,
}

/// All that might yet be reached, if no choice ever ruled out another.
pub struct Prospect {
    pub reached: Vec<bool>,
    /// The loot that is there to take.
    pub loot: u32,
    pub can_leave: bool,
}

const NO_ZONE: u32 = u32::MAX;

/// Only a map with more zones than this takes long enough to be worth cutting short.
const ZONES_PER_LOOK: usize = 4096;

impl<'a> Zones<'a> {
    pub fn new(floor: &Floor<'a>, flood: &mut Flood, meter: &Meter) -> Result<Self, Spent> {
        let (board, has_turnstile) = (floor.board, floor.has_turnstile);
        let of_cell = vec![NO_ZONE; board.cell_count()];
        let mut zones = Self { board, all: Vec::new(), of_cell, has_turnstile };
        let mut entrances = vec![(None, floor.start)];
        while let Some((from, cell)) = entrances.pop() {
            let zone = zones.of(cell).unwrap_or(zones.all.len());
            if zone == zones.all.len() {
                zones.add(floor, flood, cell, |beyond| entrances.push((Some(zone as u32), beyond)));
                if zones.all.len().is_multiple_of(ZONES_PER_LOOK) {
                    meter.spend(32 * ZONES_PER_LOOK)?;
                }
            }
            if let Some(from) = from.map(|from| from as usize) {
                zones.all[from].next.push(zone);
                zones.all[zone].previous.extend(has_turnstile.then_some(from));
            }
        }
        let exits: Vec<_> = (0..zones.all.len()).filter(|&zone| zones.all[zone].has_exit).collect();
        let escapes = match has_turnstile {
            true => zones.spread(exits, |zone| &zone.previous, |_| true),
            false => vec![!exits.is_empty(); zones.all.len()],
        };
        for (zone, escapes) in zones.all.iter_mut().zip(escapes) {
            zone.trap = !escapes;
        }
        Ok(zones)
    }

    fn add(&mut self, floor: &Floor, flood: &mut Flood, first: Cell, mut border: impl FnMut(Cell)) {
        let number = self.all.len() as u32;
        let mut zone = Zone {
            cell: first,
            door: None,
            keys: Vec::new(),
            loot: 0,
            has_exit: !self.board.has_exit(),
            next: Vec::new(),
            previous: Vec::new(),
            trap: false,
        };
        let alone = floor.is_gate(first);
        flood.run(floor, first, |cell, distance| {
            if distance > 0 && (alone || floor.is_gate(cell)) {
                border(cell);
                return Visit::Block;
            }
            self.of_cell[cell.index()] = number;
            match floor.tile(cell) {
                Tile::Floor => return Visit::Pass,
                Tile::Key(letter) => zone.keys.push(letter),
                Tile::Door(letter) => zone.door = Some(letter),
                tile => zone.has_exit |= tile.is_exit(),
            }
            zone.loot += u32::from(self.board.is_loot(cell) && floor.tile(cell).is_item());
            Visit::Pass
        });
        self.all.push(zone);
    }

    #[inline]
    pub fn of(&self, cell: Cell) -> Option<usize> {
        let zone = self.of_cell[cell.index()];
        (zone != NO_ZONE).then_some(zone as usize)
    }

    pub fn has_exit_in(&self, area: &[bool]) -> bool {
        self.all.iter().zip(area).any(|(zone, &is_in)| is_in && zone.has_exit)
    }

    /// The letter of a zone that is a single-use door.
    pub fn single_use_door(&self, zone: usize) -> Option<Letter> {
        self.all[zone].door.filter(|&letter| self.board.lock(letter).spends_key())
    }

    /// The zones that the thief can visit from `at` and come back, through those that are `open`.
    pub fn round_trips(&self, at: usize, open: impl Fn(usize) -> bool) -> Vec<bool> {
        let outward = self.spread(vec![at], |zone| &zone.next, open);
        if !self.has_turnstile {
            return outward;
        }
        self.spread(vec![at], |zone| &zone.previous, |zone| outward[zone])
    }

    fn spread(
        &self,
        mut frontier: Vec<usize>,
        links: impl Fn(&Zone) -> &[usize],
        open: impl Fn(usize) -> bool,
    ) -> Vec<bool> {
        let mut reached = vec![false; self.all.len()];
        for &zone in &frontier {
            reached[zone] = true;
        }
        while let Some(zone) = frontier.pop() {
            for &next in links(&self.all[zone]) {
                if !reached[next] && open(next) {
                    reached[next] = true;
                    frontier.push(next);
                }
            }
        }
        reached
    }

    /// Looks ahead from `at`. A zone is `used` once it is emptied, or opened if a single-use door.
    /// Doors of the letter `shut` never open.
    pub fn prospect(
        &self,
        at: usize,
        mut keys: PerLetter<u32>,
        used: &[bool],
        shut: Option<Letter>,
    ) -> Prospect {
        let mut ahead =
            Prospect { reached: vec![false; self.all.len()], loot: 0, can_leave: false };
        let (mut frontier, mut waiting) = (vec![at], Vec::new());
        let mut met = ahead.reached.clone();
        met[at] = true;
        loop {
            while let Some(index) = frontier.pop() {
                let zone = &self.all[index];
                ahead.reached[index] = true;
                ahead.can_leave |= zone.has_exit;
                if !used[index] {
                    ahead.loot += zone.loot;
                    zone.keys.iter().for_each(|&letter| keys[letter] += 1);
                }
                for &next in &zone.next {
                    if !std::mem::replace(&mut met[next], true) && !self.all[next].trap {
                        match self.all[next].door.filter(|_| !used[next]) {
                            Some(letter) if !self.opens(letter, &keys, shut) => {
                                waiting.push((letter, next))
                            }
                            _ => frontier.push(next),
                        }
                    }
                }
            }
            let opened = waiting.extract_if(.., |&mut (letter, _)| self.opens(letter, &keys, shut));
            frontier.extend(opened.map(|(_, door)| door));
            if frontier.is_empty() {
                return ahead;
            }
        }
    }

    fn opens(&self, letter: Letter, keys: &PerLetter<u32>, shut: Option<Letter>) -> bool {
        keys[letter] >= self.board.keys_needed(letter) && shut != Some(letter)
    }
}
