//! Cutting the diagram down to the arcs that lie on a cheap enough path.

use super::{
    super::{FAR, Threads},
    cost::{Cost, TwoBest, cost},
    diagram::{Diagram, DiagramLayer, Priced, Values},
};
use crate::solver::budget::{Meter, Spent};

/// One thread's part of a layer, and the cheapest ways from it into each node of the next.
/// No two share a cache line.
#[derive(Clone, Default)]
#[repr(align(128))]
struct Part {
    layer: DiagramLayer,
    arrivals: Vec<TwoBest>,
}

/// The part of a diagram that paths of at most `limit`, deposit included, use, and the values of
/// its nodes.
pub fn prune(
    old: Priced,
    limit: Cost,
    threads: Threads,
    meter: &Meter,
) -> Result<(Diagram, Values), Spent> {
    let limit = limit - old.multipliers.deposit;
    let mut parts = vec![Part::default(); threads.size()];
    let (mut layers, mut values) = (Vec::new(), Values::new());
    let (mut alive, mut numbers) = (vec![(0, TwoBest::ROOT)], Vec::new());
    for (depth, layer) in old.diagram.layers.iter().enumerate() {
        let ahead = old.values.get(depth + 1).map_or(&[][..], |values| values);
        let ticks = layer.arcs.len() * alive.len() / layer.nodes.len().max(1);
        let busy = threads.deal(&mut parts, alive.len(), ticks, |part, range| {
            part.layer.clear();
            part.arrivals.clear();
            part.arrivals.resize(ahead.len(), TwoBest::NONE);
            for &(index, arrival) in &alive[range] {
                let node = &layer.nodes[index];
                let refunds = old.multipliers.from(node.stop);
                let budget = limit - arrival.best();
                for &arc in layer.arcs_of(node) {
                    let (cost, onward) = (arc.cost(refunds), ahead[arc.to as usize]);
                    // Most arcs fail this quicker test.
                    if cost + onward.best() > budget {
                        continue;
                    }
                    let so_far = arrival.avoiding(arc.stop()) + cost;
                    if so_far + onward.avoiding(node.stop) <= limit {
                        part.arrivals[arc.to as usize].offer(so_far, node.stop);
                        part.layer.arcs.push(arc);
                    }
                }
                let may_finish = arrival.best() + cost(node.finish) <= limit;
                part.layer.close_node(node.stop, if may_finish { node.finish } else { FAR });
            }
        });
        meter.spend(ticks + ahead.len())?;

        values.push(alive.iter().map(|&(index, _)| old.values[depth][index]).collect());
        alive.clear();
        numbers.clear();
        for index in 0..ahead.len() {
            let mut arrival = parts[0].arrivals[index];
            parts[1..busy].iter().for_each(|part| arrival.merge(part.arrivals[index]));
            numbers.push(alive.len() as u32);
            alive.extend(arrival.is_some().then_some((index, arrival)));
        }
        layers.push(join(parts[..busy].iter().map(|part| &part.layer), &numbers, threads));
    }
    Ok((Diagram { layers }, values))
}

/// Joins the parts of a layer, and gives the nodes that their arcs lead to their final numbers.
pub fn join<'a>(
    parts: impl Iterator<Item = &'a DiagramLayer> + Clone,
    numbers: &[u32],
    threads: Threads,
) -> DiagramLayer {
    let mut layer = DiagramLayer {
        nodes: Vec::with_capacity(parts.clone().map(|part| part.nodes.len()).sum()),
        arcs: Vec::with_capacity(parts.clone().map(|part| part.arcs.len()).sum()),
    };
    for part in parts {
        let offset = layer.arcs.len() as u32;
        layer.nodes.extend(part.nodes.iter().map(|node| node.shifted(offset)));
        threads.extend(&mut layer.arcs, &part.arcs, |arc| arc.leading_to(numbers[arc.to as usize]));
    }
    layer
}
