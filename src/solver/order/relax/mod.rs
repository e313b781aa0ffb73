//! Relax and refine: lower bounds for jobs with too many stops to try every state.
//!
//! The [graph] holds every route that could beat the best known, and some paths that cheat.
//! [Prices](prices) on the stops turn its cheapest path into a lower bound, which an [ascent]
//! raises. Each round
//! [prunes](prune) the arcs that the bound rules out, finds the [suspects] that paths cheat on
//! most, and [refines](refine) the graph so that they cannot, until bound and route meet.

mod ascent;
mod bundle;
mod cost;
mod graph;
mod prices;
mod prune;
mod refine;
mod suspects;

pub use self::prices::Mixture;
use self::{
    ascent::Ascent,
    cost::cost,
    graph::{Arc, Graph, Valuation},
    prune::prune,
    refine::{Hand, Refinement},
    suspects::Inquiry,
};
use super::{Beam, Crew, Legs, Model, Outcome, Set, moves_at_least};
use crate::solver::budget::{Meter, Spent};

const MOST_TRACKED_IN_A_ROUND: usize = 2;
/// A round tracks no further stop once it expects the graph to grow by this share.
const ENOUGH_GROWTH: f64 = 0.9;

pub struct Relaxation<'a, const W: usize> {
    model: &'a Model<'a, W>,
    crew: Crew,
    meter: &'a Meter<'a>,
    hands: Vec<Hand<'a, W>>,
    graph: Graph,
    valuation: Valuation,
    ascent: Ascent<'a, W>,
    /// No route that is still in the graph is shorter than this.
    pub bound: u32,
    pub mixture: Mixture,
    tracked: Set<W>,
    /// For each stop, the share by which tracking it would grow the graph.
    doubt: Vec<f64>,
    /// How many stops the next round may track. It falls as memory runs out.
    stride: usize,
    /// The length of route at which not even one more stop could be tracked.
    stuck_at: Option<u32>,
}

impl<'a, const W: usize> Relaxation<'a, W> {
    /// `None` if not even the first graph fits in memory.
    pub fn new(model: &'a Model<'a, W>, crew: Crew, meter: &'a Meter<'a>) -> Option<Self> {
        let memory = meter.budget.memory_bytes;
        if model.stops.pow(3) * size_of::<Arc>() > memory / 3 {
            return None;
        }
        let hand = |_| Hand::new(Legs::new(model.atlas, memory / 16 / crew.size()));
        let mut hands: Vec<_> = (0..crew.size()).map(hand).collect();
        let graph = Graph::complete(model, &mut hands[0].legs, meter).ok()?;
        let (ascent, mut valuation) = (Ascent::new(model, crew, meter), Valuation::default());
        ascent.value(&graph, &mut valuation).ok()?;
        Some(Self {
            model,
            crew,
            meter,
            hands,
            graph,
            bound: moves_at_least(valuation.cheapest()),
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
        self.graph.arcs()
    }

    /// Whether memory is too short to go on, unless a better route lets more be pruned.
    pub fn is_stuck(&self, longest: u32) -> bool {
        self.stuck_at == Some(longest)
    }

    /// One round. Routes longer than `longest` may be forgotten.
    pub fn tighten(&mut self, longest: u32) -> Result<(), Spent> {
        let (model, crew, meter) = (self.model, self.crew, self.meter);
        let track = self.choose_suspects(longest)?;
        let refinement = Refinement {
            model,
            old: self.valuation.of(&self.graph),
            limit: cost(longest) - self.valuation.tariff.deposit,
            track: &track,
            // Pruning makes a copy of it.
            room: self.spare_bytes().min(meter.budget.memory_bytes / 16 * 7),
        };
        let Some(refined) = refinement.run(&mut self.hands, crew, meter)? else {
            self.stride = track.len() / 2;
            self.stuck_at = (self.stride == 0).then_some(longest);
            return Ok(());
        };
        (self.graph, self.doubt, self.stride) =
            (refined.graph, refined.doubt, MOST_TRACKED_IN_A_ROUND);
        self.tracked |= track.into_iter().collect();
        self.ascent.value(&self.graph, &mut self.valuation)?;
        self.bound = moves_at_least(self.valuation.cheapest());
        if self.bound <= longest {
            let priced = self.valuation.of(&self.graph);
            (self.graph, self.valuation.values) = prune(priced, cost(longest), crew, meter)?;
            let mixture = self.ascent.climb(&self.graph, &mut self.valuation, longest.into());
            self.bound = moves_at_least(self.valuation.cheapest());
            self.mixture = mixture?;
        }
        Ok(())
    }

    /// Looks for a true route along the graph's arcs.
    pub fn search(&mut self, width: usize, longest: u32) -> Result<Outcome, Spent> {
        let width = width.min(self.spare_bytes() / Beam::bytes_per_state(self.model)).max(1);
        let beam = Beam { width, proof_only: false, longest };
        beam.run(self.model, &self.valuation.of(&self.graph), &mut self.hands[0].legs, self.meter)
    }

    fn choose_suspects(&mut self, longest: u32) -> Result<Vec<usize>, Spent> {
        let gap = f64::from(longest + 1) - f64::from(self.bound);
        let mut inquiry = Inquiry {
            model: self.model,
            legs: &mut self.hands[0].legs,
            tracked: self.tracked,
            gap,
        };
        let (mut chosen, mut growth) = (Vec::new(), 0.0);
        for stop in
            inquiry.suspects(&self.mixture, &self.doubt, self.meter)?.into_iter().take(self.stride)
        {
            if growth < ENOUGH_GROWTH {
                chosen.push(stop);
                growth += self.doubt[stop];
            }
        }
        Ok(chosen)
    }

    /// What is left beside the graph, what refining notes about its nodes, and the rows of legs.
    fn spare_bytes(&self) -> usize {
        let notes = self.graph.nodes() * 2 * size_of::<Set<W>>();
        (self.meter.budget.memory_bytes / 16 * 13).saturating_sub(self.graph.bytes() + notes)
    }
}
