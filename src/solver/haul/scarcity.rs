//! A bound on the haul that knows that a single-use key opens only one door.
//!
//! Single-use doors part the map into *rooms*. Each new room takes a door of its own, and a route
//! opens no more doors of a letter than it has keys. A Lagrangian price on each letter stands in
//! for that limit: keys earn it, doors cost it, and each room is entered if that pays. Whatever the
//! prices, no route brings out more than the total.

use super::position::Position;
use crate::{
    rules::{Letter, PerLetter},
    solver::{
        budget::Meter,
        map::{Prospect, Zones},
    },
};

/// The changes of price that are tried, in loot.
const STRIDES: [f64; 6] = [16.0, 4.0, 2.0, 1.0, 0.5, 0.25];
/// More than the rounding error in any total.
const TOLERANCE: f64 = 1e-4;

/// Each position earns a credit of 1, and each that the bound rules out a reward.
const PRICE_OF_A_TRY: u64 = 64;
const REWARD: u64 = 16 * PRICE_OF_A_TRY;
const FIRST_CREDIT: u64 = 100 * PRICE_OF_A_TRY;

pub struct Scarcity<'a> {
    zones: &'a Zones<'a>,
    /// For each zone but the single-use doors, its room.
    room_of: Vec<Option<usize>>,
    rooms: usize,
    letters: Vec<Letter>,
    /// The best prices for the last position, which suit the next nearly as well.
    prices: PerLetter<f64>,
    credit: u64,
}

/// What is left in a room that has not been entered, or in all that have.
#[derive(Clone, Default)]
struct Chamber {
    loot: u32,
    keys: Vec<Letter>,
    /// Its doors, each with the share of the key that falls to this room.
    doors: Vec<(Letter, f64)>,
}

impl<'a> Scarcity<'a> {
    /// `None` if there is no single-use door.
    pub fn new(zones: &'a Zones) -> Option<Self> {
        let (mut room_of, mut rooms) = (vec![None; zones.all.len()], 0);
        for first in 0..zones.all.len() {
            let (mut frontier, room) = (vec![first], rooms);
            while let Some(zone) = frontier.pop() {
                if room_of[zone].is_none() && zones.single_use_door(zone).is_none() {
                    (room_of[zone], rooms) = (Some(room), room + 1);
                    frontier.extend(zones.all[zone].neighbours());
                }
            }
        }
        let doors: PerLetter<u32> =
            (0..zones.all.len()).filter_map(|zone| zones.single_use_door(zone)).collect();
        let letters: Vec<_> = Letter::all().filter(|&letter| doors[letter] > 0).collect();
        let (prices, credit) = (PerLetter::default(), FIRST_CREDIT);
        (!letters.is_empty()).then_some(Self { zones, room_of, rooms, letters, prices, credit })
    }

    /// Whether a position is sure not to lead to `wanted` loot. Where the bound seldom shows that,
    /// it is seldom tried.
    pub fn rules_out(
        &mut self,
        position: &Position,
        ahead: &Prospect,
        wanted: u32,
        meter: &Meter,
    ) -> bool {
        self.credit += 1;
        if self.credit < PRICE_OF_A_TRY || wanted == 0 {
            return false;
        }
        let is_hopeless = self.bound(position, ahead, wanted - 1, meter) < wanted;
        self.credit = self.credit - PRICE_OF_A_TRY + u64::from(is_hopeless) * REWARD;
        is_hopeless
    }

    /// The most loot that a route from a position can have. It gives up lowering that at `enough`,
    /// or when the meter is spent.
    pub fn bound(
        &mut self,
        position: &Position,
        ahead: &Prospect,
        enough: u32,
        meter: &Meter,
    ) -> u32 {
        let (entered, others) = self.survey(position, ahead);
        meter.spend(16 * self.zones.all.len()).ok();
        let total = |prices: &PerLetter<f64>| {
            let in_hand: f64 = self
                .letters
                .iter()
                .map(|&letter| prices[letter] * f64::from(position.keys[letter]))
                .sum();
            let profits =
                others.iter().map(|room| (room.worth(prices) - room.entry(prices)).max(0.0));
            f64::from(position.loot) + in_hand + entered.worth(prices) + profits.sum::<f64>()
        };
        let whole = |total: f64| (total + TOLERANCE) as u32;
        // A pattern search, on each letter and on all together.
        let groups =
            self.letters.chunks(1).chain((self.letters.len() > 1).then_some(&self.letters[..]));
        let mut least = total(&self.prices);
        for change in STRIDES.into_iter().flat_map(|stride| [stride, -stride]) {
            for letters in groups.clone() {
                while whole(least) > enough && meter.spend(4 + others.len()).is_ok() {
                    let mut prices = self.prices;
                    letters
                        .iter()
                        .for_each(|&letter| prices[letter] = (prices[letter] + change).max(0.0));
                    let total = total(&prices);
                    if total > least - TOLERANCE {
                        break;
                    }
                    (least, self.prices) = (total, prices);
                }
            }
        }
        whole(least)
    }

    /// All that is left in the rooms that need no further door, and each of the other rooms.
    fn survey(&self, position: &Position, ahead: &Prospect) -> (Chamber, Vec<Chamber>) {
        let zones = self.zones;
        let mut is_entered = vec![false; self.rooms];
        let opened = (0..zones.all.len())
            .filter(|&zone| self.room_of[zone].is_none() && position.used[zone]);
        let inside = opened.flat_map(|door| zones.all[door].neighbours()).chain([position.at]);
        inside.filter_map(|zone| self.room_of[zone]).for_each(|room| is_entered[room] = true);
        let new_room = |zone: usize| self.room_of[zone].filter(|&room| !is_entered[room]);

        let (mut entered, mut rooms) = (Chamber::default(), vec![Chamber::default(); self.rooms]);
        for (index, zone) in zones
            .all
            .iter()
            .enumerate()
            .filter(|&(zone, _)| ahead.reached[zone] && !position.used[zone])
        {
            if let Some(letter) = zones.single_use_door(index) {
                let mut beyond: Vec<_> = zone.neighbours().filter_map(new_room).collect();
                beyond.sort_unstable();
                beyond.dedup();
                // With new rooms on every side, the thief comes from one of them.
                let from_within = zone.neighbours().all(|zone| new_room(zone).is_some());
                let served = beyond.len().saturating_sub(from_within.into()).max(1);
                beyond
                    .iter()
                    .for_each(|&room| rooms[room].doors.push((letter, 1.0 / served as f64)));
            } else {
                let room = new_room(index).map_or(&mut entered, |room| &mut rooms[room]);
                room.loot += zone.loot;
                room.keys.extend(&zone.keys);
            }
        }
        rooms.retain(|room| room.loot > 0 || !room.keys.is_empty());
        (entered, rooms)
    }
}

impl Chamber {
    fn worth(&self, prices: &PerLetter<f64>) -> f64 {
        f64::from(self.loot) + self.keys.iter().map(|&letter| prices[letter]).sum::<f64>()
    }

    fn entry(&self, prices: &PerLetter<f64>) -> f64 {
        self.doors
            .iter()
            .map(|&(letter, share)| prices[letter] * share)
            .fold(f64::INFINITY, f64::min)
    }
}
