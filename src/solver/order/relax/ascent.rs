//! Raising the bound by changing the prices.
//!
//! Each step asks the [`Bundle`] for prices to try, and learns one more plane from the cheapest
//! path under them. A pass over a large diagram is dear, so most planes come from its *core*, the
//! few arcs on nearly cheapest paths. Only a pass over the whole diagram can make prices the best
//! so far.

use super::{
    super::{FAR, Model, Threads, UNIT},
    bundle::Bundle,
    cost::Cost,
    diagram::{Diagram, Valuation},
    multipliers::Constraints,
    path::Mixture,
    prune::prune,
};
use crate::solver::budget::{Meter, Spent};

/// A climb ends when a step promises less than this share of the gap.
const TOLERANCE: f64 = 0.05;
const MOST_STEPS: usize = 100;
const PLANES_BETWEEN_REGROUPINGS: usize = 15;
const FEWEST_ARCS_FOR_A_CORE: usize = 30_000;
const CORE_SHARE: f64 = 0.03;
const MOST_PLANES_FROM_A_CORE: usize = 8;
/// The least pace at the start of a climb, as a share of the mean leg.
const LEAST_PACE: f64 = 0.2;
/// What the pace is multiplied by: for a new climb, after a good step, and after a bad one.
const FRESH_START: f64 = 1.5;
const SPEED_UP: f64 = 1.3;
const SLOW_DOWN: f64 = 0.97;
/// A step that was rehearsed on a core and still fails was much too long.
const SLOW_DOWN_WITH_CORE: f64 = 0.7;

pub struct Ascent<'a, const W: usize> {
    constraints: Constraints<W>,
    finish: u8,
    threads: Threads,
    meter: &'a Meter<'a>,
    /// The best prices so far, in moves.
    centre: Vec<f64>,
    /// The bound that they give.
    top: f64,
    /// How far a step may go.
    pace: f64,
    /// How many moves dearer than the cheapest the paths of a core may be.
    slack: f64,
    bundle: Bundle,
    planes_since_regrouping: usize,
}

/// Prices to try, and how much the planes promise that they will raise the bound.
struct TrialPoint {
    prices: Vec<f64>,
    promise: f64,
}

impl<'a, const W: usize> Ascent<'a, W> {
    pub fn new(model: &Model<W>, threads: Threads, meter: &'a Meter<'a>) -> Self {
        // A stop is worth about what it costs to come from one of its two nearest neighbours.
        let first_price = |stop: usize| {
            let legs = (0..=model.stops).map(|from| model.hops(from)[stop].length);
            let mut legs: Vec<u32> = legs.filter(|&leg| leg < FAR).collect();
            legs.sort_unstable();
            legs.truncate(2);
            f64::from(legs.iter().sum::<u32>()) / legs.len().max(1) as f64
        };
        let centre: Vec<f64> = model.required.iter().map(first_price).collect();
        Self {
            constraints: Constraints::new(model),
            finish: model.finish() as u8,
            threads,
            meter,
            slack: 0.5 + centre.iter().sum::<f64>() / (3 * centre.len() + 1) as f64,
            centre,
            top: 0.0,
            pace: 0.0,
            bundle: Bundle::default(),
            planes_since_regrouping: 0,
        }
    }

    /// Values a diagram under the best prices so far.
    pub fn value(&self, diagram: &Diagram, valuation: &mut Valuation) -> Result<(), Spent> {
        self.constraints.write_multipliers(&self.centre, &mut valuation.multipliers);
        diagram.evaluate(valuation, self.threads, self.meter)
    }

