//! Relax and refine: lower bounds for jobs with too many stops to try every state.
//!
//! The [graph] holds every route that could beat the best known, and some paths that cheat.
//! [Prices](prices) on the stops turn its cheapest path into a lower bound. Each round
//! [prunes](prune) the arcs that the bound rules out, finds the [suspects] that paths cheat on
//! most, and [refines](refine) the graph so that they cannot, until bound and route meet.

mod graph;
mod prices;
mod prune;
mod refine;
mod suspects;

pub use self::prices::Mixture;
use self::{
    graph::{Arc, Cost, Graph, Priced, Values, cost},
    prices::Prices,
    prune::prune,
    refine::{Hand, Refinement},
    suspects::Inquiry,
};
use super::{Beam, Crew, Legs, Model, Outcome, Set, moves_at_least};
use crate::solver::budget::{Meter, Spent};

pub struct Relaxation<'a, const W: usize> {
    model: &'a Model<'a, W>,
    crew: Crew,
    meter: &'a Meter<'a>,
    hands: Vec<Hand<'a, W>>,
    graph: Graph,
    prices: Prices,
    /// The prices as costs, and the graph's values under them.
    costs: Vec<Cost>,
    values: Values,
    tracked: Set<W>,
    doubt: Vec<f64>,
    pub mixture: Mixture,
    /// How many stops to track in a round. It falls as memory runs out.
    stride: usize,
}

impl<'a, const W: usize> Relaxation<'a, W> {
    /// `None` if not even the first graph fits in memory.
    pub fn new(
        model: &'a Model<'a, W>,
        crew: Crew,
        meter: &'a Meter<'a>,
    ) -> Result<Option<Self>, Spent> {
        let memory = meter.budget.memory_bytes;
        if model.stops.pow(3) * size_of::<Arc>() > memory / 3 {
            return Ok(None);
        }
        let hand = |_| Hand::new(Legs::new(model.atlas, memory / 16 / crew.size()));
        let mut hands: Vec<_> = (0..crew.size()).map(hand).collect();
        let (graph, prices) = (Graph::complete(model, &mut hands[0].legs), Prices::new(model));
        let (costs, mut values) = (prices.costs(), Values::new());
        graph.evaluate(&costs, &mut values, crew, meter)?;
        let (tracked, doubt, mixture) = (Set::EMPTY, Vec::new(), Mixture::new());
        Ok(Some(Self {
            model,
            crew,
            meter,
            hands,
            graph,
            prices,
            costs,
            values,
            tracked,
            doubt,
            mixture,
            stride: 2,
        }))
    }

    pub fn arcs(&self) -> usize {
        self.graph.arcs()
    }

    /// No route that is still in the graph is shorter than this.
    pub fn bound(&self) -> u32 {
        moves_at_least(self.cheapest() + self.costs.iter().sum::<Cost>())
    }

    /// Whether memory is too short to refine any further.
    pub fn is_stuck(&self) -> bool {
        self.stride == 0
    }

    fn cheapest(&self) -> Cost {
        self.values[0][0].best()
    }

    fn priced(&self) -> Priced<'_> {
        Priced { graph: &self.graph, values: &self.values, prices: &self.costs }
    }

    fn limit(&self, longest: u32) -> Cost {
        cost(longest) - self.costs.iter().sum::<Cost>()
    }

    fn spare_bytes(&self) -> usize {
        let later = self.graph.nodes() * 2 * size_of::<Set<W>>();
        (self.meter.budget.memory_bytes / 4 * 3).saturating_sub(self.graph.bytes() + later)
    }

    /// One round. Routes longer than `longest` may be forgotten.
    pub fn tighten(&mut self, longest: u32) -> Result<(), Spent> {
        let (model, crew, meter) = (self.model, self.crew, self.meter);
        let gap = f64::from(longest + 1) - f64::from(self.bound());
        let mut track = Vec::new();
        if !self.mixture.is_empty() {
            let mut inquiry =
                Inquiry { model, legs: &mut self.hands[0].legs, tracked: self.tracked, gap };
            track = inquiry.suspects(&self.mixture, &self.doubt);
            let mut room = 9.0;
            track = track
                .into_iter()
                .take(self.stride)
                .take_while(|&stop| {
                    let ok = room > 0.0;
                    room -= self.doubt[stop];
                    ok
                })
                .collect();
        }
        let (limit, room) =
            (self.limit(longest), self.spare_bytes().min(meter.budget.memory_bytes / 8 * 3));
        let old = &Priced { graph: &self.graph, values: &self.values, prices: &self.costs };
        let refinement = Refinement { model, old, limit, track: &track, room };
        let Some(refined) = refinement.run(&mut self.hands, crew, meter)? else {
            self.stride = track.len() / 2;
            return Ok(());
        };
        (self.graph, self.doubt) = (refined.graph, refined.doubt);
        self.tracked |= track.into_iter().collect();
        if self.graph.evaluate(&self.costs, &mut self.values, crew, meter)? > limit {
            return Ok(());
        }
        (self.graph, self.values) = prune(&self.priced(), limit, crew, meter)?;

        self.mixture =
            self.prices.improve(&self.graph, model.finish() as u8, longest.into(), crew, meter)?;
        self.costs = self.prices.costs();
        self.graph.evaluate(&self.costs, &mut self.values, crew, meter)?;

        Ok(())
    }

    /// Looks for a true route along the graph's arcs.
    pub fn search(&mut self, width: usize, longest: u32) -> Result<Outcome, Spent> {
        let width = width.min(self.spare_bytes() / Beam::bytes_per_state(self.model)).max(1);
        let guide = Priced { graph: &self.graph, values: &self.values, prices: &self.costs };
        let beam = Beam { width, proof_only: false, longest };
        beam.run(self.model, &guide, &mut self.hands[0].legs, self.meter)
    }
}
