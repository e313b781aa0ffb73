//! One solve from end to end: the best haul first, then the fewest moves for each way to get it.
//!
//! The exact searches lead. Whenever one of them takes long, the [`Portfolio`] gets turns beside
//! it, and it has whatever is left of the budget when they can go no further.

use std::{collections::BTreeSet, sync::OnceLock};

use super::{
    Budget, Haul, Method, Solution,
    budget::{Meter, Spent},
    engine::Engine,
    family::Monotone,
    haul::{Emptied, HaulSearch},
    incumbent::{Incumbent, Listener},
    local_search::Precedent,
    map::{FAR, Flood, Floor, Subproblem, Zones},
    order,
    portfolio::{Portfolio, SolveContext},
};
use crate::rules::State;

/// On a larger map the exact search may take a while to find any route, so a sweep comes first.
const MOST_CELLS_WITHOUT_SWEEP: usize = 128 * 128;
/// A search for hauls has this long to itself, about 5 ms, and then turns that double.
const FIRST_TURN: usize = 1 << 20;
const LONGEST_TURN: usize = 1 << 25;
/// For each tick of such a turn, the beam gets one in this many. So does the local search if only
/// the haul is asked for, but for its first turn.
const BEAM_DIVISOR: usize = 4;
const VERDICT_DIVISOR: usize = 12;
/// What the portfolio gets at the end if nothing limits the budget: about a second.
const LAST_TURN: usize = 1 << 27;

pub struct Instance<'a> {
    pub level: Monotone<'a>,
    pub state: &'a State,
    pub method: Method,
    /// What is known about this very position already.
    pub known: Option<Solution>,
    pub precedents: Vec<Precedent>,
}

struct Pipeline<'a> {
    portfolio: Portfolio<'a>,
    meter: &'a Meter<'a>,
}

impl<'a> Instance<'a> {
    pub fn new(level: Monotone<'a>, state: &'a State) -> Self {
        Self { level, state, method: Method::default(), known: None, precedents: Vec::new() }
    }

    pub fn solve(self, budget: &Budget, listener: Listener) -> Solution {
        self.run(budget, listener, |pipeline, hauls| {
            pipeline.solve(hauls).ok();
            pipeline.portfolio.incumbent.solution().clone()
        })
    }

    pub fn best_haul(self, budget: &Budget) -> Haul {
        self.run(budget, &mut |_| {}, |pipeline, mut hauls| {
            let shorten = |portfolio: &mut Portfolio, turn| {
                portfolio.shorten(if turn > FIRST_TURN { turn / VERDICT_DIVISOR } else { turn })
            };
            pipeline.find_best_haul(&mut hauls, shorten).ok();
            Haul { found: pipeline.portfolio.found(), bound: hauls.bound }
        })
    }

    fn run<T>(
        self,
        budget: &Budget,
        listener: Listener,
        task: impl FnOnce(&mut Pipeline, HaulSearch) -> T,
    ) -> T {
        let Self { level, state, method, known, precedents } = self;
        let board = level.board();
        let meter = &Meter::start(budget);
        let floor = &Floor::new(board, state);
        let mut flood = Flood::new(floor);
        let zones = &Zones::new(floor, &mut flood);
        let mut hauls = HaulSearch::new(zones, state, budget.memory_bytes);
        let blank = Solution { plan: None, haul_bound: hauls.bound, lower_bound: 0 };
        let solution = known.into_iter().fold(blank, Solution::merged);
        hauls.bound = solution.haul_bound;
        let context =
            SolveContext { floor, zones, state, meter, method, skeleton: &OnceLock::new() };
        let mut incumbent = Incumbent::new(board, state, solution, listener);
        incumbent.announce();
        let portfolio = Portfolio::new(context, incumbent, flood, precedents);
        task(&mut Pipeline { portfolio, meter }, hauls)
    }
}

