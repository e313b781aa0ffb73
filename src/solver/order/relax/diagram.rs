//! The relaxed decision diagram, and the cheapest paths through it.
//!
//! A node in layer *n* stands for some of the ways to make *n* stops and end at a given one. Every
//! route that could beat the best known is a path from the root, but not every path is a route:
//! it may repeat a stop, skip one, or use a key that it never took. The one cheat that is ruled
//! out everywhere is to go straight back to the stop just left, for which each node keeps its two
//! best ways on.

use super::{
    super::{FAR, Heuristic, Lead, Legs, Model, Set, Threads},
    cost::{Cost, NEVER, TwoBest, cost},
    multipliers::{Multipliers, Refunds},
    path::Path,
};
use crate::solver::budget::{Meter, Spent};

#[derive(Clone, Copy)]
pub struct Node {
    pub stop: u8,
    /// The length of the last leg, or [`FAR`] if no route ends here.
    pub finish: u32,
    /// Its arcs within those of its layer.
    first: u32,
    end: u32,
}

impl Node {
    pub fn shifted(self, arcs: u32) -> Self {
        Self { first: self.first + arcs, end: self.end + arcs, ..self }
    }
}

#[derive(Clone, Copy)]
pub struct Arc {
    /// A node of the next layer.
    pub to: u32,
    /// The length, above a low byte that names the stop.
    leg: u32,
}

impl Arc {
    #[inline]
    pub fn new(to: u32, stop: u8, length: u32) -> Self {
        Self { to, leg: length << 8 | u32::from(stop) }
    }

    #[inline]
    pub fn leading_to(self, to: u32) -> Self {
        Self { to, ..self }
    }

    #[inline]
    pub fn stop(self) -> u8 {
        self.leg as u8
    }

    #[inline]
    pub fn length(self) -> u32 {
        self.leg >> 8
    }

    #[inline]
    pub fn cost(self, refunds: Refunds) -> Cost {
        cost(self.length()) - refunds.to(self.stop())
    }
}

#[derive(Clone, Default)]
pub struct DiagramLayer {
    pub nodes: Vec<Node>,
    pub arcs: Vec<Arc>,
}

impl DiagramLayer {
    #[inline]
    pub fn arcs_of(&self, node: &Node) -> &[Arc] {
        &self.arcs[node.first as usize..node.end as usize]
    }

    /// Adds a node whose arcs are those pushed since the last node.
    #[inline]
    pub fn close_node(&mut self, stop: u8, finish: u32) {
        let first = self.nodes.last().map_or(0, |node| node.end);
        self.nodes.push(Node { stop, finish, first, end: self.arcs.len() as u32 });
    }

    /// The memory that it takes, with two sets of values.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.arcs[..])
            + self.nodes.len() * (size_of::<Node>() + 2 * size_of::<TwoBest>())
    }

    pub fn clear(&mut self) {
        self.nodes.clear();
        self.arcs.clear();
    }
}

/// For each node, the cheapest ways on to the finish.
pub type Values = Vec<Vec<TwoBest>>;

pub struct Diagram {
    /// The first holds the root alone, and the last is empty.
    pub layers: Vec<DiagramLayer>,
}

impl Diagram {
    /// One node for each stop in each layer, with every leg as short as it can ever be.
    pub fn complete<const W: usize>(
        model: &Model<W>,
        legs: &mut Legs<W>,
        meter: &Meter,
    ) -> Result<Self, Spent> {
        let most = model.all.len() as usize;
        let fits = |stop: usize, depth: usize| {
            let later = (model.after[stop] & model.required).len() as usize;
            (model.before[stop].len() as usize) < depth
                && depth + later <= most
                && model.all.has(stop)
        };
        let mut layers = vec![DiagramLayer::default(); most + 2];
        for (depth, layer) in layers.iter_mut().enumerate().take(most + 1) {
            for from in if depth == 0 { model.start()..model.finish() } else { 0..model.stops } {
                let mut finish = FAR;
                if depth == 0 || fits(from, depth) {
                    let hops = model.hops(from).iter().enumerate();
                    let hops = hops.filter(|&(to, hop)| hop.length < FAR && fits(to, depth + 1));
                    layer
                        .arcs
                        .extend(hops.map(|(to, hop)| Arc::new(to as u32, to as u8, hop.length)));
                    if depth >= model.required.len() as usize
                        && !model.after[from].meets(model.required)
                    {
                        finish = legs.leg(
                            from,
                            model.finish(),
                            model.open(model.all - model.after[from]),
                        );
                    }
                }
                layer.close_node(from as u8, finish);
            }
            meter.spend(layer.arcs.len())?;
        }
        Ok(Self { layers })
    }

