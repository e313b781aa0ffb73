//! The solver for levels with dogs, switches, shutters, glass or detectors.
//!
//! One best-first `search` runs over true states, which `space` keeps small and steps through the
//! rules. It runs twice: for the best haul, and then, with the bound from `tour`, for the fewest
//! moves. Whenever it takes long, two helpers get turns beside it: `unguarded` solves the level
//! without its security, and ever wider beams of the same search look for routes.

mod labels;
mod pockets;
mod search;
mod space;
mod tour;
mod unguarded;

use self::{
    search::{Aim, StateSearch, TurnEnd},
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
/// For each tick of the exact search, the beam gets one in this many, and the solver
/// for the level without its security half of that.
const HELPER_DIVISOR: usize = 2;
/// On a larger map the helpers go first.
const MOST_CELLS_WITHOUT_HELP: usize = 128 * 128;
const WIDEST_BEAM: usize = 1 << 20;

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
        solver.prove(Aim::MostLoot)?;
        solver.prove(Aim::FewestMoves)
    })
}

pub fn best_haul(board: &Board, state: &State, budget: &Budget) -> Haul {
    let listener = &mut |_: &Solution| {};
    let incumbent = Incumbent::new(board, state, flooded(board, state), listener);
    SecureSolve::run(incumbent, Method::default(), budget, |solver| solver.prove(Aim::MostLoot))
        .haul()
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
    /// The first is only a search for some way out.
    beam: StateSearch,
    width: usize,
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
        let (meter, cells) = (&Meter::start(budget), incumbent.board.cell_count());
        let mut solver = SecureSolve {
            space: Space::new(incumbent.board, incumbent.state),
            incumbent,
            meter,
            assist_at_once: method.assist_at_once || cells > MOST_CELLS_WITHOUT_HELP,
            unguarded: Unguarded::default(),
            beam: StateSearch::new(Aim::WayOut),
            width: 0,
        };
        task(&mut solver).ok();
        solver.incumbent.solution().clone()
    }

    /// Gives an exact search and its helpers turns, until what it is for is proven.
    fn prove(&mut self, aim: Aim) -> Result<(), Spent> {
        let (mut exact, mut turn) = (StateSearch::new(aim), FIRST_TURN);
        let bytes = self.meter.budget.memory_bytes;
        if self.assist_at_once {
            self.assist(turn, bytes / 4)?;
        }
        while !self.has_proven(aim) {
            match exact.run(&mut self.space, &mut self.incumbent, turn, bytes / 2, self.meter)? {
                TurnEnd::Finished => {}
                TurnEnd::Paused => _ = self.assist(turn / HELPER_DIVISOR, bytes / 4)?,
                TurnEnd::OutOfMemory => break,
            }
            turn = (2 * turn).min(LONGEST_TURN);
        }
        drop(exact);
        while !self.has_proven(aim) {
            if !self.assist(turn, bytes / 4 * 3)? {
                return Err(Spent);
            }
        }
        Ok(())
    }

    fn has_proven(&self, aim: Aim) -> bool {
        let solution = self.incumbent.solution();
        if aim == Aim::MostLoot { solution.haul().proven() } else { solution.proven() }
    }

    /// Gives each helper a turn, and returns whether either has more to try.
    fn assist(&mut self, ticks: usize, beam_bytes: usize) -> Result<bool, Spent> {
        let Self { space, incumbent, meter, .. } = self;
        let has_more =
            self.unguarded.run(incumbent, ticks / 2, meter.budget.memory_bytes / 4, meter);
        let end = meter.ticks() + ticks;
        while self.width <= WIDEST_BEAM {
            match self.beam.run(
                space,
                incumbent,
                end.saturating_sub(meter.ticks()),
                beam_bytes,
                meter,
            )? {
                TurnEnd::Paused => return Ok(true),
                TurnEnd::OutOfMemory => break,
                TurnEnd::Finished => {
                    self.width = (2 * self.width).max(1);
                    self.beam = StateSearch::new(Aim::BetterRoute { width: self.width });
                }
            }
        }
        Ok(has_more)
    }
}
