//! Relax and refine: lower bounds for subproblems with too many stops to try every state.
//!
//! A relaxed decision [diagram] holds every route that could beat the best known, and some paths
//! that cheat. [Lagrangian multipliers](multipliers), or *prices* on the stops, turn its cheapest
//! path into a lower bound, which an [ascent] raises. Each round [prunes](prune) the arcs that the
//! bound rules out, finds the [suspects] that paths cheat on most, and [refines](refine) the
//! diagram so that they cannot, until bound and route meet.
//!
//! If memory runs out first, it can begin again with a *trial*: a diagram for only the routes well
//! short of the best known. More of that is pruned, and if none is left the bound has passed them.

mod ascent;
mod bundle;
mod cost;
mod diagram;
mod multipliers;
mod path;
mod prune;
mod refine;
mod suspects;

pub use self::path::Mixture;
use self::{
    ascent::Ascent,
    cost::cost,
    diagram::{Arc, Diagram, Valuation},
    prune::prune,
    refine::{Refinement, Worker},
    suspects::Blame,
};
use super::{Beam, FAR, Legs, Model, Outcome, Set, Threads, moves_at_least};
use crate::solver::budget::{Meter, Spent};

const MOST_TRACKED_IN_A_ROUND: usize = 2;
/// A round tracks no further stop once it expects the diagram to grow by this share.
const ENOUGH_GROWTH: f64 = 0.9;

pub struct Relaxation<'a, const W: usize> {
    model: &'a Model<'a, W>,
    threads: Threads,
    meter: &'a Meter<'a>,
    workers: Vec<Worker<'a, W>>,
    diagram: Diagram,
    valuation: Valuation,
    ascent: Ascent<'a, W>,
    /// No route that is still in the diagram is shorter than this.
    bound: u32,
    /// The diagram is only for routes up to this length.
    trial: u32,
    pub mixture: Mixture,
    tracked: Set<W>,
    /// For each stop, the share by which tracking it would grow the diagram.
    doubt: Vec<f64>,
    /// How many stops the next round may track. It falls as memory runs out.
    stride: usize,
    /// The length of route at which not even one more stop could be tracked.
    stuck_at: Option<u32>,
}

impl<'a, const W: usize> Relaxation<'a, W> {
    /// `None` if not even the first diagram fits in memory.
    pub fn new(model: &'a Model<'a, W>, threads: Threads, meter: &'a Meter<'a>) -> Option<Self> {
        let memory = meter.budget.memory_bytes;
        if model.stops.pow(3) * size_of::<Arc>() > memory / 3 {
            return None;
        }
        let worker = |_| Worker::new(Legs::new(model.atlas, memory / 16 / threads.size()));
        let mut workers: Vec<_> = (0..threads.size()).map(worker).collect();
        let diagram = Diagram::complete(model, &mut workers[0].legs, meter).ok()?;
        let (ascent, mut valuation) = (Ascent::new(model, threads, meter), Valuation::default());
        ascent.value(&diagram, &mut valuation).ok()?;
        Some(Self {
            model,
            threads,
            meter,
            workers,
            diagram,
            bound: moves_at_least(valuation.cheapest()),
            trial: FAR,
            valuation,
            ascent,
            mixture: Mixture::new(),
            tracked: Set::EMPTY,
            doubt: vec![0.0; model.stops],
            stride: 0,
            stuck_at: None,
        })
    }

    pub fn arcs(&self) -> usize {
        self.diagram.arcs()
    }

    /// Every route that could beat the best known is at least this long.
    pub fn bound(&self) -> u32 {
        self.bound.min(self.trial + 1)
    }

    /// The longest route that it has to hold, if none past `longest` is of interest.
    pub fn longest_held(&self, longest: u32) -> u32 {
        longest.min(self.trial)
    }

    /// Whether memory is too short to go on, unless a better route lets more be pruned.
    pub fn is_stuck(&self, longest: u32) -> bool {
        self.stuck_at == Some(self.longest_held(longest))
    }

    /// Whether the bound has passed every route of the trial.
    pub fn is_exhausted(&self) -> bool {
        self.bound > self.trial
    }

