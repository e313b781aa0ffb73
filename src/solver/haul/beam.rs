//! A beam search for a rich raid. It finds early what a depth-first search that has spent a key
//! badly near its root would find last, and it proves nothing.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::{Raid, position::Position};
use crate::{
    rules::PerLetter,
    solver::{budget::Meter, map::Zones},
};

/// What the first, second and further keys of a letter in hand are worth, in tenths of a key.
const NTH_KEY: [u32; 5] = [16, 12, 10, 8, 6];

/// A commitment that a position in the beam could make.
struct Candidate {
    score: u32,
    /// The same for the same commitments in any order.
    signature: u64,
    parent: usize,
    zone: usize,
}

/// The richest raid with at least `wanted` loot that it meets before the meter is spent. A key in
/// hand counts for `key_worth` tenths of loot.
pub fn search(
    zones: &Zones,
    start: &Position,
    mut wanted: u32,
    width: usize,
    key_worth: u32,
    meter: &Meter,
) -> Option<Raid> {
    let mut layer = vec![(start.clone(), Vec::new(), 0_u64)];
    let mut best = None;
    while !layer.is_empty() {
        let mut offers = Vec::new();
        for (parent, (position, commitments, signature)) in layer.iter_mut().enumerate() {
            if meter.spend(100 + 8 * zones.all.len()).is_err() {
                return best;
            }
            let area = position.take_all(zones);
            if position.loot >= wanted && zones.has_exit_in(&area) {
                wanted = position.loot + 1;
                best = Some(Raid { loot: position.loot, commitments: commitments.clone() });
            }
            let ahead = position.prospect(zones);
            if position.bound(&ahead) >= Some(wanted) {
                offers.extend(position.commitments(zones, &area, &ahead).into_iter().map(|zone| {
                    Candidate {
                        score: score(zones, position, zone, key_worth),
                        signature: signature.wrapping_add(scramble(zone)),
                        parent,
                        zone,
                    }
                }));
            }
        }
        offers.sort_unstable_by_key(|offer| (Reverse(offer.score), offer.signature, offer.parent));
        let mut seen = FxHashSet::default();
        let taken = offers.into_iter().filter(|offer| seen.insert(offer.signature)).take(width);
        let accept = |Candidate { signature, parent, zone, .. }| {
            let (position, commitments, _) = &layer[parent];
            (position.enter(zones, zone), [&commitments[..], &[zone]].concat(), signature)
        };
        layer = taken.map(accept).collect();
    }
    best
}

/// What would be in hand after entering a zone and emptying those just beyond it.
fn score(zones: &Zones, position: &Position, zone: usize, key_worth: u32) -> u32 {
    let (mut loot, mut keys): (u32, PerLetter<u32>) = (position.loot, position.keys);
    zones
        .single_use_door(zone)
        .into_iter()
        .for_each(|letter| keys[letter] = keys[letter].saturating_sub(1));
    for beyond in zones.all[zone].next.iter().filter(|&&beyond| !position.used[beyond]) {
        loot += zones.all[*beyond].loot;
        zones.all[*beyond].keys.iter().for_each(|&letter| keys[letter] += 1);
    }
    let worth = |count: u32| {
        (0..count.min(32) as usize).map(|nth| NTH_KEY[nth.min(NTH_KEY.len() - 1)]).sum::<u32>()
    };
    100 * loot + key_worth * keys.iter().map(|(_, &count)| worth(count)).sum::<u32>()
}

fn scramble(zone: usize) -> u64 {
    let spread = (zone as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (spread ^ spread >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}
