//! The exact solver: the best haul from a position, and the fewest moves that leave with it.
//!
//! A level pays only for the stages that it needs, and `attempt` runs them in this order:
//!
//! 1. `map` wears the grid down to the tiles that matter, and divides it into zones.
//! 2. `haul` finds the best haul on the zones. [`Reach`] alone does where no choice is final.
//! 3. `sweep` finds a first route.
//! 4. `order` proves par for up to a few hundred stops, `backward` for few stops among many keys,
//!    and `crowd` gives a good route and a bound for any number.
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
mod attempt;
mod backward;
mod budget;
mod crowd;
mod haul;
mod map;
mod memory;
mod method;
mod order;
mod reach;
mod solution;
mod sweep;

use std::sync::Arc;

pub use allowance::Allowance;
pub use budget::{Budget, Cancel};
pub use method::Method;
pub use reach::Reach;
pub use solution::{Haul, Plan, Solution};

use self::{
    attempt::Request,
    budget::Meter,
    haul::HaulSearch,
    map::{Flood, Floor, Zones},
    memory::Memory,
};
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
    /// for a position along its route, is worse.
    pub fn learn(&mut self, state: &State, solution: &Solution) {
        self.memory.keep(state, solution);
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
        let guess = self.memory.last_order(board);
        let solution = Request { board, state, method, known, guess }.solve(budget, progress);
        self.memory.keep(state, &solution);
        solution
    }
}

/// The best haul from `state`, without the cost of counting moves.
pub fn best_haul(board: &Board, state: &State, budget: &Budget) -> Haul {
    let reach = Reach::of(board, state);
    if reach.is_exact() || !reach.can_leave() {
        let loot = reach.can_leave().then(|| reach.loot());
        return Haul { found: loot, bound: loot };
    }
    let meter = Meter::start(budget);
    let floor = Floor::new(board, state);
    let zones = Zones::new(&floor, &mut Flood::new(&floor));
    HaulSearch::run(&zones, state, &meter).haul()
}

/// The best way to finish from `state`, or the best found within the budget.
pub fn solve(board: &Board, state: &State, budget: &Budget) -> Solution {
    let request =
        Request { board, state, method: Method::default(), known: None, guess: Vec::new() };
    request.solve(budget, &mut |_| {})
}
