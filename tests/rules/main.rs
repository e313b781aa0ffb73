//! Steps and walks, on small maps and against a plain search.

#[path = "../support/security.rs"]
mod secure;
mod security;
mod steps;
#[path = "../support/mod.rs"]
mod support;
mod tiles;
mod walks;

use std::sync::Arc;

use keyheist::{
    level::Level,
    rules::{Board, Route, State},
};

const ALL_KEYS: &str = "locks: {'A': AllKeys},";
const SINGLE_USE: &str = "locks: {'A': SingleUse},";
const ONE_KEY_TO_SPEND: &str = "locks: {'A': SingleUse}, pocket: \"a\",";

/// Rows are parted by slashes. `fields` are RON, each with its comma.
fn level(fields: &str, rows: &str) -> Level {
    Level::parse(&format!("({fields} map: {:?})", rows.split('/').collect::<Vec<_>>())).unwrap()
}

fn board(fields: &str, rows: &str) -> Arc<Board> {
    level(fields, rows).board().clone()
}

fn route(moves: &str) -> Route {
    moves.parse().unwrap()
}

fn after(board: &Board, moves: &str) -> State {
    let mut state = board.start_state();
    board.play(&mut state, &route(moves)).unwrap();
    state
}
