//! A route that is given on the command line.

use std::fmt::Display;

use super::{Failure, Status};
use crate::{level::Level, rules::Route, session::Session, solver::Budget};

pub fn parse(text: &str) -> Result<Route, Failure> {
    text.parse().map_err(illegal)
}

/// A session in which the route has been played. The budget is for the best haul, on which the
/// heist ends.
pub fn play(level: Level, route: &Route, budget: &Budget) -> Result<Session, Failure> {
    let mut session = Session::new(level);
    if !route.is_empty() {
        session.seek_haul(budget);
        session.play(route).map_err(illegal)?;
    }
    Ok(session)
}

pub fn illegal(error: impl Display) -> Failure {
    Failure::new(Status::No, error)
}

/// What to add about a route that leaves with this much, if that is too little.
pub fn shortfall(level: &Level, loot: u32) -> String {
    let quota = level.quota();
    if loot < quota { format!("; the level asks for {quota}") } else { String::new() }
}