    /// Raises the bound toward `goal`, in moves, until little more is to be gained. `best` is the
    /// diagram's valuation under the best prices, before and after.
    pub fn climb(
        &mut self,
        diagram: &Diagram,
        best: &mut Valuation,
        goal: f64,
    ) -> Result<Mixture, Spent> {
        let least_pace = 0.5 + LEAST_PACE * goal / f64::from(self.finish);
        self.pace = (FRESH_START * self.pace).min(goal).max(least_pace);
        self.bundle = Bundle::default();
        self.top = self.learn(diagram, best);
        let has_core = diagram.arcs() >= FEWEST_ARCS_FOR_A_CORE;
        let (mut trial, mut best_is_latest, mut last_stall) =
            (Valuation::default(), true, f64::MIN);
        for _ in 0..MOST_STEPS {
            let enough = TOLERANCE * (goal + 1.0 - self.top);
            let mut step = self.step()?;
            if has_core && step.promise >= enough {
                step = self.rehearse(step, diagram, if best_is_latest { best } else { &trial })?;
            }
            if step.promise < enough {
                if self.top - last_stall < enough || !self.regroup()? {
                    break;
                }
                last_stall = self.top;
                continue;
            }

            let gain = self.try_prices(&step.prices, diagram, &mut trial)? - self.top;
            best_is_latest = gain > 0.0;
            if best_is_latest {
                self.pace *= if gain > step.promise / 2.0 { SPEED_UP } else { 1.0 };
                (self.centre, self.top) = (step.prices, self.top + gain);
                std::mem::swap(best, &mut trial);
            } else {
                self.pace *= if has_core { SLOW_DOWN_WITH_CORE } else { SLOW_DOWN };
            }
            if self.top > goal {
                break;
            }
            if self.planes_since_regrouping >= PLANES_BETWEEN_REGROUPINGS {
                self.regroup()?;
            }
        }
        Ok(self.bundle.mixture())
    }

    fn step(&mut self) -> Result<TrialPoint, Spent> {
        let (prices, height) =
            self.bundle.step(&self.centre, self.constraints.first_group(), self.pace);
        self.meter.spend(self.bundle.planes() * (200 + prices.len()))?;
        Ok(TrialPoint { prices, promise: height - self.top })
    }

    /// Improves a step with planes from the core, until the core agrees with most of its promise.
    fn rehearse(
        &mut self,
        mut step: TrialPoint,
        diagram: &Diagram,
        latest: &Valuation,
    ) -> Result<TrialPoint, Spent> {
        let limit = latest.cheapest() + (self.slack * UNIT as f64) as Cost;
        let (core, _) = prune(latest.of(diagram), limit, self.threads, self.meter)?;
        let too_small = CORE_SHARE * diagram.arcs() as f64 / core.arcs().max(1) as f64;
        self.slack *= too_small.sqrt().sqrt().clamp(0.5, 2.0);
        let mut valuation = Valuation::default();
        for _ in 0..MOST_PLANES_FROM_A_CORE {
            if self.try_prices(&step.prices, &core, &mut valuation)? - self.top > 0.7 * step.promise
            {
                break;
            }
            step = self.step()?;
        }
        Ok(step)
    }

    fn try_prices(
        &mut self,
        prices: &[f64],
        diagram: &Diagram,
        valuation: &mut Valuation,
    ) -> Result<f64, Spent> {
        self.constraints.write_multipliers(prices, &mut valuation.multipliers);
        diagram.evaluate(valuation, self.threads, self.meter)?;
        Ok(self.learn(diagram, valuation))
    }

    /// Adds the cheapest path to the bundle, and returns its cost in moves.
    fn learn(&mut self, diagram: &Diagram, valuation: &Valuation) -> f64 {
        let path = valuation.of(diagram).cheapest_path(self.finish);
        let weight = f64::from(self.bundle.planes() == 0);
        self.bundle.add(self.constraints.shortfall(&path), path, weight);
        self.planes_since_regrouping += 1;
        valuation.cheapest() as f64 / UNIT as f64
    }

    /// Puts a price on the groups of stops that the mixture neglects, and says whether there are
    /// any.
    fn regroup(&mut self) -> Result<bool, Spent> {
        let mixture = std::mem::take(&mut self.bundle).mixture();
        let found = self.constraints.regroup(&mut self.centre, &mixture);
        for (weight, path) in mixture {
            self.bundle.add(self.constraints.shortfall(&path), path, weight);
        }
        self.planes_since_regrouping = 0;
        self.meter.spend(usize::from(self.finish).pow(3) / 4)?;
        Ok(found)
    }
}
