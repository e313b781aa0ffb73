//! Routes from above and bounds from below, until they meet.

use super::{Beam, Blind, FAR, Legs, Model, OrderAnnealer, Outcome, Relaxation, Threads, Tour};
use crate::solver::{budget::Spent, map::Subproblem, portfolio::Portfolio};

/// The first annealing takes a step for this many pairs of stops.
const FIRST_STEPS_DIVISOR: usize = 8;
// Later, the work on routes grows with the diagram, so that it stays a share of the whole.
const ARCS_PER_STEP: usize = 1500;
const ARCS_PER_WIDTH: usize = 5000;
const LEAST_WIDTH: usize = 30;
const EFFORT_BEFORE_A_TRIAL: usize = 4;
const MOST_EFFORT: usize = 32;
/// About what a round costs for each arc of the diagram.
const TICKS_PER_ARC: usize = 24;
/// The least turn that the portfolio gets on a crowded subproblem, ahead of the first diagram.
const PROBE: usize = 1 << 20;
/// Its share is even only after rounds on this many arcs in all, so that quick proofs stay quick.
const HEAD_START: f64 = 4e6;
const FEWEST_STOPS_FOR_FRONTIER: usize = 50;
/// A subproblem is crowded from this many stops, or this many single-use doors.
const CROWDED_STOPS: usize = 128;
const CROWDED_DOORS: u32 = 16;
/// The portfolio's work as a share of the diagram's, and the gap at which they are even.
const LEAST_SHARE: f64 = 0.02;
const MOST_SHARE: f64 = 3.0;
const EVEN_GAP: f64 = 0.06;
/// Shorter turns would go mostly on setting the portfolio up.
const TURN: usize = 1 << 21;

pub struct Search<'a, 'b, const W: usize> {
    subproblem: &'a Subproblem<'a>,
    model: &'a Model<'a, W>,
    portfolio: &'a mut Portfolio<'b>,
    best: Option<Tour>,
    /// No tour that is left to find is shorter.
    bound: u32,
    /// How far past that bound the next trial goes.
    trial_step: u32,
    arcs_so_far: usize,
    /// The work that the portfolio is due.
    owed: usize,
}

impl<'a, 'b, const W: usize> Search<'a, 'b, W> {
    pub fn new(
        subproblem: &'a Subproblem,
        model: &'a Model<W>,
        portfolio: &'a mut Portfolio<'b>,
    ) -> Self {
        Self {
            subproblem,
            model,
            portfolio,
            best: None,
            bound: 0,
            trial_step: 0,
            arcs_so_far: 0,
            owed: 0,
        }
    }

    /// Tries every state, unless there are too many. Says whether that settled the subproblem.
    pub fn try_all(&mut self, legs: &mut Legs<W>) -> Result<bool, Spent> {
        let Some(longest) = self.longest() else { return Ok(true) };
        let beam =
            Beam { width: self.portfolio.context.method.widest_layer, proof_only: true, longest };
        let outcome = beam.run(self.model, &Blind, legs, self.portfolio.context.meter)?;
        self.accept(outcome);
        Ok(self.longest().is_none())
    }

    /// Gets a first route, and tries what may spare the subproblem a decision diagram. Says whether
    /// that settled it.
    pub fn prepare(&mut self) -> Result<bool, Spent> {
        let (model, first_arcs) = (self.model, self.model.stops.pow(3));
        self.portfolio.sweep()?;
        if self.is_crowded() {
            self.portfolio.precede(PROBE.max(first_arcs / 2))?;
        }
        // The frontier search ignores the order of keys and doors, so here it is tried only if no
        // key is optional.
        if model.atlas.locks.openers.is_within(model.required)
            && model.stops >= FEWEST_STOPS_FOR_FRONTIER
        {
            self.portfolio.try_frontier(TICKS_PER_ARC * first_arcs)?;
        }
        // The first round is dear for its size, because its prices start from a guess.
        self.share_round(2 * first_arcs)?;
        Ok(self.longest().is_none())
    }

    /// Whether annealing on the order is weak on this subproblem, and a proof is unlikely to be
    /// quick.
    fn is_crowded(&self) -> bool {
        self.model.stops >= CROWDED_STOPS
            || self.model.atlas.locks.single_use.len() >= CROWDED_DOORS
    }

    /// Gives the portfolio its share of a round on so many arcs: a sliver, or on a crowded
    /// subproblem more the farther the bound is from the route. It goes first, since a round can
    /// take seconds.
    fn share_round(&mut self, arcs: usize) -> Result<(), Spent> {
        self.arcs_so_far += arcs;
        let incumbent = &self.portfolio.incumbent;
        let gap = 1.0
            - f64::from(incumbent.solution().lower_bound) / f64::from(incumbent.moves_to_beat());
        let maturity = self.arcs_so_far as f64 / HEAD_START;
        let width = if self.is_crowded() { maturity.min(gap / EVEN_GAP) } else { 0.0 };
        let share = (width * width).clamp(LEAST_SHARE, MOST_SHARE);
        self.owed += (share * (TICKS_PER_ARC * arcs) as f64) as usize;
        while self.owed >= TURN && self.longest().is_some() {
            self.owed -= TURN;
            self.portfolio.improve(TURN)?;
        }
        Ok(())
    }

