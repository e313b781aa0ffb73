//! The solver, through its public interface.

mod budget;
mod cases;
mod crowded;
#[path = "../support/dense.rs"]
mod dense;
mod hints;
mod large;
#[path = "../support/layouts.rs"]
mod layouts;
mod random;
mod secure;
#[path = "../support/security.rs"]
mod security;
#[path = "../support/mod.rs"]
mod support;

use keyheist::{
    rules::{Board, State},
    solver::Solution,
};

/// The loot and moves of a solution's route, once that has been played through the rules.
fn replayed(board: &Board, state: &State, solution: &Solution) -> Option<(u32, u32)> {
    let plan = solution.plan.as_ref()?;
    let mut end = state.clone();
    board.play_to_end(&mut end, &plan.route, solution.haul().best()).unwrap();
    assert!(board.may_leave(&end));
    assert_eq!(end.loot(), plan.loot);
    assert!(solution.lower_bound <= plan.moves());
    Some((plan.loot, plan.moves()))
}
