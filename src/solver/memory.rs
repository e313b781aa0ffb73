//! The routes that a [`Solver`](super::Solver) has found, kept for later positions.
//!
//! A position on a remembered route has the rest of that route as its answer. For any other, the
//! order in which those routes took their items is a good start.

use super::{Plan, Solution, local_search::Precedent};
use crate::rules::{Board, State};

#[derive(Clone, Debug, Default)]
pub struct Memory {
    /// What was learned from outside.
    learned: Answers<64>,
    solved: Answers<16>,
}

/// What is known about at most `MOST` positions: the first, because a restart goes back to it, and
/// then the latest, in order.
#[derive(Clone, Debug, Default)]
struct Answers<const MOST: usize>(Vec<(State, Solution)>);

impl<const MOST: usize> Answers<MOST> {
    fn add(&mut self, state: &State, solution: &Solution) {
        let mut solution = solution.clone();
        match self.0.iter().position(|(from, _)| from == state) {
            Some(0) => {
                self.0[0].1 = solution.merged(self.0[0].1.clone());
                return;
            }
            Some(earlier) => solution = solution.merged(self.0.remove(earlier).1),
            None if self.0.len() == MOST => drop(self.0.remove(1)),
            None => {}
        }
        self.0.push((state.clone(), solution));
    }

    fn plans(&self) -> impl DoubleEndedIterator<Item = (&State, &Plan)> {
        self.0.iter().filter_map(|(from, solution)| Some((from, solution.plan.as_ref()?)))
    }
}

impl Memory {
    pub fn learn(&mut self, state: &State, solution: &Solution) {
        self.learned.add(state, solution);
    }

    pub fn keep(&mut self, state: &State, solution: &Solution) {
        self.solved.add(state, solution);
    }

    /// What is known about a position that lies on a remembered route.
    pub fn recall(&self, board: &Board, state: &State) -> Option<Solution> {
        let all = self.solved.0.iter().chain(&self.learned.0);
        all.filter_map(|(from, solution)| resumed(board, from, solution, state))
            .reduce(Solution::merged)
    }

    /// The last route learned, the first, and the last one found.
    pub fn precedents(&self, board: &Board) -> Vec<Precedent> {
        let (first, last) = (self.learned.plans().next(), self.learned.plans().next_back());
        let last_found = self.solved.plans().next_back();
        let mut plans: Vec<_> = [last, first, last_found].into_iter().flatten().collect();
        plans.dedup();
        plans.into_iter().map(|(from, plan)| (plan.events(board, from), plan.loot)).collect()
    }
}

fn resumed(board: &Board, from: &State, solution: &Solution, state: &State) -> Option<Solution> {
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
