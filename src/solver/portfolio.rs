//! The searches that suit any level and can be cut short at any time, taking turns.
//!
//! They work on the [`Skeleton`], which is made when they first get a turn, so a level that an
//! exact engine settles at once never pays for them. Turns are measured in work, not time.

use std::{cmp::Reverse, sync::OnceLock};

use super::{
    Method, Plan,
    bounds::{HeldKarp, Proof, best_first, frontier::Frontier},
    budget::{Meter, Spent},
    haul::Raid,
    incumbent::Incumbent,
    local_search::{LocalSearch, Merit, Precedent},
    map::{Demand, Flood, Floor, Skeleton, Zones},
    sweep::{imitate, plunder, sweep},
    threads::Pool,
};
use crate::rules::State;

/// The longest that the local search keeps a better route to itself: about 20 ms.
const LONGEST_TURN: usize = 1 << 22;
const SHORTEST_TURN: usize = 1 << 18;
const LONGEST_HEAD_START: usize = 1 << 26;
/// For each tick of their lane, the bounds get one in this many.
const HELD_KARP_DIVISOR: usize = 3;
const EXHAUSTIVE_DIVISOR: usize = 6;
/// An exhaustive search that fails starts again when it can have this many times the work.
const RETRY_FACTOR: usize = 4;

/// What every stage of one solve works from.
#[derive(Clone, Copy)]
pub struct SolveContext<'a> {
    pub floor: &'a Floor<'a>,
    pub zones: &'a Zones<'a>,
    pub state: &'a State,
    pub meter: &'a Meter<'a>,
    pub pool: &'a Pool,
    pub method: Method,
    pub skeleton: &'a OnceLock<Skeleton<'a>>,
}

pub struct Portfolio<'a> {
    pub context: SolveContext<'a>,
    pub incumbent: Incumbent<'a>,
    pub flood: Flood,
    /// A way to the best haul so far, while no route has that much.
    pub raid: Option<Raid>,
    /// Routes to start from. The last is the most promising.
    pub precedents: Vec<Precedent>,
    has_swept: bool,
    /// The memory that the engine in charge leaves free.
    pub spare_bytes: usize,
    local_search: Option<LocalSearch<'a>>,
    /// How many of the precedents it has been told of.
    suggested: usize,
    /// The loot and moves of the best route that the local search has found or been told of.
    shared: Option<Merit>,
    bounds: Option<Bounds<'a>>,
}

/// The work on bounds for one haul.
struct Bounds<'a> {
    haul: u32,
    demand: Demand,
    held_karp: HeldKarp<'a>,
    frontier: Option<Frontier<'a>>,
    /// The ticks that Held-Karp steps are owed, and those saved up for the exhaustive searches.
    owed: isize,
    saved: usize,
    last_try: usize,
}

impl<'a> Portfolio<'a> {
    pub fn new(
        context: SolveContext<'a>,
        incumbent: Incumbent<'a>,
        flood: Flood,
        precedents: Vec<Precedent>,
    ) -> Self {
        Self {
            context,
            incumbent,
            flood,
            raid: None,
            precedents,
            has_swept: false,
            spare_bytes: context.meter.budget.memory_bytes / 8,
            local_search: None,
            suggested: 0,
            shared: None,
            bounds: None,
        }
    }

    /// The most loot that some route is known to leave with.
    pub fn found(&self) -> Option<u32> {
        self.incumbent.solution().haul().found.max(self.raid.as_ref().map(|raid| raid.loot))
    }

    /// Makes sure that there is a route with that loot, and none worse than a precedent gives.
    pub fn sweep(&mut self) -> Result<(), Spent> {
        let SolveContext { floor, zones, state, meter, .. } = self.context;
        if !std::mem::replace(&mut self.has_swept, true) {
            for (events, _) in &self.precedents {
                let precedent = (&events[..], self.found().unwrap_or(0));
                let moves = imitate(floor, state, precedent, &mut self.flood, meter)?;
                moves.into_iter().for_each(|moves| self.incumbent.offer(moves));
            }
            if self.found() < self.incumbent.solution().haul_bound {
                let moves = plunder(floor, zones, state, &mut self.flood, meter);
                moves.into_iter().for_each(|moves| self.incumbent.offer(moves));
            }
        }
        let found = self.incumbent.solution().haul().found;
        if let Some(raid) = self.raid.as_ref().filter(|raid| Some(raid.loot) > found) {
            self.incumbent.offer(sweep(floor, zones, state, raid, &mut self.flood, meter)?);
        }
        Ok(())
    }

