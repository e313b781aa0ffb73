//! A played route, scored and searched for its mistakes.
//!
//! The outlook at a move is the best finish still possible there. It never gets better along a
//! route, and every drop in it comes of a mistake. `outlook` finds the drops with few solves,
//! `mistake` joins those that belong together, and `fork` explains them.

mod fork;
mod mistake;
mod outlook;

use serde::Serialize;

pub use mistake::Mistake;

use super::Coach;
use crate::{rules::Heist, solver::Budget};

/// Serialises as the output of `keyheist review --json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Review {
    /// The route ends where the thief may leave. Otherwise it has no score or stars.
    pub finished: bool,
    pub loot: u32,
    pub moves: u32,
    /// `None`, like the best haul, when no route is known that could be par.
    pub par: Option<u32>,
    /// Otherwise the par and best haul are the best known, and the score is provisional.
    pub proven: bool,
    pub score: Option<u32>,
    pub stars: Option<u32>,
    /// When the route leaves with the best haul, their costs add up to its moves over par.
    pub mistakes: Vec<Mistake>,
    /// It is finished with the loot that the level asks for.
    pub completed: bool,
    pub best_haul: Option<u32>,
    /// More time would change nothing.
    #[serde(skip)]
    pub is_final: bool,
}

impl Review {
    /// The first of the worst. Losing loot is worse than any number of moves.
    pub fn worst_mistake(&self) -> Option<&Mistake> {
        self.mistakes.iter().rev().max_by_key(|it| (it.analysed, it.cost.unwrap_or(u32::MAX)))
    }
}

impl Coach {
    /// A better route that turns up on the way becomes the best known.
    pub fn review(&mut self, heist: &Heist, budget: &Budget) -> Review {
        self.offer(heist.route().0);
        let outlooks = outlook::survey(self, heist.steps(), budget);
        self.learn(outlooks[0].rest.clone());
        let mistakes = mistake::mistakes(&self.level, heist.steps(), &outlooks);

        let finished = heist.board().may_leave(heist.state());
        let (loot, moves) = (heist.state().loot(), heist.steps().len() as u32);
        let score = finished.then(|| self.score(loot, moves));
        Review {
            finished,
            loot,
            moves,
            par: self.par().map(|par| par.moves),
            proven: self.best.proven(),
            score: score.map(|score| score.points),
            stars: score.map(|score| score.stars),
            completed: finished && loot >= self.level.quota(),
            best_haul: self.par().map(|par| par.loot),
            is_final: outlooks.iter().all(|outlook| outlook.rest.proven())
                && mistakes.iter().all(|mistake| mistake.analysed),
            mistakes,
        }
    }
}
