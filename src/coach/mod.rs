//! What the solver's answers mean to a player: scores, hints, warnings and reviews.
//!
//! Nothing here calls a result optimal or a haul lost unless the solver has proven it.

mod advice;
mod ahead;
mod deed;
mod hint;
mod names;
mod ploy;
mod replay;
mod review;
mod routes;
mod score;
mod setback;
mod stops;

pub use advice::{Advice, Pace};
pub use hint::Hint;
pub use names::Sentence;
pub(crate) use replay::Replay;
pub use review::{Mistake, Review};
pub use score::{Par, Score};
pub use setback::{Loss, Setback};
pub use stops::{Stop, stops};

use crate::{
    level::Level,
    rules::{Direction, Heist},
    solver::{Budget, Reach, Solution, Solver},
};

/// All that is known about how to win one level.
///
/// The methods that take a [`Budget`] search, so a window calls them on a clone, on another thread.
/// Its time covers all of a method's searches; its other limits apply to each.
#[derive(Clone, Debug)]
pub struct Coach {
    level: Level,
    solver: Solver,
    best: Solution,
}

impl Coach {
    pub fn new(level: Level) -> Self {
        // One flood bounds the haul, so that a route typed before any search ends where it should.
        let reach = Reach::of(level.board(), &level.board().start_state());
        let haul_bound = reach.can_leave().then_some(reach.loot());
        let best = Solution { plan: None, haul_bound, lower_bound: 0 };
        Self { solver: Solver::new(level.board().clone()), level, best }
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The best route that is known from the start, and the best bounds.
    pub fn best(&self) -> &Solution {
        &self.best
    }

    pub fn par(&self) -> Option<Par> {
        Par::of(&self.best, self.level.quota())
    }

    /// The score for leaving by a route that has been [offered](Self::offer).
    pub fn score(&self, loot: u32, moves: u32) -> Score {
        let short = || Score::short_of(self.level.quota(), loot);
        self.par().map_or_else(short, |par| par.score(loot, moves))
    }

    /// Takes in a solution for the level's start.
    pub fn learn(&mut self, solution: Solution) {
        self.best = self.best.clone().merged(solution);
    }

    /// Takes in any route from the start, with its waste cut out.
    pub fn offer(&mut self, moves: impl IntoIterator<Item = Direction>) {
        let board = self.level.board();
        routes::offer(&mut self.best, board, &board.start_state(), moves);
    }

    /// The best way on from a heist's position. It is no worse than any route that is known.
    pub fn solve(
        &mut self,
        heist: &Heist,
        budget: &Budget,
        progress: &mut (dyn FnMut(&Solution) + Send),
    ) -> Solution {
        let mut known = routes::rest_of(&self.best, heist.steps());
        if known.plan.is_none() {
            let way_back = routes::way_back(&self.best, heist.steps());
            routes::offer(&mut known, heist.board(), heist.state(), way_back);
        }
        self.solver.learn(heist.state(), &known);
        self.solver.solve(heist.state(), budget, progress).merged(known)
    }
}
