//! Par as a choice of order: a travelling-salesman problem whose distances depend on the keys held.
//!
//! The [network] of places and its [locks] give the [legs], and the [model] adds what must come
//! before what. The [search] first has the [beam] try every state. If there are too many, it
//! [anneals](anneal) for routes and [relaxes](relax) for bounds.

mod anneal;
mod beam;
mod legs;
mod locks;
mod model;
mod network;
mod relax;
mod search;
mod set;

use self::{
    anneal::OrderAnnealer,
    beam::{Beam, Blind, Heuristic, Lead, Outcome},
    legs::{Atlas, Legs},
    locks::Locks,
    model::{Model, Tour},
    network::{Link, Network},
    relax::{Mixture, Relaxation},
    search::Search,
    set::Set,
};
use super::{
    Method,
    budget::Spent,
    map::{FAR, Subproblem},
    portfolio::{Portfolio, SolveContext},
    threads::Threads,
};

/// Past this many places, linking them all would take longer than any search could use.
const MOST_PLACES: usize = 1024;

/// Bounds are counted in fractions of a move: this many make one.
const UNIT: i64 = 1 << 16;

/// With this many stops the model takes a while to make, so a route comes first.
const FEWEST_STOPS_FOR_A_SWEEP: usize = 80;

/// Threads would cost a subproblem with fewer stops more than they save.
const FEWEST_STOPS_FOR_THREADS: usize = 26;

fn moves_at_least(units: i64) -> u32 {
    (units.clamp(0, i64::from(FAR) * UNIT) as u64).div_ceil(UNIT as u64) as u32
}

/// Whether a subproblem has few enough places.
pub fn can_solve(subproblem: &Subproblem, method: Method) -> bool {
    let network = Network::places(subproblem);
    network.stops <= method.most_stops
        && network.cells.len() <= MOST_PLACES
        && locks::numbers_needed(subproblem, &network) < Set::<4>::CAPACITY
}

/// Finds the best order and proves it, unless the budget runs out.
pub fn solve(subproblem: &Subproblem, portfolio: &mut Portfolio) -> Result<(), Spent> {
    let network = Network::places(subproblem);
    if network.stops >= FEWEST_STOPS_FOR_A_SWEEP {
        portfolio.sweep()?;
        // Each single-use door makes a proof less likely.
        let doors = network.stops - subproblem.stops.len();
        portfolio.precede((1 + doors) * network.stops.pow(3) / 16)?;
    }
    if portfolio.incumbent.longest_better(subproblem).is_none() {
        return Ok(());
    }
    match locks::numbers_needed(subproblem, &network) {
        numbers if numbers <= Set::<1>::CAPACITY => solve_with::<1>(subproblem, network, portfolio),
        numbers if numbers > Set::<2>::CAPACITY => solve_with::<4>(subproblem, network, portfolio),
        _ => solve_with::<2>(subproblem, network, portfolio),
    }
}

fn solve_with<const W: usize>(
    subproblem: &Subproblem,
    mut network: Network,
    portfolio: &mut Portfolio,
) -> Result<(), Spent> {
    let SolveContext { meter, pool, .. } = portfolio.context;
    network.link(subproblem, meter)?;
    let letters = network.drop_idle_doors(subproblem, meter)?;
    let locks = Locks::<W>::new(subproblem, &network, letters);
    let atlas = Atlas::new(network, locks, meter)?;
    let mut legs = Legs::new(&atlas, meter.budget.memory_bytes / 16);
    let model = &Model::new(subproblem, &atlas, &mut legs, meter)?;
    let mut search = Search::new(subproblem, model, portfolio);
    if !search.try_all(&mut legs)? && !search.prepare()? {
        let is_large = model.stops >= FEWEST_STOPS_FOR_THREADS;
        pool.run(is_large, |threads| search.relax_and_refine(legs, threads))?;
    }
    Ok(())
}
