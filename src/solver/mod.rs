//! The exact solver: the best haul from a position, and the fewest moves that leave with it.
//!
//! `family` sends a level with security to `secure`. Any other pays only for the stages that it
//! needs, which `pipeline` runs in this order:
//!
//! 1. `map` wears the grid down to the tiles that matter, and divides it into zones.
//! 2. `haul` finds the best haul on the zones. [`Reach`] alone does where no choice is final.
//! 3. `order` proves par for up to a few hundred stops, and `backward` for few stops among many
//!    keys. `sweep` gives them a first route.
//! 4. Beside any of these that takes long, and after them, the `portfolio` has the `local_search`
//!    look for better routes and the `bounds` for proof, on a level of any size.
//!
//! Every route is played through the rules before it is returned.
//!
//! ```
//! use keyheist::{level::Level, solver::{Budget, solve}};
//!
//! let board = Level::parse(r#"(map: ["a@A$"])"#).unwrap().board().clone();
//! let solution = solve(&board, &board.start_state(), &Budget::default());
//! assert!(solution.proven());
//! assert_eq!(solution.plan.unwrap().route.to_string(), "LRRR");
//! ```

mod allowance;
mod backward;
mod bounds;
mod budget;
mod engine;
mod family;
mod haul;
mod incumbent;
mod local_search;
mod map;
mod memory;
mod method;
mod order;
mod pipeline;
mod portfolio;
mod reach;
mod secure;
mod solution;
mod sweep;
mod threads;

use std::sync::Arc;

pub use allowance::Allowance;
pub use budget::{Budget, Cancel};
pub use method::Method;
pub use reach::Reach;
pub use solution::{Haul, Plan, Solution};

use self::{family::Family, memory::Memory, pipeline::Instance};
use crate::rules::{Board, State};

/// Solves positions of one level, one after another.
#[derive(Clone, Debug)]
pub struct Solver {
    board: Arc<Board>,
    method: Method,
    memory: Memory,
}

impl Solver {
    pub fn new(board: Arc<Board>) -> Self {
        Self::with_method(board, Method::default())
    }

    pub fn with_method(board: Arc<Board>, method: Method) -> Self {
        Self { board, method, memory: Memory::default() }
    }

    /// Takes in what is known from elsewhere about a position, so that no later answer for it, or
    /// for a position along its route, is worse. The first such position is kept, and the latest
    /// 63.
    pub fn learn(&mut self, state: &State, solution: &Solution) {
        self.memory.learn(state, solution);
    }

    /// Like [`solve`], and tells `progress` whenever the route or a bound improves.
    pub fn solve(
        &mut self,
        state: &State,
        budget: &Budget,
        progress: &mut (dyn FnMut(&Solution) + Send),
    ) -> Solution {
        let (board, method) = (&*self.board, self.method);
        let known = self.memory.recall(board, state);
        if let Some(known) = known.as_ref().filter(|known| known.proven()) {
            progress(known);
            return known.clone();
        }
        let solution = match Family::of(board) {
            Family::Monotone(level) => {
                let precedents = self.memory.precedents(board);
                Instance { level, state, method, known, precedents }.solve(budget, progress)
            }
            Family::Secure => secure::solve(board, state, method, known, budget, progress),
        };
        self.memory.keep(state, &solution);
        solution
    }
}

/// The best haul from `state`, without the cost of counting moves.
pub fn best_haul(board: &Board, state: &State, budget: &Budget) -> Haul {
    match Family::of(board) {
        Family::Monotone(level) => {
            let reach = Reach::of(board, state);
            if reach.is_exact() || !reach.can_leave() {
                let loot = reach.can_leave().then(|| reach.loot());
                return Haul { found: loot, bound: loot };
            }
            Instance::new(level, state).best_haul(budget)
        }
        Family::Secure => secure::best_haul(board, state, budget),
    }
}

/// The best way to finish from `state`, or the best found within the budget.
pub fn solve(board: &Board, state: &State, budget: &Budget) -> Solution {
    match Family::of(board) {
        Family::Monotone(level) => Instance::new(level, state).solve(budget, &mut |_| {}),
        Family::Secure => secure::solve(board, state, Method::default(), None, budget, &mut |_| {}),
    }
}
