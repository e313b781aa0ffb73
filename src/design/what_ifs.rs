//! Putting what-ifs to the solver, within one budget.

use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};

use super::Finding;
use crate::{
    level::Level,
    rules::{Board, State, Step},
    solver::{self, Allowance, Budget, Plan, Reach},
};

/// A level with its proven best plan, which each what-if is held against.
pub struct WhatIfs<'a> {
    pub level: &'a Level,
    pub best: &'a Plan,
    pub steps: &'a [Step],
    pub allowance: Allowance<'a>,
    /// The budget's threads, if it has several. Each takes whole what-ifs.
    pool: Option<ThreadPool>,
}

/// The budget ran out before a proof.
pub struct Undecided;

impl<'a> WhatIfs<'a> {
    pub fn new(level: &'a Level, best: &'a Plan, steps: &'a [Step], budget: &'a Budget) -> Self {
        let pool = match budget.threads {
            ..=1 => None,
            threads => ThreadPoolBuilder::new().num_threads(threads).build().ok(),
        };
        Self { level, best, steps, allowance: Allowance::new(budget), pool }
    }

    /// The fewest moves from `state`, or `None` if the best haul from there is not the level's.
    pub fn moves_to_best_haul(
        &self,
        board: &Board,
        state: &State,
    ) -> Result<Option<u32>, Undecided> {
        let reach = Reach::of(board, state);
        if !reach.can_leave() || reach.loot() < self.best.loot {
            return Ok(None);
        }
        let share = self.allowance.share(2);
        let memory_bytes = share.memory_bytes / share.threads.max(1);
        let solution = solver::solve(board, state, &Budget { threads: 1, memory_bytes, ..share });
        if !solution.proven() {
            return Err(Undecided);
        }
        Ok(solution.plan.filter(|plan| plan.loot == self.best.loot).map(|plan| plan.moves()))
    }

    /// Puts a question to each subject for as long as the budget lasts, and keeps the answers.
    pub fn ask_each<S: Send, T: Send>(
        &self,
        subjects: Vec<S>,
        ask: impl Fn(S) -> Result<Option<T>, Undecided> + Sync,
    ) -> Finding<Vec<T>> {
        let ask = |subject| if self.allowance.is_spent() { Err(Undecided) } else { ask(subject) };
        let answers: Vec<_> = match &self.pool {
            Some(pool) => pool.install(|| subjects.into_par_iter().map(ask).collect()),
            None => subjects.into_iter().map(ask).collect(),
        };
        let complete = answers.iter().all(Result::is_ok);
        Finding { found: answers.into_iter().filter_map(|answer| answer.ok()?).collect(), complete }
    }
}
