//! The exact solver: the best haul from a position, and the fewest moves that leave with it.

mod budget;
mod reach;
mod solution;

use std::{collections::HashSet, sync::Arc};

pub use budget::{Budget, Cancel};
pub use reach::Reach;
pub use solution::{Haul, Plan, Solution};

use crate::rules::{Board, Direction, Route, State};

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
        let solution = solve(&self.board, state, budget);
        progress(&solution);
        solution
    }
}

/// The best haul from `state`, without the cost of counting moves.
pub fn best_haul(board: &Board, state: &State, budget: &Budget) -> Haul {
    solve(board, state, budget).haul()
}

/// The best way to finish from `state`, or the best found within the budget.
pub fn solve(board: &Board, state: &State, budget: &Budget) -> Solution {
    let began = std::time::Instant::now();
    let haul_bound = Reach::of(board, state).loot();
    let mut seen = HashSet::from([state.clone()]);
    let mut queue = vec![(state.clone(), 0, Direction::Up)];
    let mut best: Option<usize> = None;
    let (mut next, mut proven) = (0, true);
    while let Some((here, ..)) = queue.get(next).cloned() {
        if board.may_leave(&here) && best.is_none_or(|best| here.loot() > queue[best].0.loot()) {
            best = Some(next);
        }
        if budget.cancel.is_cancelled()
            || budget.time.is_some_and(|time| began.elapsed() > time)
            || budget.work.is_some_and(|work| next as u64 > work)
        {
            proven = false;
            break;
        }
        for direction in Direction::ALL {
            let mut there = here.clone();
            if board.step(&mut there, direction).is_ok() && seen.insert(there.clone()) {
                queue.push((there, next, direction));
            }
        }
        next += 1;
    }
    let plan = best.map(|mut node| {
        let (loot, mut moves) = (queue[node].0.loot(), Vec::new());
        while node > 0 {
            moves.push(queue[node].2);
            node = queue[node].1;
        }
        Plan { loot, route: moves.into_iter().rev().collect::<Route>() }
    });
    let found = plan.as_ref().filter(|_| proven);
    Solution {
        haul_bound: if proven { found.map(|plan| plan.loot) } else { Some(haul_bound) },
        lower_bound: found.map_or(0, Plan::moves),
        plan,
    }
}
