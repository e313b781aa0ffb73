//! Whether a candidate is worth playing.
//!
//! Only the best haul and par are consulted, never the route, so that a solver which breaks ties
//! another way leaves every seed's level as it was.

use std::sync::Arc;

use super::Difficulty;
use crate::{
    design::Naive,
    rules::{Board, Mechanic, Setup},
    solver::{self, Allowance, Budget},
};

/// A candidate whose par takes more search steps to prove is dropped.
const WORK_PER_SOLVE: u64 = 250_000;

pub fn is_good_puzzle(setup: &Setup, difficulty: Difficulty) -> bool {
    let budget = Budget::of_work(WORK_PER_SOLVE);
    let board = board_of(setup);
    let Some(par) = par_for_all_loot(&board, &budget) else { return false };
    let naive = || Naive::play(&board, board.total_loot(), &Allowance::new(&budget));
    let matters = |mechanic: Mechanic| {
        mechanic.removed_from(setup).is_none_or(|plainer| {
            par_for_all_loot(&board_of(&plainer), &budget).is_some_and(|without| without < par)
        })
    };
    is_brisk(&board, par)
        && naive().is_beaten_by(difficulty.naive_margin(), par)
        && Mechanic::ALL.into_iter().all(matters)
}

/// Whether the mean walk from one item to the next is under a third of the map's width plus height.
fn is_brisk(board: &Board, par: u32) -> bool {
    let walks = board.tiles().filter(|(_, tile)| tile.is_item()).count() + 1;
    3 * (par as usize) < walks * (board.width() + board.height())
}

fn par_for_all_loot(board: &Board, budget: &Budget) -> Option<u32> {
    let solution = solver::solve(board, &board.start_state(), budget);
    let plan = solution.plan.as_ref().filter(|_| solution.proven())?;
    (plan.loot == board.total_loot()).then(|| plan.moves())
}

fn board_of(setup: &Setup) -> Arc<Board> {
    Arc::new(Board::new(setup).expect("a furnished plan has one start"))
}