    /// Ends with a proof, or with an error when time or memory is spent.
    pub fn relax_and_refine(&mut self, legs: Legs<'a, W>, threads: Threads) -> Result<(), Spent> {
        let (model, meter) = (self.model, self.portfolio.context.meter);
        let is_on = usize::from(self.portfolio.context.method.improve_routes);
        let mut annealer = OrderAnnealer::new(model, legs, meter);
        let earlier = self.portfolio.precedents.last().map_or(&[][..], |(events, _)| events);
        let [best, earlier] = [self.incumbent_order(), model.order_of(self.subproblem, earlier)]
            .map(|order| annealer.repair(order));
        let steps = is_on * model.stops.pow(2) / FIRST_STEPS_DIVISOR;
        let (tour, mut relaxation) = threads.join(
            || annealer.anneal(best.min(earlier), steps),
            || Relaxation::new(model, threads, meter),
        );
        self.offer(tour);

        // Once the bounds are stuck, each round tries twice as hard for a route that frees them,
        // until a trial takes over.
        let mut effort = 1;
        while let Some(longest) = self.longest() {
            if let Some(relaxed) = &mut relaxation
                && (effort >= EFFORT_BEFORE_A_TRIAL || relaxed.is_exhausted())
                && let Some(length) = self.next_trial(relaxed, longest)
            {
                relaxed.begin_trial(length)?;
            }
            let arcs = relaxation.as_ref().map_or(model.stops.pow(3), Relaxation::arcs);
            let mixture = relaxation.as_ref().map_or(Vec::new(), |relaxed| relaxed.mixture.clone());
            let steps = is_on * effort * arcs / ARCS_PER_STEP;
            let active = relaxation.as_mut().filter(|relaxed| !relaxed.is_stuck(longest));
            effort = if active.is_some() { 1 } else { 2 * effort };
            if effort > MOST_EFFORT {
                return Err(Spent);
            }
            let (tightened, tour) = threads.join(
                || active.map_or_else(|| meter.spend(1), |relaxed| relaxed.tighten(longest)),
                || annealer.explore(self.best.clone(), &mixture, steps),
            );
            tour.into_iter().for_each(|tour| self.offer(tour));
            if let Some(relaxed) = &relaxation {
                self.raise(relaxed.bound().min(longest + 1));
            }
            tightened?;

            if let (Some(relaxed), Some(longest)) = (&mut relaxation, self.longest()) {
                let width = 1 + is_on * effort * (LEAST_WIDTH + relaxed.arcs() / ARCS_PER_WIDTH);
                self.accept(relaxed.search(width, longest)?);
            }
            let moves = self.portfolio.incumbent.moves_to_beat();
            self.share_round(relaxation.as_ref().map_or(arcs, Relaxation::arcs))?;
            if self.portfolio.incumbent.moves_to_beat() < moves {
                self.offer(annealer.repair(self.incumbent_order()));
            }
        }
        Ok(())
    }

    /// The length to try for, once a diagram has gone as far as it can. A trial that was settled is
    /// followed by a step as long again, and one that ran out of memory by half the way there.
    fn next_trial(&mut self, relaxation: &Relaxation<W>, longest: u32) -> Option<u32> {
        if relaxation.is_exhausted() {
            return Some(self.bound + self.trial_step);
        }
        let failed = relaxation.is_stuck(longest).then(|| relaxation.longest_held(longest))?;
        self.trial_step = (failed + 1 - self.bound) / 2;
        let length = self.bound + self.trial_step;
        // The portfolio's bound may be past that already.
        let known = self.portfolio.incumbent.solution().lower_bound;
        (self.trial_step > 0 && self.subproblem.moves_at_least(length) >= known).then_some(length)
    }

    /// The stops in the order in which the best route takes them.
    fn incumbent_order(&self) -> Vec<u8> {
        let Portfolio { incumbent, context, .. } = &*self.portfolio;
        let events = incumbent.plan().map(|plan| plan.events(context.floor.board, context.state));
        self.model.order_of(self.subproblem, &events.unwrap_or_default())
    }

    /// The longest tour that would beat the best route, or `None` once there is no such tour.
    fn longest(&self) -> Option<u32> {
        self.portfolio.incumbent.longest_better(self.subproblem)
    }

    fn accept(&mut self, outcome: Outcome) {
        outcome.found.into_iter().for_each(|tour| self.offer(tour));
        self.raise(outcome.missed);
    }

    fn offer(&mut self, tour: Tour) {
        if tour.length < self.best.as_ref().map_or(FAR, |best| best.length) {
            if self.longest().is_some_and(|longest| tour.length <= longest) {
                self.portfolio.incumbent.offer(self.model.moves(self.subproblem, &tour.order));
            }
            self.best = Some(tour);
        }
    }

    /// Records that no tour shorter than `length` is left to find.
    fn raise(&mut self, length: u32) {
        self.bound = self.bound.max(length);
        self.portfolio.incumbent.raise_subproblem(self.subproblem.moves_at_least(length));
    }
}
