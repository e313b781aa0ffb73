//! Whether a candidate is worth playing.
//!
//! The verdict rests on the best haul and par, which have one right answer, and on the naive
//! player, whose ties are broken in a fixed order. It never rests on a route that the solver chose
//! or on how hard the solver had to work, so a better solver leaves every seed's level as it was.

use super::Difficulty;
use crate::{
    design::Naive,
    rules::{Board, Mechanic, Setup},
    solver::{self, Allowance, Budget},
};

pub fn is_good_puzzle(setup: &Setup, difficulty: Difficulty) -> bool {
    let budget = Budget { time: None, ..Budget::default() };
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
    assert!(solution.proven(), "a candidate has too few items to outgrow the solver's memory");
    let plan = solution.plan?;
    (plan.loot == board.total_loot()).then(|| plan.moves())
}

fn board_of(setup: &Setup) -> Board {
    Board::new(setup).expect("a furnished plan has one start")
}