    /// Spends about one and a half times `ticks` on routes and bounds, or less if they meet.
    pub fn improve(&mut self, mut ticks: usize) -> Result<(), Spent> {
        // On a huge map it takes a while to spell a route out, so turns are longer there.
        let longest = LONGEST_TURN.max(100 * self.context.floor.board.cell_count());
        while ticks > 0 && !self.incumbent.solution().proven() {
            let turn = ticks.min(longest);
            self.take_turn(turn, true)?;
            ticks -= turn;
        }
        Ok(())
    }

    /// As [`Self::improve`], but a turn too short to be of use is not taken.
    pub fn precede(&mut self, ticks: usize) -> Result<(), Spent> {
        self.improve(if ticks < SHORTEST_TURN { 0 } else { ticks.min(LONGEST_HEAD_START) })
    }

    /// Gives the local search a turn.
    pub fn shorten(&mut self, ticks: usize) -> Result<(), Spent> {
        self.take_turn(ticks, false)
    }

    /// Each of the two lanes gets three quarters of `ticks`, and the bounds are part of the second.
    fn take_turn(&mut self, ticks: usize, with_bounds: bool) -> Result<(), Spent> {
        self.sweep()?;
        let ticks = ticks - ticks / 4;
        let tighten = |this: &mut Self| with_bounds.then(|| this.tighten(ticks).ok()).flatten();
        let SolveContext { floor, state, meter, pool, method, .. } = self.context;
        let Some(haul_bound) =
            self.incumbent.solution().haul_bound.filter(|_| method.improve_routes)
        else {
            tighten(self);
            return meter.spend(ticks);
        };
        let skeleton = self.skeleton()?;
        let mut search =
            self.local_search.take().unwrap_or_else(|| LocalSearch::new(skeleton, pool));
        let merit = |plan: &Plan| (plan.loot, Reverse(plan.moves()));
        if let Some(plan) = self.incumbent.plan().filter(|&plan| Some(merit(plan)) > self.shared) {
            search.suggest((plan.events(floor.board, state), plan.loot));
            self.shared = Some(merit(plan));
        }
        for precedent in &self.precedents[self.suggested..] {
            search.suggest(precedent.clone());
        }
        self.suggested = self.precedents.len();

        let ideal = (haul_bound, Reverse(self.incumbent.solution().lower_bound));
        search.run(ideal, ticks, meter, || tighten(self).unwrap_or(0));
        if let Some((merit, walk)) = search.best().filter(|&(merit, _)| Some(merit) > self.shared) {
            self.shared = Some(merit);
            self.incumbent.offer(skeleton.spell_out(walk, &mut self.flood));
        }
        self.local_search = Some(search);
        meter.spend(1)
    }

