//! The routes that a [`Solver`](super::Solver) has found, kept for later positions.
//!
//! A position on a remembered route has the rest of that route as its answer. For any other, the
//! order in which the last route took its items is a good first guess.

use super::{Plan, Solution};
use crate::rules::{Board, Cell, Route, State};

#[derive(Clone, Debug, Default)]
pub struct Memory {
    /// The oldest first.
    solved: Vec<(State, Solution)>,
}

impl Memory {
    const MOST: usize = 16;

    pub fn keep(&mut self, state: &State, solution: &Solution) {
        // The first stays, because a restart goes back to it.
        if self.solved.len() == Self::MOST {
            self.solved.remove(1);
        }
        self.solved.push((state.clone(), solution.clone()));
    }

    /// What is known about a position that lies on a remembered route.
    pub fn recall(&self, board: &Board, state: &State) -> Option<Solution> {
        let known =
            self.solved.iter().filter_map(|(from, solution)| rest_of(board, from, solution, state));
        known.reduce(Solution::merged)
    }

    /// The cells at which the last route took an item or spent a key.
    pub fn last_order(&self, board: &Board) -> Vec<Cell> {
        let mut plans = self
            .solved
            .iter()
            .rev()
            .filter_map(|(from, solution)| Some((from, solution.plan.as_ref()?)));
        plans.next().map_or(Vec::new(), |(from, plan)| plan.events(board, from))
    }
}

fn rest_of(board: &Board, from: &State, solution: &Solution, state: &State) -> Option<Solution> {
    if from == state {
        return Some(solution.clone());
    }
    let (plan, mut here) = (solution.plan.as_ref()?, from.clone());
    let mut played = 0;
    while here.at() != state.at() || here.loot() != state.loot() || here != *state {
        board.step(&mut here, *plan.route.get(played)?).ok()?;
        played += 1;
    }
    Some(Solution {
        plan: Some(Plan { route: Route(plan.route[played..].to_vec()), loot: plan.loot }),
        haul_bound: solution.haul_bound,
        lower_bound: solution.lower_bound.saturating_sub(played as u32),
    })
}
