//! One solve from end to end: the best haul first, then the fewest moves for each way to get it.

use super::{
    Budget, Method, Plan, Solution,
    backward::Backward,
    budget::{Meter, Spent},
    crowd,
    haul::{HaulSearch, Raid},
    map::{FAR, Flood, Floor, Job, Zones},
    order,
    sweep::sweep,
};
use crate::rules::{Board, Cell, Direction, Letter, Route, State, Tile};

/// On a larger map the exact search may take a while to find any route, so a sweep comes first.
const MOST_CELLS_WITHOUT_SWEEP: usize = 128 * 128;

pub struct Request<'a> {
    pub board: &'a Board,
    pub state: &'a State,
    pub method: Method,
    /// What an earlier solve found out about this very position.
    pub known: Option<Solution>,
    /// The cells of the items in an order that was good from another position.
    pub guess: Vec<Cell>,
}

/// The best that is known so far. Every stage reports here.
pub struct Attempt<'a> {
    pub meter: &'a Meter<'a>,
    pub state: &'a State,
    pub method: Method,
    floor: &'a Floor<'a>,
    zones: &'a Zones<'a>,
    raid: &'a Raid,
    guess: Vec<Cell>,
    solution: Solution,
    swept: bool,
    polished: bool,
    /// The bound for the job in hand.
    job_bound: u32,
    /// The bound for all other jobs together.
    others_bound: u32,
    progress: &'a mut (dyn FnMut(&Solution) + Send),
}

impl Request<'_> {
    pub fn solve(self, budget: &Budget, progress: &mut (dyn FnMut(&Solution) + Send)) -> Solution {
        let Self { board, state, method, known, guess } = self;
        let meter = &Meter::start(budget);
        let floor = &Floor::new(board, state);
        let flood = &mut Flood::new(floor);
        let zones = &Zones::new(floor, flood);
        let mut hauls = meter.with_share(75, |meter| HaulSearch::run(zones, state, meter));
        let haul = hauls.haul();
        let mut solution =
            known.unwrap_or(Solution { plan: None, haul_bound: haul.bound, lower_bound: 0 });
        solution.haul_bound = solution.haul_bound.min(haul.bound);
        let Some(raid) = &hauls.best.take().filter(|raid| Some(raid.loot) >= solution.haul().found)
        else {
            progress(&solution);
            return solution;
        };
        solution.plan.take_if(|plan| plan.loot < raid.loot);

        let rivals = if haul.proven() {
            meter.with_share(50, |meter| hauls.rivals(raid, meter))
        } else {
            Err(Spent)
        };
        drop(hauls);
        let jobs: Vec<_> = [&raid.emptied].into_iter().chain(rivals.iter().flatten()).collect();
        let mut attempt = Attempt {
            meter,
            state,
            method,
            floor,
            zones,
            raid,
            guess,
            solution,
            swept: false,
            polished: false,
            job_bound: 0,
            others_bound: 0,
            progress,
        };
        let mut earlier_bound = if rivals.is_ok() { FAR } else { 0 };
        for (number, wanted) in (1..).zip(&jobs) {
            attempt.job_bound = 0;
            attempt.others_bound = if number == jobs.len() { earlier_bound } else { 0 };
            if attempt.work_on(wanted, flood).is_err() {
                break;
            }
            earlier_bound = earlier_bound.min(attempt.job_bound);
        }
        attempt.solution
    }
}

