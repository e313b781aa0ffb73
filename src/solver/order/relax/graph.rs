//! The relaxed graph, and the cheapest paths through it.
//!
//! A node in layer *n* stands for some of the ways to make *n* stops and end at a given one. Every
//! route that could beat the best known is a path from the root, but not every path is a route:
//! it may repeat a stop, skip one, or use a key that it never took. The one cheat that is ruled
//! out everywhere is to go straight back to the stop just left, for which each node keeps its two
//! best ways on.

use super::super::{Crew, FAR, Guide, Legs, Model, Set, UNIT};
use crate::solver::budget::{Meter, Spent};

/// A length less the prices of the stops on it, in [`UNIT`]s. Its low byte is free to hold a stop.
pub type Cost = i64;

pub const NEVER: Cost = 1 << 56;
const STOP: Cost = 0xff;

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
    pub fn cost(self) -> Cost {
        cost(self.length())
    }
}

#[inline]
pub fn cost(length: u32) -> Cost {
    Cost::from(length) * UNIT
}

/// The cheapest way to or from a node, and the cheapest by way of another neighbouring stop.
#[derive(Clone, Copy)]
pub struct TwoBest {
    /// With the neighbouring stop in its low byte.
    first: Cost,
    second: Cost,
}

impl TwoBest {
    pub const NONE: Self = Self { first: NEVER | STOP, second: NEVER };
    pub const ROOT: Self = Self { first: STOP, second: NEVER };

    #[inline]
    pub fn is_some(self) -> bool {
        self.first < NEVER / 2
    }

    #[inline]
    pub fn best(self) -> Cost {
        self.first & !STOP
    }

    #[inline]
    pub fn avoiding(self, stop: u8) -> Cost {
        std::hint::select_unpredictable(self.first as u8 == stop, self.second, self.best())
    }

    #[inline]
    pub fn offer(&mut self, cost: Cost, stop: u8) {
        let way = cost | Cost::from(stop);
        let second = self.second.min(self.first.max(way) & !STOP);
        self.second =
            std::hint::select_unpredictable(self.first as u8 == stop, self.second, second);
        self.first = self.first.min(way);
    }

    pub fn merge(&mut self, other: Self) {
        self.offer(other.best(), other.first as u8);
        self.second = self.second.min(other.second);
    }
}

#[derive(Clone, Default)]
pub struct Layer {
    pub nodes: Vec<Node>,
    pub arcs: Vec<Arc>,
}

impl Layer {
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

/// The stops of a path with the legs that lead to them, the finish included.
pub type Path = Vec<(u8, u32)>;

/// For each node, the cheapest ways on to the finish, less the price of its own stop.
pub type Values = Vec<Vec<TwoBest>>;

pub struct Graph {
    /// The first holds the root alone, and the last is empty.
    pub layers: Vec<Layer>,
}

impl Graph {
    /// One node for each stop in each layer, with every leg as short as it can ever be.
    pub fn complete<const W: usize>(model: &Model<W>, legs: &mut Legs<W>) -> Self {
        let fits = |stop: usize, depth: usize| {
            let later = (model.after[stop] & model.required).len() as usize;
            (model.before[stop].len() as usize) < depth && depth + later <= model.stops
        };
        let mut layers = vec![Layer::default(); model.stops + 2];
        for (depth, layer) in layers.iter_mut().enumerate().take(model.stops + 1) {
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
        }
        Self { layers }
    }

    pub fn arcs(&self) -> usize {
        self.layers.iter().map(|layer| layer.arcs.len()).sum()
    }

    pub fn bytes(&self) -> usize {
        self.layers.iter().map(Layer::bytes).sum()
    }

    pub fn nodes(&self) -> usize {
        self.layers.iter().map(|layer| layer.nodes.len()).sum()
    }

    /// Works out the values under some prices, and returns the cost of the cheapest path.
    pub fn evaluate(
        &self,
        prices: &[Cost],
        values: &mut Values,
        crew: Crew,
        meter: &Meter,
    ) -> Result<Cost, Spent> {
        values.resize(self.layers.len(), Vec::new());
        for (depth, layer) in self.layers.iter().enumerate().rev().skip(1) {
            let [here, next] = values.get_disjoint_mut([depth, depth + 1]).expect("two layers");
            here.resize(layer.nodes.len(), TwoBest::NONE);
            let next = &next[..];
            crew.fill(here, layer.arcs.len() / 2, |first, part| {
                for (value, node) in part.iter_mut().zip(&layer.nodes[first..]) {
                    let mut first =
                        if node.finish < FAR { cost(node.finish) | STOP } else { NEVER };
                    let mut second = NEVER;
                    // The arcs of a node all lead to different stops.
                    for arc in layer.arcs_of(node) {
                        let way = next[arc.to as usize].avoiding(node.stop)
                            + (arc.cost() | Cost::from(arc.stop()));
                        second = second.min(first.max(way));
                        first = first.min(way);
                    }
                    let price = prices[usize::from(node.stop)];
                    *value = TwoBest { first: first - price, second: (second & !STOP) - price };
                }
            });
            meter.spend(layer.arcs.len() / 2 + layer.nodes.len())?;
        }
        Ok(values[0][0].best())
    }

    /// The cheapest path, given the values under the same prices.
    pub fn cheapest_path(&self, values: &Values, finish: u8) -> Path {
        let (mut path, mut node, mut previous) = (Path::new(), &self.layers[0].nodes[0], finish);
        for (depth, layer) in self.layers.iter().enumerate() {
            let onward = layer.arcs_of(node).iter().filter(|arc| arc.stop() != previous);
            let costs = onward.map(|arc| {
                (arc.cost() + values[depth + 1][arc.to as usize].avoiding(node.stop), arc)
            });
            match costs.min_by_key(|&(cost, _)| cost) {
                Some((onward, arc)) if node.finish >= FAR || onward < cost(node.finish) => {
                    path.push((arc.stop(), arc.length()));
                    previous = node.stop;
                    node = &self.layers[depth + 1].nodes[arc.to as usize];
                }
                _ => break,
            }
        }
        path.push((finish, node.finish));
        path
    }
}

/// A graph with its values, as a guide for the beam.
pub struct Priced<'a> {
    pub graph: &'a Graph,
    pub values: &'a Values,
    pub prices: &'a [Cost],
}

impl<const W: usize> Guide<W> for Priced<'_> {
    fn all_prices(&self) -> Cost {
        self.prices.iter().sum()
    }

    fn price(&self, stop: usize) -> Cost {
        self.prices[stop]
    }

    #[inline]
    fn next(
        &self,
        depth: usize,
        node: u32,
        choices: Set<W>,
        mut offer: impl FnMut(usize, u32, Cost),
    ) {
        let (layer, values) = (&self.graph.layers[depth], &self.values[depth + 1]);
        let node = &layer.nodes[node as usize];
        for arc in layer.arcs_of(node).iter().filter(|arc| choices.has(arc.stop().into())) {
            offer(arc.stop().into(), arc.to, values[arc.to as usize].avoiding(node.stop));
        }
    }
}
