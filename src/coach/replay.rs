//! The states along a played route.

use crate::rules::{Board, State, Step};

/// Winds to and fro, so that a look near the last one is cheap however long the route is.
pub struct Replay<'a> {
    board: &'a Board,
    steps: &'a [Step],
    played: usize,
    state: State,
}

impl<'a> Replay<'a> {
    /// `steps` lead from the level's start.
    pub fn new(board: &'a Board, steps: &'a [Step]) -> Self {
        Self::starting_at(board, board.start_state(), steps)
    }

    pub fn starting_at(board: &'a Board, state: State, steps: &'a [Step]) -> Self {
        Self { board, steps, played: 0, state }
    }

    /// The state after this many moves.
    pub fn after(&mut self, played: usize) -> &State {
        for &step in self.steps[played.min(self.played)..self.played].iter().rev() {
            self.board.unstep(&mut self.state, step);
        }
        for &step in &self.steps[self.played.min(played)..played] {
            self.board.retake(&mut self.state, step);
        }
        self.played = played;
        &self.state
    }
}
