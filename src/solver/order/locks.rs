//! Which doors a set of visited stops opens.
//!
//! Doors that open together share a *gate*, and the open gates form a [`Set`]. Most gates depend
//! on one stop and bear its number, so that the open ones are a mere mask of the visited stops.
//! A gate that depends on several stops gets a number above all places but the doors.

use super::{Network, Set};
use crate::{
    rules::{Letter, Lock, PerLetter, Tile},
    solver::map::{Subproblem, TourStop},
};

pub struct Locks<const W: usize> {
    /// For each place that is a door, its gate.
    pub gates: Vec<Option<usize>>,
    /// The stops that help to open some door.
    pub openers: Set<W>,
    /// The stops that are single-use doors.
    pub single_use: Set<W>,
    /// For each stop, the optional keys that are of no more use after it.
    pub twins: Vec<Set<W>>,
    /// The keys that are not the only one to open their doors.
    pub twinned: Set<W>,
    simple: Set<W>,
    shared: Vec<Shared<W>>,
    pub purses: Vec<Purse<W>>,
}

struct Shared<const W: usize> {
    gate: usize,
    keys: Set<W>,
    needs_all: bool,
}

/// The keys and doors of one single-use letter.
pub struct Purse<const W: usize> {
    pub pocket: u32,
    pub keys: Set<W>,
    pub doors: Set<W>,
}

impl<const W: usize> Purse<W> {
    /// Whether a thief who has visited all of `surely` and at most `perhaps` has no key left.
    #[inline]
    pub fn is_empty(&self, surely: Set<W>, perhaps: Set<W>) -> bool {
        self.pocket + (self.keys & perhaps).len() <= (self.doors & surely).len()
    }
}

impl<const W: usize> Locks<W> {
    /// Only keys of the `letters` given, one bit each, are of any use.
    pub fn new(subproblem: &Subproblem, network: &Network, letters: u32) -> Self {
        let board = subproblem.floor.board;
        let mut keys = PerLetter::from_fn(|_| Set::<W>::EMPTY);
        for (index, stop) in subproblem.stops.iter().enumerate() {
            let stop = TourStop { letters: stop.letters & letters, ..*stop };
            stop.letters().for_each(|letter| keys[letter] |= Set::of(index));
        }
        let optional: Set<W> =
            (0..subproblem.stops.len()).filter(|&stop| !subproblem.stops[stop].required).collect();
        let single_use: Set<W> = (subproblem.stops.len()..network.stops).collect();
        let letter_at = |place: usize| match subproblem.floor.tile(network.cells[place]) {
            Tile::Door(letter) => Some(letter),
            _ => None,
        };
        let mut locks = Self {
            gates: Vec::new(),
            openers: single_use,
            single_use,
            twins: vec![Set::EMPTY; network.stops],
            twinned: Set::EMPTY,
            simple: single_use,
            shared: Vec::new(),
            purses: Vec::new(),
        };
        let mut gate_of = PerLetter::<usize>::default();
        for letter in Letter::all() {
            let keys = keys[letter];
            locks.openers |= keys;
            match (board.lock(letter), keys.iter().next()) {
                (Lock::SingleUse, _) => {
                    let doors = single_use.iter().filter(|&door| letter_at(door) == Some(letter));
                    locks.purses.push(Purse {
                        pocket: subproblem.pocket[letter],
                        keys,
                        doors: doors.collect(),
                    });
                }
                // No stop bears the finish's number, so this gate never opens.
                (_, None) => gate_of[letter] = network.finish(),
                (_, Some(key)) if keys.len() == 1 => {
                    gate_of[letter] = key;
                    locks.simple |= keys;
                }
                (lock, Some(_)) => {
                    gate_of[letter] = network.finish() + 1 + locks.shared.len();
                    let needs_all = lock == Lock::AllKeys;
                    locks.shared.push(Shared { gate: gate_of[letter], keys, needs_all });
                    for key in keys.iter().filter(|_| !needs_all) {
                        locks.twinned |= Set::of(key);
                        locks.twins[key] |= (keys & optional).without(key);
                    }
                }
            }
        }
        let gate = |place| {
            letter_at(place)
                .map(|letter| if place < network.stops { place } else { gate_of[letter] })
        };
        locks.gates = (0..network.cells.len()).map(gate).collect();
        locks
    }

    #[inline]
    pub fn open(&self, visited: Set<W>) -> Set<W> {
        self.shared.iter().fold(visited & self.simple, |open, lock| {
            let opens = if lock.needs_all {
                lock.keys.is_within(visited)
            } else {
                lock.keys.meets(visited)
            };
            if opens { open.with(lock.gate) } else { open }
        })
    }

    /// The single-use doors that cannot be opened next by a thief who has visited all of `surely`
    /// and at most `perhaps`: there is no key in hand, or none to spare from the `required` doors.
    #[inline]
    pub fn unaffordable(&self, surely: Set<W>, perhaps: Set<W>, required: Set<W>) -> Set<W> {
        self.purses.iter().fold(Set::EMPTY, |barred, purse| {
            if purse.is_empty(surely, perhaps) {
                barred | purse.doors
            } else if purse.pocket + purse.keys.len() <= (purse.doors & (surely | required)).len() {
                barred | (purse.doors - required)
            } else {
                barred
            }
        })
    }
}

/// How many numbers a [`Set`] needs for the stops and gates of a subproblem.
pub fn numbers_needed(subproblem: &Subproblem, network: &Network) -> usize {
    let (_, repeated) = subproblem.stops.iter().fold((0, 0u32), |(seen, repeated), stop| {
        (seen | stop.letters, repeated | seen & stop.letters)
    });
    network.finish() + 1 + repeated.count_ones() as usize
}
