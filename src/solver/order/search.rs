//! Routes from above and bounds from below, until they meet.

use super::{Annealer, Beam, Blind, Crew, FAR, Legs, Model, Outcome, Relaxation, Tour};
use crate::solver::{
    attempt::Attempt,
    budget::Spent,
    map::{Flood, Job},
};

/// The first annealing takes a step for this many pairs of stops.
const FIRST_STEPS_DIVISOR: usize = 8;
// Later, the work on routes grows with the graph, so that it stays a share of the whole.
const ARCS_PER_STEP: usize = 1500;
const ARCS_PER_WIDTH: usize = 5000;
const LEAST_WIDTH: usize = 30;
const MOST_ZEAL: usize = 32;

pub struct Search<'a, 'b, const W: usize> {
    pub job: &'a Job<'a>,
    pub model: &'a Model<'a, W>,
    pub flood: &'a mut Flood,
    pub attempt: &'a mut Attempt<'b>,
    pub best: Option<Tour>,
}

impl<'a, const W: usize> Search<'a, '_, W> {
    /// Tries every state, unless there are too many. Says whether that settled the job.
    pub fn try_all(&mut self, legs: &mut Legs<W>) -> Result<bool, Spent> {
        let Some(longest) = self.longest() else { return Ok(true) };
        let beam = Beam { width: self.attempt.method.widest_layer, proof_only: true, longest };
        let outcome = beam.run(self.model, &Blind, legs, self.attempt.meter)?;
        self.accept(outcome);
        Ok(self.longest().is_none())
    }

    /// Ends with a proof, or with an error when time or memory is spent.
    pub fn relax_and_refine(&mut self, legs: Legs<'a, W>, crew: Crew) -> Result<(), Spent> {
        let (model, meter) = (self.model, self.attempt.meter);
        let effort = usize::from(self.attempt.method.improve_routes);
        let mut annealer = Annealer::new(model, legs, meter);
        let [best, earlier] = self
            .attempt
            .likely_orders()
            .map(|cells| annealer.repair(model.order_of(self.job, &cells)));
        let steps = effort * model.stops.pow(2) / FIRST_STEPS_DIVISOR;
        let (tour, mut relaxation) = crew.join(
            || annealer.anneal(best.min(earlier), steps),
            || Relaxation::new(model, crew, meter),
        );
        self.offer(tour);

        // Once the bounds are stuck, each round tries twice as hard for a route that frees them.
        let mut zeal = 1;
        while let Some(longest) = self.longest() {
            let arcs = relaxation.as_ref().map_or(model.stops.pow(3), Relaxation::arcs);
            let mixture = relaxation.as_ref().map_or(Vec::new(), |relaxed| relaxed.mixture.clone());
            let steps = effort * zeal * arcs / ARCS_PER_STEP;
            let active = relaxation.as_mut().filter(|relaxed| !relaxed.is_stuck(longest));
            zeal = if active.is_some() { 1 } else { 2 * zeal };
            if zeal > MOST_ZEAL {
                return Err(Spent);
            }
            let (tightened, tour) = crew.join(
                || active.map_or_else(|| meter.spend(1), |relaxed| relaxed.tighten(longest)),
                || annealer.explore(self.best.clone(), &mixture, steps),
            );
            tour.into_iter().for_each(|tour| self.offer(tour));
            relaxation.iter().for_each(|relaxed| self.raise(relaxed.bound.min(longest + 1)));
            tightened?;

            if let (Some(relaxed), Some(longest)) = (&mut relaxation, self.longest()) {
                let width = 1 + effort * zeal * (LEAST_WIDTH + relaxed.arcs() / ARCS_PER_WIDTH);
                self.accept(relaxed.search(width, longest)?);
            }
        }
        Ok(())
    }

    /// The longest tour that would beat the best route, or `None` once there is no such tour.
    fn longest(&self) -> Option<u32> {
        self.attempt.longest_better(self.job)
    }

    fn accept(&mut self, outcome: Outcome) {
        outcome.found.into_iter().for_each(|tour| self.offer(tour));
        self.raise(outcome.missed);
    }

    fn offer(&mut self, tour: Tour) {
        if tour.length < self.best.as_ref().map_or(FAR, |best| best.length) {
            if self.longest().is_some_and(|longest| tour.length <= longest) {
                self.attempt.offer(self.model.moves(self.job, &tour.order, self.flood));
            }
            self.best = Some(tour);
        }
    }

    /// Records that no tour shorter than `length` is left to find.
    fn raise(&mut self, length: u32) {
        self.attempt.raise(self.job.moves_at_least(length));
    }
}