    pub fn arcs(&self) -> usize {
        self.layers.iter().map(|layer| layer.arcs.len()).sum()
    }

    pub fn bytes(&self) -> usize {
        self.layers.iter().map(DiagramLayer::bytes).sum()
    }

    pub fn nodes(&self) -> usize {
        self.layers.iter().map(|layer| layer.nodes.len()).sum()
    }

    /// Works out the values under the valuation's multipliers.
    pub fn evaluate(
        &self,
        valuation: &mut Valuation,
        threads: Threads,
        meter: &Meter,
    ) -> Result<(), Spent> {
        let Valuation { multipliers, values } = valuation;
        values.resize(self.layers.len(), Vec::new());
        for (depth, layer) in self.layers.iter().enumerate().rev().skip(1) {
            let [here, next] = values.get_disjoint_mut([depth, depth + 1]).expect("two layers");
            here.resize(layer.nodes.len(), TwoBest::NONE);
            let next = &next[..];
            threads.fill(here, layer.arcs.len() / 2, |first, part| {
                for (value, node) in part.iter_mut().zip(&layer.nodes[first..]) {
                    let finish = if node.finish < FAR { cost(node.finish) } else { NEVER };
                    let refunds = multipliers.from(node.stop);
                    let ways = layer.arcs_of(node).iter().map(|arc| {
                        (arc.cost(refunds) + next[arc.to as usize].avoiding(node.stop), arc.stop())
                    });
                    *value = TwoBest::among(finish, ways);
                }
            });
            meter.spend(layer.arcs.len() / 2 + layer.nodes.len())?;
        }
        Ok(())
    }
}

/// A diagram's values under some multipliers.
#[derive(Default)]
pub struct Valuation {
    pub multipliers: Multipliers,
    pub values: Values,
}

impl Valuation {
    /// The cost of the cheapest path, deposit included.
    pub fn cheapest(&self) -> Cost {
        self.values[0][0].best() + self.multipliers.deposit
    }

    pub fn of<'a>(&'a self, diagram: &'a Diagram) -> Priced<'a> {
        Priced { diagram, values: &self.values, multipliers: &self.multipliers }
    }
}

/// A diagram with its valuation, which can guide the beam.
#[derive(Clone, Copy)]
pub struct Priced<'a> {
    pub diagram: &'a Diagram,
    pub values: &'a Values,
    pub multipliers: &'a Multipliers,
}

impl Priced<'_> {
    pub fn cheapest_path(&self, finish: u8) -> Path {
        let layers = &self.diagram.layers;
        let (mut path, mut node, mut previous) = (Path::new(), &layers[0].nodes[0], finish);
        for (depth, layer) in layers.iter().enumerate() {
            let (refunds, values) = (self.multipliers.from(node.stop), &self.values[depth + 1]);
            let arcs = layer.arcs_of(node).iter().filter(|arc| arc.stop() != previous);
            let costs = arcs
                .map(|arc| (arc.cost(refunds) + values[arc.to as usize].avoiding(node.stop), arc));
            match costs.min_by_key(|&(cost, _)| cost) {
                Some((onward, arc)) if node.finish >= FAR || onward < cost(node.finish) => {
                    path.push((arc.stop(), arc.length()));
                    previous = node.stop;
                    node = &layers[depth + 1].nodes[arc.to as usize];
                }
                _ => break,
            }
        }
        path.push((finish, node.finish));
        path
    }
}

impl<const W: usize> Heuristic<W> for Priced<'_> {
    fn deposit(&self) -> Cost {
        self.multipliers.deposit
    }

    #[inline]
    fn next(&self, depth: usize, node: u32, choices: Set<W>, mut offer: impl FnMut(Lead)) {
        let (layer, values) = (&self.diagram.layers[depth], &self.values[depth + 1]);
        let node = &layer.nodes[node as usize];
        let refunds = self.multipliers.from(node.stop);
        for arc in layer.arcs_of(node).iter().filter(|arc| choices.has(arc.stop().into())) {
            let rest = values[arc.to as usize].avoiding(node.stop);
            offer(Lead {
                stop: arc.stop().into(),
                node: arc.to,
                refund: refunds.to(arc.stop()),
                rest,
            });
        }
    }
}