impl Pipeline<'_> {
    fn solve(&mut self, mut hauls: HaulSearch) -> Result<(), Spent> {
        if let Some(loot) = self.find_best_haul(&mut hauls, |portfolio, turn| {
            portfolio.improve(if turn > FIRST_TURN { 3 * turn } else { turn })
        })? {
            let ties = self.find_ties(&mut hauls, loot)?;
            drop(hauls);
            // If an engine only runs out of memory, the rest of the budget is still of use.
            self.work_through(&ties).or_else(|Spent| self.meter.spend(1))?;
        }
        self.portfolio.spare_bytes = self.meter.budget.memory_bytes / 2;
        self.portfolio.improve(if self.meter.is_finite() { usize::MAX } else { LAST_TURN })
    }

    /// The best haul, if any route leaves and the search gets to its end. Between its turns,
    /// `other_turn` looks for routes.
    fn find_best_haul(
        &mut self,
        hauls: &mut HaulSearch,
        other_turn: impl Fn(&mut Portfolio, usize) -> Result<(), Spent>,
    ) -> Result<Option<u32>, Spent> {
        let Self { portfolio, meter } = self;
        let mut turn = if portfolio.context.method.count_keys_at_once { 0 } else { FIRST_TURN };
        let mut has_counted_keys = false;
        loop {
            let raid = meter.slice(turn, |meter| hauls.improve(portfolio.found(), meter));
            portfolio.raid = raid.or(portfolio.raid.take());
            if portfolio.found() < hauls.bound && !std::mem::replace(&mut has_counted_keys, true) {
                hauls.count_keys(meter);
            }
            if portfolio.found() < hauls.bound {
                let raid = hauls.guess(portfolio.found(), turn / BEAM_DIVISOR, meter);
                portfolio.raid = raid.or(portfolio.raid.take());
            }
            portfolio.incumbent.limit_haul(hauls.bound);
            if portfolio.found() == hauls.bound {
                return Ok(hauls.bound);
            }
            if hauls.is_stuck() && !meter.is_finite() && turn == LONGEST_TURN {
                return Ok(None);
            }
            other_turn(portfolio, turn)?;
            meter.spend(1)?;
            turn = (2 * turn).clamp(1, LONGEST_TURN);
        }
    }

    /// Each choice of loot that makes the best haul, or none if there are too many to hold.
    fn find_ties(&mut self, hauls: &mut HaulSearch, loot: u32) -> Result<BTreeSet<Emptied>, Spent> {
        let Self { portfolio, meter } = self;
        // A bound is for the loot of the plan, which therefore has to be the best haul from here
        // on.
        if portfolio.incumbent.plan().is_some()
            || portfolio.context.floor.board.cell_count() > MOST_CELLS_WITHOUT_SWEEP
        {
            portfolio.sweep()?;
        }
        let mut turn = FIRST_TURN;
        while !hauls.is_stuck() && !portfolio.incumbent.solution().proven() {
            if let Ok(ties) = meter.slice(turn, |meter| hauls.ties(loot, meter)) {
                return Ok(ties);
            }
            portfolio.improve(turn)?;
            turn = (2 * turn).min(LONGEST_TURN);
        }
        Ok(BTreeSet::new())
    }

    /// Settles one subproblem after another, as far as there is an exact engine for each.
    fn work_through(&mut self, ties: &BTreeSet<Emptied>) -> Result<(), Spent> {
        let Self { portfolio, meter } = self;
        let SolveContext { floor, zones, state, method, .. } = portfolio.context;
        portfolio.spare_bytes = meter.budget.memory_bytes / 16;
        for (number, wanted) in (1..).zip(ties) {
            portfolio.incumbent.begin_subproblem(number == ties.len());
            let subproblem = &Subproblem::new(floor.clone(), zones, state, wanted, method, meter)?;
            if number == 1 && ties.len() > 1 {
                let each = floor.board.cell_count() + subproblem.stops.len().pow(3);
                portfolio.precede(ties.len().saturating_mul(each))?;
            }
            let mut engines = Engine::choose(subproblem, method, meter.budget.memory_bytes);
            while portfolio.incumbent.longest_better(subproblem).is_some() {
                match engines.next().ok_or(Spent)? {
                    Engine::Backward(backward, bytes) => backward.solve(portfolio, bytes)?,
                    Engine::Order => order::solve(subproblem, portfolio)?,
                }
            }
            portfolio.incumbent.raise_subproblem(FAR);
            if portfolio.incumbent.solution().proven() {
                break;
            }
        }
        Ok(())
    }
}
