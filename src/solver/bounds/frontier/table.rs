//! The cheapest choice of edges for each profile, and how the profiles change as the frontier
//! moves.

use rustc_hash::FxHashMap;

use super::profile::{MOST_LETTERS, Profile};
use crate::{
    rules::Letter,
    solver::map::{Demand, Role, Skeleton},
};

/// What a profile takes in its table, with the three that it may branch into.
const BYTES_PER_PROFILE: usize = 360;

/// Some edges, as their moves and the last entry for them in the table's log.
#[derive(Clone, Copy)]
pub struct Selection {
    pub moves: u32,
    last: u32,
}

/// An edge that a selection has, and the entry before it.
struct Backpointer {
    ends: [u16; 2],
    is_doubled: bool,
    previous: u32,
}

/// What the vertices that have not left the frontier yet hold.
#[derive(Clone, Copy, Default)]
struct Rest {
    required: u32,
    loot: u32,
    keys: [i16; MOST_LETTERS],
    doors: [i16; MOST_LETTERS],
}

pub struct Table<'a> {
    skeleton: &'a Skeleton<'a>,
    demand: &'a Demand,
    letters: Vec<Letter>,
    rest: Rest,
    selections: FxHashMap<Profile, Selection>,
    next: FxHashMap<Profile, Selection>,
    log: Vec<Backpointer>,
    /// The shortest whole route so far. It has no edges until one is below the limit.
    pub best: Selection,
}

impl<'a> Table<'a> {
    pub fn new(skeleton: &'a Skeleton, demand: &'a Demand, below: u32) -> Self {
        let (board, held) = (skeleton.floor.board, skeleton.state.keys());
        let doors = |letter| {
            skeleton.all(move |vertex| vertex.role == Role::SingleUseDoor(letter)).count() as u32
        };
        let is_scarce =
            |&letter: &Letter| board.lock(letter).spends_key() && held[letter] < doors(letter);
        let letters: Vec<_> =
            skeleton.letters.iter().copied().filter(is_scarce).take(MOST_LETTERS).collect();
        let mut start = Profile::default();
        start
            .balances
            .iter_mut()
            .zip(&letters)
            .for_each(|(balance, &letter)| *balance = held[letter] as i16);
        let selections = FxHashMap::from_iter([(start, Selection { moves: 0, last: u32::MAX })]);
        let mut table = Self {
            skeleton,
            demand,
            letters,
            rest: Rest::default(),
            selections,
            log: Vec::new(),
            next: FxHashMap::default(),
            best: Selection { moves: below, last: u32::MAX },
        };
        (0..skeleton.finish()).for_each(|vertex| table.count(vertex, 1));
        table
    }

    /// Adds a vertex to the rest, or with a `sign` of -1 takes it out.
    fn count(&mut self, number: u32, sign: i16) {
        let rest = &mut self.rest;
        let add = |count: &mut u32, applies: bool| {
            *count = count.strict_add_signed(i32::from(applies) * i32::from(sign))
        };
        let vertex = self.skeleton.vertex(number);
        add(&mut rest.required, self.demand.required[number as usize]);
        add(&mut rest.loot, vertex.has_loot);
        for (index, &letter) in self.letters.iter().enumerate() {
            rest.keys[index] += sign * i16::from(vertex.role == Role::Key(letter));
            rest.doors[index] += sign * i16::from(vertex.role == Role::SingleUseDoor(letter));
        }
    }

    pub fn len(&self) -> usize {
        self.selections.len()
    }

    pub fn bytes(&self) -> usize {
        self.len() * BYTES_PER_PROFILE + 2 * size_of_val(&self.log[..])
    }

    /// The edges of the best route, each as often as it is walked.
    pub fn best_edges(&self) -> Vec<[u32; 2]> {
        let entry = |index: u32| self.log.get(index as usize);
        let entries = std::iter::successors(entry(self.best.last), |last| entry(last.previous));
        entries
            .flat_map(|entry| vec![entry.ends.map(u32::from); 1 + usize::from(entry.is_doubled)])
            .collect()
    }

    /// Puts the start in a slot.
    pub fn begin(&mut self, slot: usize) {
        let begun = |(profile, selection): (Profile, _)| {
            (profile.joined(slot, slot).flipped(slot), selection)
        };
        self.selections = self.selections.drain().map(begun).collect();
    }

    /// Adds the choices of walking an edge once or twice, between the vertices in two slots.
    pub fn branch(&mut self, ends: [u32; 2], [here, there]: [usize; 2], length: u32) {
        self.next.clone_from(&self.selections);
        for (profile, Selection { moves, last }) in self.next.drain() {
            let twice = profile.joined(here, there);
            for (profile, is_doubled) in
                [(twice.flipped(here).flipped(there), false), (twice, true)]
            {
                let longer = Selection {
                    moves: moves + (length << u32::from(is_doubled)),
                    last: self.log.len() as u32,
                };
                if longer.moves < self.best.moves && keep(&mut self.selections, profile, longer) {
                    self.log.push(Backpointer {
                        ends: ends.map(|end| end as u16),
                        is_doubled,
                        previous: last,
                    });
                }
            }
        }
    }

    /// Takes a vertex whose edges have all been chosen off the frontier.
    pub fn retire(&mut self, number: u32, slot: usize) {
        let before = self.rest;
        self.count(number, -1);
        let (vertex, demand, rest) = (self.skeleton.vertex(number), self.demand, self.rest);
        std::mem::swap(&mut self.selections, &mut self.next);
        for (mut profile, selection) in self.next.drain() {
            let (is_visited, is_odd) = (profile.part(slot) != 0, profile.odd >> slot & 1 == 1);
            if is_odd && (profile.has_ended || !vertex.is_exit)
                || !is_visited && demand.required[number as usize]
            {
                continue;
            }
            profile.has_ended |= is_odd;
            profile.loot_left += u32::from(vertex.has_loot && !is_visited);
            let mut is_affordable = profile.loot_left <= demand.spare;
            for (index, balance) in profile.balances.iter_mut().enumerate() {
                let keys = before.keys[index] - rest.keys[index];
                let doors = before.doors[index] - rest.doors[index];
                // More keys than there are doors to come are all the same.
                *balance = rest.doors[index].min(*balance + i16::from(is_visited) * (keys - doors));
                is_affordable &= *balance + rest.keys[index] >= 0;
            }
            let (remainder, is_cut_off) = profile.without(slot);
            if is_affordable && !is_cut_off {
                keep(&mut self.selections, remainder, selection);
            } else if is_cut_off
                && (remainder.parts, rest.required) == (0, 0)
                && profile.loot_left + rest.loot <= demand.spare
                && profile.balances.iter().all(|&balance| balance >= 0)
                && selection.moves < self.best.moves
            {
                self.best = selection;
            }
        }
    }
}

/// Says whether the selection is the cheapest for its profile so far.
#[inline]
fn keep(table: &mut FxHashMap<Profile, Selection>, profile: Profile, selection: Selection) -> bool {
    let known = table.entry(profile).or_insert(Selection { moves: u32::MAX, ..selection });
    let is_cheaper = selection.moves < known.moves;
    if is_cheaper {
        *known = selection;
    }
    is_cheaper
}
