//! The best route and bounds so far. Every engine reports here.

use super::{
    Plan, Solution,
    map::{FAR, Subproblem},
};
use crate::rules::{Board, Direction, Route, State};

/// Who is told whenever the route or a bound improves.
pub type Listener<'a> = &'a mut (dyn FnMut(&Solution) + Send);

pub struct Incumbent<'a> {
    pub board: &'a Board,
    pub state: &'a State,
    /// Its lower bound holds for every route with at least the loot of its plan.
    solution: Solution,
    listener: Listener<'a>,
    /// The bound for the subproblem in hand.
    subproblem_bound: u32,
    /// The bound for all other subproblems together.
    others_bound: u32,
}

impl<'a> Incumbent<'a> {
    pub fn new(
        board: &'a Board,
        state: &'a State,
        solution: Solution,
        listener: Listener<'a>,
    ) -> Self {
        Self { board, state, solution, listener, subproblem_bound: 0, others_bound: 0 }
    }

    /// Tells the listener what was known before any search, if that is of use.
    pub fn announce(&mut self) {
        if self.plan().is_some() || self.solution.proven() {
            (self.listener)(&self.solution);
        }
    }

    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    pub fn plan(&self) -> Option<&Plan> {
        self.solution.plan.as_ref()
    }

    pub fn moves_to_beat(&self) -> u32 {
        self.plan().map_or(FAR, Plan::moves)
    }

    /// Plays a route through the rules, and keeps it up to its richest getaway if that is the best
    /// so far.
    pub fn offer(&mut self, mut moves: Vec<Direction>) {
        let mut legal = 0;
        let getaway = self.board.richest_getaway(self.state, moves.iter().copied(), |_| legal += 1);
        assert_eq!(legal, moves.len(), "the solver's routes are legal");
        let (loot, played) = getaway.expect("the solver's routes lead out");
        moves.truncate(played);
        let plan = Plan { route: Route(moves), loot };
        if self.plan().is_none_or(|best| plan.beats(best)) {
            self.solution.plan = Some(plan);
            (self.listener)(&self.solution);
        }
    }

    /// Records that a route with the plan's loot or more takes this many moves, or is no better.
    pub fn raise(&mut self, moves: u32) {
        let bound = moves.min(self.moves_to_beat());
        if bound > self.solution.lower_bound {
            self.solution.lower_bound = bound;
            (self.listener)(&self.solution);
        }
    }

    /// Turns to the next subproblem, once those before it are settled.
    pub fn begin_subproblem(&mut self, is_last: bool) {
        (self.subproblem_bound, self.others_bound) = (0, if is_last { FAR } else { 0 });
    }

    /// Records that the subproblem in hand takes at least this many moves, or cannot beat the best
    /// route.
    pub fn raise_subproblem(&mut self, moves: u32) {
        self.subproblem_bound = self.subproblem_bound.max(moves);
        self.raise(self.subproblem_bound.min(self.others_bound));
    }

    /// The greatest length of a walk that would beat the best route, or `None` once there is none.
    pub fn longest_better(&self, subproblem: &Subproblem) -> Option<u32> {
        let bound = self.subproblem_bound.max(self.solution.lower_bound);
        let longest = subproblem.longest_below(self.moves_to_beat())?.min(FAR - 1);
        (subproblem.moves_at_least(longest) >= bound).then_some(longest)
    }

    /// Records that no route leaves with more loot than this.
    pub fn limit_haul(&mut self, bound: Option<u32>) {
        if bound < self.solution.haul_bound {
            self.solution.haul_bound = bound;
            (self.listener)(&self.solution);
        }
    }
}