impl Attempt<'_> {
    /// Finds the fewest moves that take all loot in the `wanted` zones, by the search that suits.
    fn work_on(&mut self, wanted: &[bool], flood: &mut Flood) -> Result<(), Spent> {
        let (floor, is_large) =
            (self.floor, self.floor.board.cell_count() > MOST_CELLS_WITHOUT_SWEEP);
        if is_large {
            self.sweep(flood)?;
        }
        let job =
            &Job::new(floor.clone(), self.zones, self.state, wanted, self.method, self.meter)?;
        let can_order = order::can_solve(job, self.method);
        if self.search_backward(job, can_order, flood)? {
            self.raise(FAR);
            return Ok(());
        }
        if is_large || !can_order {
            self.sweep(flood)?;
            self.raise(crowd::lower_bound(job, flood));
            self.polish(flood)?;
        }
        if can_order {
            order::solve(job, flood, self)?;
            self.raise(FAR);
        }
        Ok(())
    }

    /// Says whether this suited the job, and settled it.
    fn search_backward(
        &mut self,
        job: &Job,
        can_order: bool,
        flood: &mut Flood,
    ) -> Result<bool, Spent> {
        let doors = job.floor.landmarks().filter(|(_, tile)| matches!(tile, Tile::Door(_))).count();
        let keys = job.stops.iter().filter(|stop| !stop.required).count();
        let suits = doors + keys >= self.method.fewest_locks_for_backward;
        let Some(backward) = suits.then(|| Backward::new(job)).flatten() else { return Ok(false) };
        // Where doors matter a great deal its bound is weak, so it gives way soon if it has a rival.
        let has_rival = can_order && keys <= 2 * Letter::COUNT;
        let bytes = self.meter.budget.memory_bytes / if has_rival { 16 } else { 1 };
        self.sweep(flood)?;
        backward.solve(flood, self, bytes)
    }

    /// Makes sure that there is a route, however long.
    pub fn sweep(&mut self, flood: &mut Flood) -> Result<(), Spent> {
        if !std::mem::replace(&mut self.swept, true) {
            let moves = sweep(self.floor, self.zones, self.state, self.raid, flood, self.meter)?;
            self.offer(moves);
        }
        Ok(())
    }

    fn polish(&mut self, flood: &mut Flood) -> Result<(), Spent> {
        if let Some(plan) = self.solution.plan.as_ref().filter(|_| !self.solution.proven())
            && !std::mem::replace(&mut self.polished, true)
        {
            self.offer(crowd::polish(self.floor, self.state, &plan.route, flood, self.meter)?);
        }
        Ok(())
    }

    /// The cells of the items and single-use doors, in orders that are worth starting from.
    pub fn likely_orders(&self) -> [Vec<Cell>; 2] {
        let best =
            self.solution.plan.as_ref().map(|plan| plan.events(self.floor.board, self.state));
        [best.unwrap_or_default(), self.guess.clone()]
    }

    fn moves_to_beat(&self) -> u32 {
        self.solution.plan.as_ref().map_or(FAR, Plan::moves)
    }

    /// The greatest length of a walk that would beat the best route, or `None` once there is none.
    pub fn longest_better(&self, job: &Job) -> Option<u32> {
        let bound = self.job_bound.max(self.solution.lower_bound);
        let longest = job.longest_below(self.moves_to_beat())?.min(FAR - 1);
        (job.moves_at_least(longest) >= bound).then_some(longest)
    }

    /// Plays a route through the rules up to its getaway, and keeps it if it is the best so far.
    pub fn offer(&mut self, mut moves: Vec<Direction>) {
        let (board, mut state) = (self.floor.board, self.state.clone());
        let mut played = 0;
        while !board.ends_heist(&state, self.raid.loot) {
            board.step(&mut state, moves[played]).expect("the solver's routes are legal");
            played += 1;
        }
        moves.truncate(played);
        let plan = Plan { route: Route(moves), loot: state.loot() };
        if self.solution.plan.as_ref().is_none_or(|best| plan.beats(best)) {
            self.solution.plan = Some(plan);
            (self.progress)(&self.solution);
        }
    }

    /// Records that the job in hand takes at least this many moves, or cannot beat the best route.
    pub fn raise(&mut self, moves: u32) {
        self.job_bound = self.job_bound.max(moves);
        let bound = self.job_bound.min(self.others_bound).min(self.moves_to_beat());
        if bound > self.solution.lower_bound {
            self.solution.lower_bound = bound;
            (self.progress)(&self.solution);
        }
    }
}
