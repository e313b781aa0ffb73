//! One solve from end to end: the best haul first, then the fewest moves for each way to get it.

use super::{
    Plan, Solution,
    budget::{Meter, Spent},
    haul::{HaulSearch, Raid},
    map::{Flood, Floor, Job, Zones},
    order, sweep,
};
use crate::rules::{Board, Direction, Route, State};

/// The best that is known so far. Every stage reports here.
pub struct Attempt<'a> {
    pub meter: &'a Meter<'a>,
    pub state: &'a State,
    floor: &'a Floor<'a>,
    zones: &'a Zones<'a>,
    raid: &'a Raid,
    solution: Solution,
    swept: bool,
    /// The bound for the job in hand.
    job_bound: u32,
    /// The bound for all other jobs together.
    others_bound: u32,
    progress: &'a mut (dyn FnMut(&Solution) + Send),
}

pub fn solve(
    board: &Board,
    state: &State,
    meter: &Meter,
    progress: &mut (dyn FnMut(&Solution) + Send),
) -> Solution {
    let floor = &Floor::new(board, state);
    let flood = &mut Flood::new(floor);
    let zones = &Zones::new(floor, flood);
    let mut hauls = meter.with_share(75, |meter| HaulSearch::run(zones, state, meter));
    let haul = hauls.haul();
    let solution = Solution { plan: None, haul_bound: haul.bound, lower_bound: 0 };
    let Some(raid) = &hauls.best.take() else {
        progress(&solution);
        return solution;
    };
    let rivals = if haul.proven() {
        meter.with_share(50, |meter| hauls.rivals(raid, meter))
    } else {
        Err(Spent)
    };
    drop(hauls);

    let mut attempt = Attempt {
        meter,
        state,
        floor,
        zones,
        raid,
        solution,
        swept: false,
        job_bound: 0,
        others_bound: 0,
        progress,
    };
    let jobs: Vec<&Vec<bool>> =
        [&raid.emptied].into_iter().chain(rivals.iter().flatten()).collect();
    let mut earlier_bound = if rivals.is_ok() { u32::MAX } else { 0 };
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

impl Attempt<'_> {
    fn work_on(&mut self, wanted: &[bool], flood: &mut Flood) -> Result<(), Spent> {
        let job = Job::new(self.floor.clone(), self.zones, self.state, wanted);
        if job.stops.len() > 20 {
            self.sweep()?;
        }
        order::solve(&job, flood, self)?;
        self.meter.spend(self.floor.board.cell_count())
    }

    /// Makes sure that there is a route, however long.
    pub fn sweep(&mut self) -> Result<(), Spent> {
        if !std::mem::replace(&mut self.swept, true) {
            let moves = sweep::sweep(self.floor, self.zones, self.state, self.raid, self.meter)?;
            self.offer(moves);
        }
        Ok(())
    }

    pub fn moves_to_beat(&self) -> Option<u32> {
        self.solution.plan.as_ref().map(Plan::moves)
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
        let bound =
            self.job_bound.min(self.others_bound).min(self.moves_to_beat().unwrap_or(u32::MAX));
        if bound > self.solution.lower_bound {
            self.solution.lower_bound = bound;
            (self.progress)(&self.solution);
        }
    }
}
