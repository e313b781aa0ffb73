//! The solver for levels with dogs, switches, shutters, glass or detectors.
//!
//! One best-first `search` runs over true states, which `space` keeps small and steps through the
//! rules. It runs twice: for the best haul, and then, with the bound from `tour`, for the fewest
//! moves. Whenever it takes long, two helpers get turns beside it: `unguarded` solves the level
//! without its security, and greedier runs of the same search look for routes.

mod search;
mod space;
mod tour;
mod unguarded;

use self::{
    search::{Aim, Halt, Search},
    space::Space,
    unguarded::Unguarded,
};
use super::{
    Budget, Haul, Method, Reach, Solution,
    budget::{Meter, Spent},
    incumbent::{Incumbent, Listener},
};
use crate::rules::{Board, State};

/// The exact search has this long to itself, about 20 ms, and then turns that double.
const FIRST_TURN: usize = 1 << 22;
const LONGEST_TURN: usize = 1 << 25;
/// Each helper's turn is this many times shorter.
const HELPER_DIVISOR: usize = 4;
/// How much each greedy run overrates its estimate, in sixteenths.
const WEIGHTS: [u32; 7] = [128, 48, 32, 24, 20, 18, 17];

pub fn solve(
    board: &Board,
    state: &State,
    method: Method,
    known: Option<Solution>,
    budget: &Budget,
    listener: Listener,
) -> Solution {
    let solution = known.into_iter().fold(flooded(board, state), Solution::merged);
    let incumbent = Incumbent::new(board, state, solution, listener);
    SecureSolve::run(incumbent, method, budget, |solver| {
        solver.prove_haul()?;
        solver.prove_par()
    })
}

pub fn best_haul(board: &Board, state: &State, budget: &Budget) -> Haul {
    let listener = &mut |_: &Solution| {};
    let incumbent = Incumbent::new(board, state, flooded(board, state), listener);
    SecureSolve::run(incumbent, Method::default(), budget, |solver| solver.prove_haul()).haul()
}

/// What is known before any search.
fn flooded(board: &Board, state: &State) -> Solution {
    let reach = Reach::of(board, state);
    Solution { plan: None, haul_bound: reach.can_leave().then(|| reach.loot()), lower_bound: 0 }
}

struct SecureSolve<'a, 'b> {
    space: Space<'a>,
    incumbent: Incumbent<'a>,
    meter: &'b Meter<'b>,
    assist_at_once: bool,
    unguarded: Unguarded,
    greedy: Option<Search>,
    /// The weights that no greedy run has had yet.
    weights: &'static [u32],
}

impl<'a> SecureSolve<'a, '_> {
    fn run(
        mut incumbent: Incumbent<'a>,
        method: Method,
        budget: &Budget,
        task: impl FnOnce(&mut SecureSolve<'a, '_>) -> Result<(), Spent>,
    ) -> Solution {
        incumbent.announce();
        if incumbent.solution().proven() {
            return incumbent.solution().clone();
        }
        let meter = &Meter::start(budget);
        let mut solver = SecureSolve {
            space: Space::new(incumbent.board, incumbent.state),
            incumbent,
            meter,
            assist_at_once: method.assist_at_once,
            unguarded: Unguarded::default(),
            greedy: None,
            weights: &WEIGHTS,
        };
        task(&mut solver).ok();
        solver.incumbent.solution().clone()
    }

    fn prove_haul(&mut self) -> Result<(), Spent> {
        self.prove(Aim::MostLoot, |solution| solution.haul().proven())
    }

    fn prove_par(&mut self) -> Result<(), Spent> {
        let Some(loot) = self.incumbent.solution().haul().found else { return Ok(()) };
        self.prove(Aim::FewestMoves { loot }, Solution::proven)
    }

    /// Gives the exact search and its helpers turns, until the solution `is_done`.
    fn prove(&mut self, aim: Aim, is_done: impl Fn(&Solution) -> bool) -> Result<(), Spent> {
        let mut exact = Some(Search::new(aim));
        let mut turn = FIRST_TURN;
        if self.assist_at_once {
            self.assist(turn)?;
        }
        while !is_done(self.incumbent.solution()) {
            let Some(search) = &mut exact else {
                // It ran out of memory, so the helpers have what is left.
                if self.assist(turn)? { continue } else { return Err(Spent) }
            };
            let bytes = self.meter.budget.memory_bytes / 2;
            match search.run(&mut self.space, &mut self.incumbent, turn, bytes, self.meter)? {
                Halt::Finished => {}
                Halt::TurnOver => _ = self.assist(turn / HELPER_DIVISOR)?,
                Halt::OutOfMemory => exact = None,
            }
            turn = (2 * turn).min(LONGEST_TURN);
        }
        Ok(())
    }

    /// Gives each helper a turn, and returns whether either has more to try.
    fn assist(&mut self, ticks: usize) -> Result<bool, Spent> {
        let bytes = self.meter.budget.memory_bytes / 4;
        let has_more = self.unguarded.run(&mut self.incumbent, ticks, bytes, self.meter);
        let end = self.meter.ticks() + ticks;
        while let Some(ticks) = end.checked_sub(self.meter.ticks()) {
            let Some(greedy) = &mut self.greedy else {
                let Some((&weight, rest)) = self.weights.split_first() else { return Ok(has_more) };
                let plan = self.incumbent.plan();
                let (loot, moves) = plan.map_or((0, 0), |plan| (plan.loot, plan.moves()));
                let aim = Aim::FewerMoves { loot, weight, leg: moves / loot.max(1) };
                (self.greedy, self.weights) = (Some(Search::new(aim)), rest);
                continue;
            };
            match greedy.run(&mut self.space, &mut self.incumbent, ticks, bytes, self.meter)? {
                Halt::TurnOver => break,
                Halt::Finished | Halt::OutOfMemory => self.greedy = None,
            }
        }
        Ok(true)
    }
}
