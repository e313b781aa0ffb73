//! Which stops to track next: those that the mixture cheats on most, for the least growth.
//!
//! A path cheats on a key by taking a leg that needs it without having fetched it, and on a
//! required stop by skipping it. The harm is roughly what honesty would have cost that path.

use super::{
    super::{FAR, Legs, Model, Set},
    path::Mixture,
};
use crate::solver::budget::{Meter, Spent};

/// No cheat counts for more than this many times the gap.
const HARM_CAP: f64 = 2.0;
/// A price already deters skipping, so it counts for less than borrowing a key.
const SKIP_WEIGHT: f64 = 0.5;
const LEAST_GROWTH: f64 = 0.02;

pub struct Blame<'a, 'b, const W: usize> {
    pub model: &'a Model<'a, W>,
    pub legs: &'a mut Legs<'b, W>,
    pub tracked: Set<W>,
    /// The moves between the bound and the best route.
    pub gap: f64,
}

impl<const W: usize> Blame<'_, '_, W> {
    /// The untracked stops, the most promising first. `doubt` says how much each would grow the diagram.
    pub fn suspects(
        &mut self,
        mixture: &Mixture,
        doubt: &[f64],
        meter: &Meter,
    ) -> Result<Vec<usize>, Spent> {
        let (mut blame, mut share) = (vec![0.0; self.model.stops], vec![0.0; self.model.stops]);
        for (weight, path) in mixture {
            for (stop, harm) in
                self.harm(path).into_iter().enumerate().filter(|&(_, harm)| harm > 0.0)
            {
                blame[stop] += weight * harm.min(HARM_CAP * self.gap);
                share[stop] += weight;
            }
            meter.spend(16 * path.len() + self.legs.take_ticks())?;
        }
        let score = |stop: usize| blame[stop] * share[stop] / (LEAST_GROWTH + doubt[stop]);
        let mut suspects: Vec<usize> = (self.model.all - self.tracked).iter().collect();
        suspects.sort_by(|&first, &second| score(second).total_cmp(&score(first)));
        Ok(suspects)
    }

    fn harm(&mut self, path: &[(u8, u32)]) -> Vec<f64> {
        let model = self.model;
        let mut harm = vec![0.0; model.stops];
        let (mut from, mut visited) = (model.start(), Set::EMPTY);
        for (index, &(to, claimed)) in path.iter().enumerate() {
            let to = usize::from(to);
            let real = self.legs.leg(from, to, model.open(visited));
            if real > claimed {
                for key in self.borrowed_keys(from, to, visited, claimed).iter() {
                    let cost = self.detour(key, &path[..=index]).min(real - claimed);
                    harm[key] = f64::max(harm[key], cost.into());
                }
            }
            let purses = model.atlas.locks.purses.iter().filter(|purse| purse.doors.has(to));
            for purse in purses.filter(|purse| purse.is_empty(visited, visited)) {
                for key in (purse.keys - visited - self.tracked).iter() {
                    harm[key] = f64::max(harm[key], self.detour(key, &path[..=index]).into());
                }
                // Unless the doors are tracked too, one key pays for them all.
                for door in ((purse.doors & visited) - self.tracked).iter() {
                    harm[door] = f64::max(harm[door], self.gap / 4.0);
                }
            }
            (from, visited) = (to, visited.with(to));
        }
        for stop in (model.required - visited - self.tracked).iter() {
            harm[stop] = f64::max(harm[stop], f64::from(self.detour(stop, path)) * SKIP_WEIGHT);
        }
        harm
    }

    /// Some keys not in hand that make a leg as short as claimed, none of them spare.
    fn borrowed_keys(&mut self, from: usize, to: usize, visited: Set<W>, claimed: u32) -> Set<W> {
        let model = self.model;
        let mut keys = model.atlas.locks.openers - visited - self.tracked;
        for key in keys.iter() {
            if self.legs.leg(from, to, model.open(visited | keys.without(key))) <= claimed {
                keys = keys.without(key);
            }
        }
        keys
    }

    /// The least that it adds to a path to visit a stop somewhere along it.
    fn detour(&mut self, stop: usize, path: &[(u8, u32)]) -> u32 {
        let model = self.model;
        let untracked = model.all - self.tracked;
        let (mut from, mut held, mut least) =
            (model.start(), (untracked - model.after[stop]).without(stop), FAR);
        for &(to, claimed) in path {
            let to = usize::from(to);
            if model.atlas.shortest(from, stop).length + model.atlas.shortest(stop, to).length
                < least + claimed
            {
                let there = self.legs.leg(from, stop, model.open(held));
                let onward = self.legs.leg(stop, to, model.open(held | untracked));
                least = least.min((there + onward).saturating_sub(claimed));
            }
            (from, held) = (to, held.with(to).without(stop));
        }
        least.max(1)
    }
}
