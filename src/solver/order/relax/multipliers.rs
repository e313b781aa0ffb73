//! Lagrangian multipliers: prices that make cheating unprofitable.
//!
//! A true route enters each required stop exactly once, and each group of stops that holds a
//! required one at least once. So it loses nothing if it is charged a price for each at the start,
//! and paid that price for every entry. A path that skips a stop or a group forfeits its price.
//! Whatever the prices, the cheapest path is thus a lower bound, as long as no group's is negative.

use super::{
    super::{Model, Set, UNIT},
    cost::Cost,
    path::{Mixture, Path},
};

/// A group that the mixture enters this often is not worth a price.
const ENOUGH_ENTRIES: f32 = 0.85;

/// The relaxed constraints, each with a price: first the required stops, then the groups.
#[derive(Clone)]
pub struct Constraints<const W: usize> {
    stops: usize,
    required: Vec<usize>,
    groups: Vec<Set<W>>,
}

/// Prices in the form that passes over the diagram read.
#[derive(Clone, Default)]
pub struct Multipliers {
    /// What is paid for going from one stop, or the start, to another.
    refunds: Vec<[i32; 256]>,
    /// What is charged at the start.
    pub deposit: Cost,
}

/// The refunds for the legs from one stop.
#[derive(Clone, Copy)]
pub struct Refunds<'a>(&'a [i32; 256]);

impl Refunds<'_> {
    #[inline]
    pub fn to(self, stop: u8) -> Cost {
        Cost::from(self.0[usize::from(stop)]) << 8
    }
}

impl Multipliers {
    #[inline]
    pub fn from(&self, stop: u8) -> Refunds<'_> {
        Refunds(&self.refunds[usize::from(stop)])
    }
}

impl<const W: usize> Constraints<W> {
    pub fn new(model: &Model<W>) -> Self {
        Self { stops: model.stops, required: model.required.iter().collect(), groups: Vec::new() }
    }

    pub fn count(&self) -> usize {
        self.required.len() + self.groups.len()
    }

    /// The index of the first group.
    pub fn first_group(&self) -> usize {
        self.required.len()
    }

    /// Turns prices in moves into multipliers.
    pub fn write_multipliers(&self, prices: &[f64], multipliers: &mut Multipliers) {
        // The limit keeps the sum of all prices within an `i32`.
        let most = f64::from(i32::MAX) / (prices.len() + 1) as f64;
        let exact = |price: &f64| (price * (UNIT >> 8) as f64).clamp(-most, most) as i32;
        let groups = self.groups.iter().zip(prices[self.required.len()..].iter().map(exact));
        let groups = groups.filter(|&(_, price)| price > 0);
        let mut entering = [0; 256];
        let mut deposit = 0;
        for (&stop, price) in self.required.iter().zip(prices.iter().map(exact)) {
            entering[stop] = price;
            deposit += price;
        }
        for (group, price) in groups.clone() {
            group.iter().for_each(|stop| entering[stop] += price);
            deposit += price;
        }
        multipliers.deposit = Cost::from(deposit) << 8;
        multipliers.refunds.resize(self.stops + 1, entering);
        for row in &mut multipliers.refunds {
            row[..self.stops].copy_from_slice(&entering[..self.stops]);
        }
        for (group, price) in groups {
            let mut within = [0; 256];
            group.iter().for_each(|stop| within[stop] = price);
            for from in group.iter() {
                let row = multipliers.refunds[from].iter_mut();
                row.zip(&within[..self.stops]).for_each(|(refund, within)| *refund -= within);
            }
        }
    }

    /// For each price, one less the number of times that a path is paid it.
    pub fn shortfall(&self, path: &Path) -> Vec<f32> {
        // Sets of the path's steps, which are as few as the stops.
        let mut steps_at = [Set::<W>::EMPTY; 256];
        let mut steps_from = [Set::<W>::EMPTY; 256];
        for (step, &(stop, _)) in path.iter().enumerate() {
            steps_at[usize::from(stop)] |= Set::of(step);
            steps_from[usize::from(stop)] |= Set::of(step + 1);
        }
        let entries = |group: &Set<W>| {
            let all =
                |steps: &[Set<W>]| group.iter().fold(Set::EMPTY, |all, stop| all | steps[stop]);
            all(&steps_at) - all(&steps_from)
        };
        let paid =
            self.required.iter().map(|&stop| steps_at[stop]).chain(self.groups.iter().map(entries));
        paid.map(|steps| 1.0 - steps.len() as f32).collect()
    }

    /// Forgets the groups that have no price, and adds some that the mixture enters too seldom.
    /// Says whether there were any.
    pub fn regroup(&mut self, prices: &mut Vec<f64>, mixture: &Mixture) -> bool {
        let group_prices = prices.split_off(self.required.len());
        let mut priced = group_prices.iter().map(|&price| price > 0.0);
        self.groups.retain(|_| priced.next() == Some(true));
        prices.extend(group_prices.into_iter().filter(|&price| price > 0.0));

        let mut flow = vec![vec![0.0; self.stops + 2]; self.stops + 2];
        for (weight, path) in mixture {
            let stops = path.iter().map(|&(stop, _)| usize::from(stop));
            for (from, to) in [self.stops].into_iter().chain(stops.clone()).zip(stops) {
                flow[from][to] += *weight as f32;
                flow[to][from] += *weight as f32;
            }
        }
        let degrees: Vec<f32> = flow.iter().map(|row| row.iter().sum()).collect();
        for &seed in &self.required {
            if let Some(group) = self
                .neglected_group(seed, &flow, &degrees)
                .filter(|group| !self.groups.contains(group))
            {
                self.groups.push(group);
            }
        }
        let known = prices.len();
        prices.resize(self.count(), 0.0);
        self.count() > known
    }

    /// Grows a group from one stop, always by the stop most tied to it, and returns the stage at
    /// which it was entered least.
    fn neglected_group(&self, seed: usize, flow: &[Vec<f32>], degrees: &[f32]) -> Option<Set<W>> {
        let mut ties = vec![0.0; self.stops];
        let (mut group, mut crossings, mut next) = (Set::<W>::EMPTY, 0.0, seed);
        // Every entry comes with an exit.
        let (mut fewest, mut neglected) = (2.0 * ENOUGH_ENTRIES, None);
        loop {
            crossings += degrees[next] - 2.0 * ties[next];
            if crossings < fewest && !group.is_empty() {
                (fewest, neglected) = (crossings - 0.01, Some(group.with(next)));
            }
            group |= Set::of(next);
            ties.iter_mut().zip(&flow[next]).for_each(|(tie, flow)| *tie += flow);
            ties[next] = f32::MIN;
            let mut strongest = 0.0;
            for (stop, &tie) in ties.iter().enumerate() {
                if tie > strongest {
                    (next, strongest) = (stop, tie);
                }
            }
            if strongest == 0.0 || crossings < 0.01 {
                return neglected;
            }
        }
    }
}
