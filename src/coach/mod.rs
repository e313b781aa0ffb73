//! What the solver's answers mean to a player: scores, hints, warnings and reviews.
//!
//! Nothing here calls a result optimal or a haul lost unless the solver has proven it.
//!
//! ```
//! use keyheist::{coach::Coach, level::Level, solver::Budget};
//!
//! let level = Level::parse(r#"(map: ["b.@.aA$"])"#).unwrap();
//! let mut coach = Coach::solve(&level, &Budget::default());
//! let review = coach.review(&"LLRRRRRR".parse().unwrap(), &Budget::default()).unwrap();
//! assert_eq!((review.par, review.score), (Some(4), Some(50)));
//! assert_eq!(review.mistakes[0].cost, Some(4));
//! ```

mod advice;
mod ahead;
mod hint;
mod names;
mod replay;
mod review;
mod score;
mod setback;
mod stops;

pub use advice::{Advice, Pace};
pub use hint::Hint;
pub(crate) use replay::Replay;
pub use review::{Decision, Review};
pub use score::{Par, Score};
pub use setback::{Loss, Setback};
pub use stops::{Stop, StopKind, stops};

use crate::{
    level::Level,
    rules::{Board, Direction, Route, State, Step},
    solver::{Budget, Plan, Solution, Solver},
};

/// Advises on one level. Its methods search, so a window calls them from another thread.
///
/// The time in a method's [`Budget`] covers all of its searches; the other limits apply to each.
#[derive(Clone, Debug)]
pub struct Coach {
    level: Level,
    solver: Solver,
    opening: Solution,
}

impl Coach {
    /// `opening` is what `solver` found from the level's start.
    pub fn new(level: &Level, solver: Solver, opening: Solution) -> Self {
        Self { level: level.clone(), solver, opening }
    }

    /// Solves the level from its start.
    pub fn solve(level: &Level, budget: &Budget) -> Self {
        let mut solver = Solver::new(level.board().clone());
        let opening = solver.solve(&level.board().start_state(), budget, &mut |_| {});
        Self::new(level, solver, opening)
    }

    /// The best that is known from the start. A review that meets a better route improves it.
    pub fn opening(&self) -> &Solution {
        &self.opening
    }
}

/// What is left of a solution after these steps, if they keep to its route. That spares a search.
fn rest_of(solution: &Solution, steps: &[Step]) -> Option<Solution> {
    let plan = solution.plan.as_ref()?;
    let (walked, rest) = plan.route.split_at_checked(steps.len())?;
    steps.iter().map(|step| &step.direction).eq(walked).then(|| Solution {
        plan: Some(Plan { route: Route(rest.to_vec()), loot: plan.loot }),
        haul_bound: solution.haul_bound,
        lower_bound: solution.lower_bound.saturating_sub(steps.len() as u32),
    })
}

/// The steps of a route that a search found from `state`.
pub(crate) fn steps_of(board: &Board, state: &State, moves: &[Direction]) -> Vec<Step> {
    board.play(&mut state.clone(), moves).expect("a search returns only legal routes")
}
