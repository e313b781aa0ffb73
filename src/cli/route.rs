//! A route that is given on the command line.

use super::{Failure, Status};
use crate::{
    level::Level,
    rules::{Route, State},
    solver::{self, Budget},
};

pub fn parse(text: &str) -> Result<Route, Failure> {
    text.parse().map_err(|error| Failure::new(Status::No, error))
}

/// Where a route leads. The budget is for the best haul, on which the heist ends.
pub fn play(level: &Level, route: &Route, budget: &Budget) -> Result<State, Failure> {
    let (board, mut state) = (level.board(), level.board().start_state());
    if !route.is_empty() {
        let best_haul = solver::best_haul(board, &state, budget).best();
        let played = board.play_to_end(&mut state, route, best_haul);
        played.map_err(|error| Failure::new(Status::No, error))?;
    }
    Ok(state)
}

/// What to add about a route that leaves with this much, if that is too little.
pub fn shortfall(level: &Level, loot: u32) -> String {
    if loot < level.quota() {
        format!("; the level asks for {}", level.quota())
    } else {
        String::new()
    }
}
