//! Routes from above and bounds from below, until they meet.

use super::{Annealer, Beam, Blind, Crew, FAR, Legs, Model, Outcome, Relaxation, Tour};
use crate::solver::{
    attempt::Attempt,
    budget::Spent,
    map::{Flood, Job},
};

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

    pub fn relax_and_refine(&mut self, legs: Legs<'a, W>, crew: Crew) -> Result<(), Spent> {
        let (model, meter) = (self.model, self.attempt.meter);
        let mut annealer = Annealer::new(model, legs);
        let effort = usize::from(self.attempt.method.improve_routes);
        let [best, earlier] = self
            .attempt
            .likely_orders()
            .map(|cells| annealer.repair(model.order_of(self.job, &cells)));
        let guess = best.min(earlier);
        let steps = effort * 5 * model.stops;
        let (tour, relaxation) = crew
            .join(|| annealer.anneal(guess, steps, meter), || Relaxation::new(model, crew, meter));
        self.offer(tour);
        let mut relaxation = relaxation?;

        let (mut width, mut steps) = (0, 0);
        while let Some(longest) = self.longest() {
            let starts =
                relaxation.as_ref().map_or(Vec::new(), |relaxation| relaxation.mixture.clone());
            let best = self.best.clone();
            let routes = || {
                let heaviest = starts.iter().filter(|_| steps > 0).take(8);
                let repaired = heaviest
                    .map(|(_, path)| annealer.repair(path.iter().map(|&(stop, _)| stop)))
                    .min();
                let starts = repaired.into_iter().chain(best).filter(|tour| tour.length < FAR);
                starts.map(|tour| annealer.anneal(tour, effort * steps / 2, meter)).min()
            };
            let bounds = || match &mut relaxation {
                Some(relaxation) if !relaxation.is_stuck() => relaxation.tighten(longest),
                _ => meter.spend(model.stops),
            };
            let (tightened, tour) = crew.join(bounds, routes);
            tour.into_iter().for_each(|tour| self.offer(tour));
            tightened?;

            let Some(relaxation) = &mut relaxation else {
                steps = (2 * steps + 100).min(1 << 20);
                continue;
            };
            self.raise(relaxation.bound().min(longest + 1));
            (width, steps) = if relaxation.is_stuck() {
                (2 * width.min(1 << 24), 2 * steps.min(1 << 20) + 100)
            } else {
                (effort * 30 + 1 + relaxation.arcs() / 5000, relaxation.arcs() / 2000)
            };
            if let Some(longest) = self.longest() {
                self.accept(relaxation.search(width, longest)?);
            }
        }
        Ok(())
    }

    /// The longest tour that would beat the best route, or `None` once there is no such tour.
    fn longest(&self) -> Option<u32> {
        let Some(moves) = self.attempt.moves_to_beat() else { return Some(FAR - 1) };
        let moves = self.job.round_down(moves.checked_sub(1)?)?;
        let length = (moves + self.model.atlas.network.leaving).checked_sub(self.job.side_trips);
        length.filter(|_| moves >= self.attempt.job_bound())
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
        let moves = (length + self.job.side_trips).saturating_sub(self.model.atlas.network.leaving);
        self.attempt.raise(self.job.round_up(moves));
    }
}
