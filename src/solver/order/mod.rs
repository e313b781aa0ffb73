//! Par as a choice of order: a travelling-salesman problem whose distances depend on the keys held.

mod beam;
mod legs;
mod locks;
mod model;
mod network;
mod set;

use beam::{Beam, Blind};
use legs::{Atlas, Legs};
use locks::Locks;
use model::Model;
use network::{FAR, Link, Network};
use set::Set;

use super::{
    attempt::Attempt,
    budget::Spent,
    map::{Flood, Job},
};

/// Past this many places, linking them all would take longer than any search could use.
const MOST_PLACES: usize = 1024;

/// Solves a job, unless it has too many places. Says whether it took the job on.
pub fn solve(job: &Job, flood: &mut Flood, attempt: &mut Attempt) -> Result<bool, Spent> {
    let network = Network::places(job);
    match locks::numbers_needed(job, &network) {
        _ if network.cells.len() > MOST_PLACES => return Ok(false),
        numbers if numbers <= Set::<1>::CAPACITY => solve_with::<1>(job, network, flood, attempt)?,
        numbers if numbers <= Set::<2>::CAPACITY => solve_with::<2>(job, network, flood, attempt)?,
        numbers if numbers <= Set::<4>::CAPACITY => solve_with::<4>(job, network, flood, attempt)?,
        _ => return Ok(false),
    }
    Ok(true)
}

fn solve_with<const W: usize>(
    job: &Job,
    mut network: Network,
    flood: &mut Flood,
    attempt: &mut Attempt,
) -> Result<(), Spent> {
    let meter = attempt.meter;
    network.link(job, flood, meter)?;
    let fixed = i64::from(job.side_trips) - i64::from(network.leaving);
    let locks = Locks::<W>::new(job, &network);
    let atlas = Atlas::new(network, locks);
    let legs = &mut Legs::new(&atlas, meter.budget.memory_bytes / 8);
    let model = Model::new(job, &atlas, legs, meter)?;
    let longest =
        attempt.moves_to_beat().map_or(i64::from(FAR) - 2, |moves| i64::from(moves) - 1 - fixed);
    let Ok(longest) = u32::try_from(longest) else {
        attempt.raise(FAR);
        return Ok(());
    };
    let width = meter.budget.memory_bytes / Beam::bytes_per_state(&model);
    let outcome = Beam { width, proof_only: true, longest }.run(&model, &Blind, legs, meter)?;
    if let Some((order, length)) = outcome.found {
        debug_assert_eq!(model.length(&order, legs), length);
        attempt.offer(model.moves(job, &order, flood));
    }
    attempt.raise((i64::from(outcome.missed) + fixed).max(0) as u32);
    Ok(())
}