    /// Begins again with the prices so far, for the routes up to this length.
    pub fn begin_trial(&mut self, length: u32) -> Result<(), Spent> {
        self.diagram.layers.clear();
        self.diagram = Diagram::complete(self.model, &mut self.workers[0].legs, self.meter)?;
        self.valuation = Valuation::default();
        self.ascent.value(&self.diagram, &mut self.valuation)?;
        (self.bound, self.trial) = (moves_at_least(self.valuation.cheapest()), length);
        (self.tracked, self.stride, self.stuck_at) = (Set::EMPTY, 0, None);
        Ok(())
    }

    /// One round. Routes longer than `longest` may be forgotten.
    pub fn tighten(&mut self, longest: u32) -> Result<(), Spent> {
        let (model, threads, meter) = (self.model, self.threads, self.meter);
        let longest = self.longest_held(longest);
        let track = self.choose_suspects(longest)?;
        let mut bit_of = [0; 256];
        (0..).zip(&track).for_each(|(bit, &stop)| bit_of[stop] = 1 << bit);
        let refinement = Refinement {
            model,
            old: self.valuation.of(&self.diagram),
            limit: cost(longest) - self.valuation.multipliers.deposit,
            bits: track.len(),
            bit_of,
            room: self.room(),
        };
        let Some(refined) = refinement.run(&mut self.workers, threads, meter)? else {
            self.stride = track.len() / 2;
            self.stuck_at = (self.stride == 0).then_some(longest);
            return Ok(());
        };
        (self.diagram, self.doubt, self.stride) =
            (refined.diagram, refined.doubt, MOST_TRACKED_IN_A_ROUND);
        self.tracked |= track.into_iter().collect();
        self.ascent.value(&self.diagram, &mut self.valuation)?;
        self.bound = moves_at_least(self.valuation.cheapest());
        if self.bound <= longest {
            let priced = self.valuation.of(&self.diagram);
            (self.diagram, self.valuation.values) = prune(priced, cost(longest), threads, meter)?;
            let mixture = self.ascent.climb(&self.diagram, &mut self.valuation, longest.into());
            self.bound = moves_at_least(self.valuation.cheapest());
            self.mixture = mixture?;
        }
        Ok(())
    }

    /// Looks for a true route along the diagram's arcs.
    pub fn search(&mut self, width: usize, longest: u32) -> Result<Outcome, Spent> {
        let width = width.min(self.spare_bytes() / Beam::bytes_per_state(self.model)).max(1);
        let beam = Beam { width, proof_only: false, longest: self.longest_held(longest) };
        let priced = self.valuation.of(&self.diagram);
        let outcome = beam.run(self.model, &priced, &mut self.workers[0].legs, self.meter)?;
        if outcome.missed > self.trial {
            self.bound = outcome.missed;
        }
        Ok(outcome)
    }

    fn choose_suspects(&mut self, longest: u32) -> Result<Vec<usize>, Spent> {
        let gap = f64::from(longest + 1) - f64::from(self.bound);
        let mut blame = Blame {
            model: self.model,
            legs: &mut self.workers[0].legs,
            tracked: self.tracked,
            gap,
        };
        let suspects = blame.suspects(&self.mixture, &self.doubt, self.meter)?;
        let (mut chosen, mut growth) = (Vec::new(), 0.0);
        for stop in suspects.into_iter().take(self.stride) {
            if growth < ENOUGH_GROWTH {
                chosen.push(stop);
                growth += self.doubt[stop];
            }
        }
        Ok(chosen)
    }

    /// The most that a refined diagram may take. Pruning makes a copy of it.
    fn room(&self) -> usize {
        self.spare_bytes().min(self.meter.budget.memory_bytes / 16 * 7)
    }

    /// What is left beside the diagram, what refining notes about its nodes, and the rows of legs.
    fn spare_bytes(&self) -> usize {
        let notes = self.diagram.nodes() * 2 * size_of::<Set<W>>();
        (self.meter.budget.memory_bytes / 16 * 13).saturating_sub(self.diagram.bytes() + notes)
    }
}
