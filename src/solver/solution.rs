//! What the solver found, and how much of it is proven.

use crate::rules::{Board, Cell, Route, State};

/// A route that ends where the thief may leave.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    pub route: Route,
    /// The loot in hand at its end, including any held before it.
    pub loot: u32,
}

impl Plan {
    pub fn moves(&self) -> u32 {
        self.route.len() as u32
    }

    /// The cells at which it takes an item or spends a key, when played from `state`.
    pub(super) fn events(&self, board: &Board, state: &State) -> Vec<Cell> {
        let steps = board.play(&mut state.clone(), &self.route).expect("a plan is legal");
        steps.iter().filter(|step| step.effect.is_some()).map(|step| step.to).collect()
    }

    /// More loot wins, then fewer moves.
    pub fn beats(&self, other: &Self) -> bool {
        (self.loot, other.moves()) > (other.loot, self.moves())
    }
}

/// What is known about the best haul. `None` stands for not leaving at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Haul {
    /// Some route leaves with this much.
    pub found: Option<u32>,
    /// No route leaves with more than this.
    pub bound: Option<u32>,
}

impl Haul {
    pub fn proven(self) -> bool {
        self.found == self.bound
    }

    /// The best haul, once that is proven.
    pub fn best(self) -> Option<u32> {
        self.found.filter(|_| self.proven())
    }

    /// Whether some route leaves with at least this much; `None` while that is undecided.
    pub fn reaches(self, loot: u32) -> Option<bool> {
        if self.found >= Some(loot) {
            Some(true)
        } else {
            (self.bound < Some(loot)).then_some(false)
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The best way out that was found.
    pub plan: Option<Plan>,
    /// No route leaves with more loot than this; `None` if no route leaves at all.
    pub haul_bound: Option<u32>,
    /// No route that leaves with the best haul has fewer moves than this.
    pub lower_bound: u32,
}

impl Solution {
    pub fn haul(&self) -> Haul {
        Haul { found: self.plan.as_ref().map(|plan| plan.loot), bound: self.haul_bound }
    }

    /// All that two answers for one position know between them. Of equal plans it keeps its own.
    pub fn merged(self, other: Self) -> Self {
        let plan = match (self.plan, other.plan) {
            (Some(own), Some(rival)) => Some(if rival.beats(&own) { rival } else { own }),
            (own, rival) => own.or(rival),
        };
        Self {
            plan,
            haul_bound: self.haul_bound.min(other.haul_bound),
            lower_bound: self.lower_bound.max(other.lower_bound),
        }
    }

    /// What it still says after the first `played` moves of its route.
    pub fn after(&self, played: usize) -> Self {
        let rest = |plan: &Plan| Plan { route: Route(plan.route[played..].into()), ..*plan };
        // The bound is for the best haul, which only a proven plan is sure to have kept in reach.
        let lower_bound = if self.haul().proven() { self.lower_bound } else { 0 };
        Self {
            plan: self.plan.as_ref().map(rest),
            haul_bound: self.haul_bound,
            lower_bound: lower_bound.saturating_sub(played as u32),
        }
    }

    /// Whether nothing is left to decide: the plan is optimal, or none exists.
    pub fn proven(&self) -> bool {
        self.haul().proven()
            && self.plan.as_ref().is_none_or(|plan| plan.moves() <= self.lower_bound)
    }
}
