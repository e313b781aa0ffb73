//! A played route, scored and searched for the decisions that cost moves.
//!
//! The outlook at a move is the best finish still possible there. It never gets better along a
//! route, and every drop in it is a mistake. `outlook` finds the drops with few solves,
//! `decision` joins those that belong together, and `fork` explains them.

mod decision;
mod fork;
mod outlook;

use serde::Serialize;

pub use decision::Decision;

use super::{Coach, Par};
use crate::{
    rules::{IllegalMove, Route},
    solver::Budget,
};

/// Serialises as the output of `keyheist review --json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Review {
    /// The route ends where the thief may leave. Otherwise it has no score or stars.
    pub finished: bool,
    pub loot: u32,
    pub moves: u32,
    /// `None`, like the best haul, when no way out is known.
    pub par: Option<u32>,
    /// Otherwise the par and best haul are the best known, and the score is provisional.
    pub proven: bool,
    pub score: Option<u32>,
    pub stars: Option<u32>,
    /// When the route leaves with the best haul, their costs add up to its moves over par.
    pub mistakes: Vec<Decision>,
    /// It is finished with the loot that the level asks for.
    pub completed: bool,
    pub best_haul: Option<u32>,
    /// The route that makes par. It is a spoiler, so it is not serialised.
    #[serde(skip)]
    pub best_route: Option<Route>,
}

impl Coach {
    /// When the budget runs out, the remaining mistakes cover wider ranges of moves.
    pub fn review(&mut self, route: &Route, budget: &Budget) -> Result<Review, IllegalMove> {
        let board = self.level.board().clone();
        let mut end = board.start_state();
        let steps = board.play_to_end(&mut end, route, self.opening.haul().best())?;
        let outlooks = outlook::survey(self, &steps, budget);
        self.opening = outlooks[0].rest.clone();

        let (finished, loot, moves) = (board.may_leave(&end), end.loot(), steps.len() as u32);
        let par = Par::of(&self.opening);
        let score = par.filter(|_| finished).map(|par| par.score(loot, moves));
        Ok(Review {
            finished,
            loot,
            moves,
            par: par.map(|par| par.moves),
            proven: self.opening.proven(),
            score: score.map(|score| score.points),
            stars: score.map(|score| score.stars),
            mistakes: decision::decisions(&self.level, &steps, &outlooks),
            completed: finished && loot >= self.level.quota(),
            best_haul: par.map(|par| par.loot),
            best_route: self.opening.plan.as_ref().map(|plan| plan.route.clone()),
        })
    }
}
