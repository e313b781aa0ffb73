//! The exact solver: the best haul from a position, and the fewest moves that leave with it.

mod attempt;
mod budget;
mod haul;
mod map;
mod order;
mod reach;
mod solution;
mod sweep;

use std::sync::Arc;

pub use budget::{Budget, Cancel};
pub use reach::Reach;
pub use solution::{Haul, Plan, Solution};

use self::{
    budget::Meter,
    haul::HaulSearch,
    map::{Flood, Floor, Zones},
};
use crate::rules::{Board, State};

/// Solves positions of one level, one after another.
#[derive(Clone, Debug)]
pub struct Solver {
    board: Arc<Board>,
}

impl Solver {
    pub fn new(board: Arc<Board>) -> Self {
        Self { board }
    }

    /// Like [`solve`], and tells `progress` whenever the route or a bound improves.
    pub fn solve(
        &mut self,
        state: &State,
        budget: &Budget,
        progress: &mut (dyn FnMut(&Solution) + Send),
    ) -> Solution {
        attempt::solve(&self.board, state, &Meter::start(budget), progress)
    }
}

/// The best haul from `state`, without the cost of counting moves.
pub fn best_haul(board: &Board, state: &State, budget: &Budget) -> Haul {
    let reach = Reach::of(board, state);
    if reach.is_exact() || !reach.can_leave() {
        let loot = reach.can_leave().then(|| reach.loot());
        return Haul { found: loot, bound: loot };
    }
    let meter = Meter::start(budget);
    let floor = Floor::new(board, state);
    let zones = Zones::new(&floor, &mut Flood::new(&floor));
    HaulSearch::run(&zones, state, &meter).haul()
}

/// The best way to finish from `state`, or the best found within the budget.
pub fn solve(board: &Board, state: &State, budget: &Budget) -> Solution {
    attempt::solve(board, state, &Meter::start(budget), &mut |_| {})
}
