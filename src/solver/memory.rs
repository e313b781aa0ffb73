//! The routes that a [`Solver`](super::Solver) has found, kept for later positions.
//!
//! A position on a remembered route has the rest of that route as its answer. For any other, the
//! order in which those routes took their items is a good start.

use super::{Plan, Solution, local_search::Precedent};
use crate::rules::{Board, State};

#[derive(Clone, Debug, Default)]
pub struct Memory {
    /// What was learned from outside, which is never forgotten.
    learned: Vec<(State, Solution)>,
    /// The oldest first.
    solved: Vec<(State, Solution)>,
}

impl Memory {
    const MOST_SOLVED: usize = 16;

    pub fn learn(&mut self, state: &State, solution: &Solution) {
        let lesson = (state.clone(), solution.clone());
        if !self.learned.contains(&lesson) {
            self.learned.push(lesson);
        }
    }

    pub fn keep(&mut self, state: &State, solution: &Solution) {
        // The first stays, because a restart goes back to it.
        if self.solved.len() == Self::MOST_SOLVED {
            self.solved.remove(1);
        }
        self.solved.push((state.clone(), solution.clone()));
    }

    /// What is known about a position that lies on a remembered route.
    pub fn recall(&self, board: &Board, state: &State) -> Option<Solution> {
        let all = self.solved.iter().chain(&self.learned);
        all.filter_map(|(from, solution)| rest_of(board, from, solution, state))
            .reduce(Solution::merged)
    }

    /// The best route from where the first lesson was learned, the last one learned, and the last
    /// one found.
    pub fn precedents(&self, board: &Board) -> Vec<Precedent> {
        fn plan((from, solution): &(State, Solution)) -> Option<(&State, &Plan)> {
            Some((from, solution.plan.as_ref()?))
        }
        let mut learned = self.learned.iter().filter_map(plan);
        let best = learned.clone().reduce(|best, next| {
            if next.0 == best.0 && next.1.beats(best.1) { next } else { best }
        });
        let last_found = self.solved.iter().rev().find_map(plan);
        let mut plans: Vec<_> =
            [learned.next_back(), best, last_found].into_iter().flatten().collect();
        plans.dedup();
        plans.into_iter().map(|(from, plan)| (plan.events(board, from), plan.loot)).collect()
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
    Some(solution.after(played))
}
