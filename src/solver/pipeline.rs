//! One solve from end to end: the best haul first, then the fewest moves for each way to get it.
//!
//! The exact searches lead. Whenever one of them takes long, the [`Portfolio`] gets turns beside
//! it, and it has whatever is left of the budget when they can go no further.

use std::{collections::BTreeSet, mem::take, sync::OnceLock};

use super::{
    Budget, Haul, Method, Reach, Solution,
    budget::{Meter, Spent},
    engine::Engine,
    family::Monotone,
    haul::{Emptied, HaulSearch},
    incumbent::{Incumbent, Listener},
    local_search::Precedent,
    map::{FAR, Flood, Floor, Subproblem, Zones},
    order,
    portfolio::{Portfolio, SolveContext},
    sweep::forage,
    threads::Pool,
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

    pub fn solve(mut self, budget: &Budget, listener: Listener) -> Solution {
        // A search would stop to better a known route by a sweep. Leaving at once is not worth that,
        // so it is kept aside until the search has a route of its own.
        let known = self.known.as_mut().filter(|known| !known.haul().proven());
        let aside = known.and_then(|known| known.plan.take_if(|plan| plan.route.is_empty()));
        let completed =
            |solution: Solution| Solution { plan: solution.plan.or(aside.clone()), ..solution };
        completed(self.search(budget, &mut |solution| match solution.plan {
            Some(_) => listener(solution),
            None => listener(&completed(solution.clone())),
        }))
    }

    fn search(mut self, budget: &Budget, listener: Listener) -> Solution {
        let (meter, floor) = (&Meter::start(budget), &Floor::new(self.level.board(), self.state));
        let mut flood = Flood::new(floor);
        let has_route = self.known.as_ref().is_some_and(|known| known.plan.is_some());
        if self.level.board().cell_count() > MOST_CELLS_WITHOUT_SWEEP && !has_route {
            self.known = Some(self.first_answer(floor, &mut flood, meter, listener));
        }
        let solved = self.run(floor, flood, meter, listener, |pipeline, hauls| {
            pipeline.solve(hauls).ok();
            pipeline.portfolio.incumbent.solution().clone()
        });
        solved.unwrap_or_else(|Spent| self.outset())
    }

    pub fn best_haul(mut self, budget: &Budget) -> Haul {
        let (meter, floor) = (&Meter::start(budget), &Floor::new(self.level.board(), self.state));
        let haul = self.run(floor, Flood::new(floor), meter, &mut |_| {}, |pipeline, mut hauls| {
            let shorten = |portfolio: &mut Portfolio, turn| {
                portfolio.shorten(if turn > FIRST_TURN { turn / VERDICT_DIVISOR } else { turn })
            };
            pipeline.find_best_haul(&mut hauls, shorten).ok();
            Haul { found: pipeline.portfolio.found(), bound: hauls.bound }
        });
        haul.unwrap_or_else(|Spent| self.outset().haul())
    }

    /// What is known with no search.
    fn outset(&self) -> Solution {
        self.known.clone().unwrap_or_else(|| {
            let reach = Reach::of(self.level.board(), self.state);
            let haul_bound = reach.can_leave().then(|| reach.loot());
            Solution { plan: None, haul_bound, lower_bound: 0 }
        })
    }

    /// A route and bounds for a map so large that even its zones may take too long.
    fn first_answer(
        &self,
        floor: &Floor,
        flood: &mut Flood,
        meter: &Meter,
        listener: Listener,
    ) -> Solution {
        let mut incumbent = Incumbent::new(self.level.board(), self.state, self.outset(), listener);
        let haul_bound = incumbent.solution().haul_bound;
        if let Some(moves) =
            haul_bound.and_then(|haul| forage(floor, self.state, haul, flood, meter))
        {
            incumbent.offer(moves);
            // A move takes one piece of loot at most.
            incumbent.raise(incumbent.plan().map_or(0, |plan| plan.loot - self.state.loot()));
        }
        incumbent.solution().clone()
    }

    /// Fails if the meter is spent before the task can start.
    fn run<T>(
        &mut self,
        floor: &Floor,
        mut flood: Flood,
        meter: &Meter,
        listener: Listener,
        task: impl FnOnce(&mut Pipeline, HaulSearch) -> T,
    ) -> Result<T, Spent> {
        let (board, state, method) = (self.level.board(), self.state, self.method);
        let zones = &Zones::new(floor, &mut flood, meter)?;
        let mut hauls = HaulSearch::new(zones, state, meter.budget.memory_bytes);
        let blank = Solution { plan: None, haul_bound: hauls.bound, lower_bound: 0 };
        let solution = self.known.take().into_iter().fold(blank, Solution::merged);
        hauls.bound = solution.haul_bound;
        let pool = &Pool::new(meter.budget.threads);
        let context =
            SolveContext { floor, zones, state, meter, pool, method, skeleton: &OnceLock::new() };
        let mut incumbent = Incumbent::new(board, state, solution, listener);
        incumbent.announce();
        let portfolio = Portfolio::new(context, incumbent, flood, take(&mut self.precedents));
        Ok(task(&mut Pipeline { portfolio, meter }, hauls))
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
        // Each look ahead takes a while on a huge map, so none starts late if there is a route.
        let zones = portfolio.context.zones.all.len();
        let keep_time = |portfolio: &Portfolio| match portfolio.incumbent.plan() {
            Some(_) => meter.spend(zones),
            None => Ok(()),
        };
        loop {
            keep_time(portfolio)?;
            let raid = meter.slice(turn, |meter| hauls.improve(portfolio.found(), meter));
            portfolio.raid = raid.or(portfolio.raid.take());
            if portfolio.found() < hauls.bound && !std::mem::replace(&mut has_counted_keys, true) {
                keep_time(portfolio)?;
                hauls.count_keys(meter);
            }
            if portfolio.found() < hauls.bound {
                keep_time(portfolio)?;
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