    /// Gives the bounds their share of a turn, and returns the ticks that this comes to.
    fn tighten(&mut self, ticks: usize) -> Result<usize, Spent> {
        let SolveContext { meter, method, .. } = self.context;
        let Some(mut bounds) = self.take_bounds()? else { return Ok(0) };
        let skeleton = self.skeleton()?;
        let share = if bounds.held_karp.has_converged() { 0 } else { ticks / HELD_KARP_DIVISOR };
        bounds.owed += share as isize;
        while bounds.owed > 0 && !bounds.held_karp.has_converged() && !self.is_settled() {
            let ticks = bounds.held_karp.step(self.incumbent.moves_to_beat());
            self.incumbent.raise(skeleton.round_up(bounds.held_karp.bound()));
            bounds.owed -= ticks as isize;
            meter.spend(ticks)?;
        }
        bounds.saved += ticks / EXHAUSTIVE_DIVISOR;
        if bounds.saved >= RETRY_FACTOR * bounds.last_try {
            let ticks = std::mem::take(&mut bounds.saved);
            bounds.last_try = ticks;
            // Few maps are narrow enough for this one to start at all, so it may take longer.
            self.search_frontier(&mut bounds, (8 * ticks).max(LONGEST_TURN), self.spare_bytes)?;
            if method.best_first && !self.is_settled() {
                let (below, bytes) = (self.incumbent.moves_to_beat(), self.spare_bytes);
                let search = |meter: &Meter| {
                    best_first::search(skeleton, &bounds.demand, below, bytes, meter)
                };
                let Proof { bound, walk } = meter.slice(ticks, search);
                if let Some(walk) = walk {
                    self.incumbent.offer(skeleton.spell_out(walk, &mut self.flood));
                }
                self.incumbent.raise(skeleton.round_up(bound));
            }
        }
        self.bounds = Some(bounds);
        Ok(share + ticks / EXHAUSTIVE_DIVISOR)
    }

    /// Tries the frontier search at once, with most of the memory, if it may take under `ticks`.
    pub fn try_frontier(&mut self, ticks: usize) -> Result<(), Spent> {
        if let Some(mut bounds) = self.take_bounds()? {
            self.search_frontier(&mut bounds, ticks, self.context.meter.budget.memory_bytes / 2)?;
            self.bounds = Some(bounds);
        }
        if self.suggested < self.precedents.len() {
            self.shorten(SHORTEST_TURN)?;
        }
        Ok(())
    }

    fn search_frontier(
        &mut self,
        bounds: &mut Bounds,
        ticks: usize,
        bytes: usize,
    ) -> Result<(), Spent> {
        let is_worth_a_try = |frontier: &&Frontier| frontier.ticks <= ticks && !self.is_settled();
        let Some(frontier) = bounds.frontier.as_ref().filter(is_worth_a_try) else { return Ok(()) };
        let (skeleton, below) = (self.skeleton()?, self.incumbent.moves_to_beat());
        let search = |meter: &Meter| frontier.search(&bounds.demand, below, bytes, meter);
        let Ok(Proof { bound, walk }) = self.context.meter.slice(ticks, search) else {
            return Ok(());
        };
        bounds.frontier = None;
        self.incumbent.raise(bound);
        // The local search mends that walk if the rules forbid it.
        if let Some(walk) = walk {
            self.precedents.push((
                walk.into_iter().map(|vertex| skeleton.vertex(vertex).cell).collect(),
                bounds.haul,
            ));
        }
        Ok(())
    }

    /// The work so far on bounds for the plan's loot, if there is a plan.
    fn take_bounds(&mut self) -> Result<Option<Bounds<'a>>, Spent> {
        let Some(haul) = self.incumbent.plan().map(|plan| plan.loot) else { return Ok(None) };
        let (skeleton, method) = (self.skeleton()?, self.context.method);
        Ok(self.bounds.take().filter(|bounds| bounds.haul == haul).or_else(|| {
            let demand = skeleton.demand(haul);
            let held_karp = HeldKarp::new(skeleton, &demand);
            let frontier = method.frontier.then(|| Frontier::new(skeleton)).flatten();
            Some(Bounds { haul, demand, held_karp, frontier, owed: 0, saved: 0, last_try: 0 })
        }))
    }

    /// Whether no route with the plan's loot is shorter.
    fn is_settled(&self) -> bool {
        self.incumbent.solution().lower_bound >= self.incumbent.moves_to_beat()
    }

    fn skeleton(&self) -> Result<&'a Skeleton<'a>, Spent> {
        let SolveContext { floor, zones, state, meter, skeleton, .. } = self.context;
        if let Some(skeleton) = skeleton.get() {
            return Ok(skeleton);
        }
        let made = Skeleton::new(floor, zones, state, meter)?;
        Ok(skeleton.get_or_init(|| made))
    }
}
