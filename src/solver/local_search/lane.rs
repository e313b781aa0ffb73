//! One line of search, in *rounds*.
//!
//! A round of annealing cools from hot to cold, and starts from a route found elsewhere, a
//! [new walk](super::build), the best walk, or a [part](super::focus) of that. Rounds of
//! [reordering](super::reorder) come between those, more often the fewer doors there are.

use std::{
    cmp::{Ordering, Reverse},
    ops::Range,
};

use rand::RngExt;

use super::{
    annealer::WalkAnnealer,
    focus::Focus,
    itinerary::Pass,
    reorder::{FULL_KICKS, PHASE_SIZES},
};
use crate::{
    rules::Cell,
    solver::{
        budget::{Meter, Spent},
        map::Skeleton,
    },
};

/// From this many stops, some rounds anneal only a part of the best walk.
const FEWEST_STOPS_FOR_PARTS: usize = 50;
/// With more than this, even a round on the whole has a focus, which roves. Such a round would not
/// pay before parts have had some effort.
const MOST_STOPS_AT_ONCE: usize = 250;
const EFFORT_BEFORE_ROVING: f64 = 10.0;
/// With this many stops, parts get as many steps as whole walks do.
const PARTS_BREAK_EVEN: usize = 100;
/// How many of the walk's vertices a part has.
const PART_SIZES: Range<usize> = 50..220;
/// The heat at the start of a round, in mean legs: for a new walk, and for one that is good
/// already.
const HEAT_WHEN_NEW: f64 = 2.5;
const HEAT_WHEN_GOOD: f64 = 1.8;
/// The heat at the end of a round, in moves.
const LAST_HEAT: f64 = 0.5;
/// A round's *effort* is its steps for each stop. It grows by a large share of all effort so far
/// until it is full, and then by a small one. A round with less than full effort is cooler.
const FULL_EFFORT: f64 = 60.0;
const EARLY_GROWTH: f64 = 0.5;
const LATE_GROWTH: f64 = 0.1;
/// A round is as long as if the walk had this many more stops, since fines take time to settle.
const SETTLING: usize = 20;
/// The kicks for each stop in the first round of reordering. They grow as effort does.
const FIRST_KICKS: f64 = 0.1;
/// Reordering a new walk would not pay before the best one has had this many.
const KICKS_BEFORE_RESTARTS: f64 = 3.0;
/// How many of the walk's vertices it takes at once, if there are too many stops for one phase.
const REORDERED_PART_SIZES: Range<usize> = 1200..1800;
/// Its work for each tick of annealing goes by the odds that two stops are in one phase. With this
/// many stops it gets no more than annealing does.
const REORDERING_BREAK_EVEN: f64 = 150.0;
const LEAST_REORDERING: f64 = 0.01;
const MOST_REORDERING: f64 = 4.0;

/// The cells at which a route, perhaps from another position, takes an item or spends a key, and
/// the loot that it leaves with.
pub type Precedent = (Vec<Cell>, u32);

/// More loot is better, then fewer moves.
pub type Merit = (u32, Reverse<u32>);

/// A walk that the rules allow.
#[derive(Clone)]
struct Lawful {
    passes: Vec<Pass>,
    merit: Merit,
}

/// Whether a lane mostly works on the best walk, or on new ones.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Intensify,
    Diversify,
}

/// What a round starts from.
#[derive(PartialEq)]
enum InitialWalk {
    Precedent(Precedent),
    NewWalk,
    Best,
    PartOfBest,
}

#[derive(Default)]
struct Round {
    steps: usize,
    steps_left: usize,
    first_heat: f64,
    /// The haul that it aims at. If it is `greedy`, that is always more than it has reached.
    haul: u32,
    greedy: bool,
    focus: Focus,
    /// If the focus roves, the steps between its moves.
    stay: Option<usize>,
    /// The merit of its best walk, and that walk's passes within the focus until they are
    /// collected.
    best: Option<Merit>,
    news: Option<Vec<Pass>>,
}

pub struct Lane<'a> {
    annealer: WalkAnnealer<'a>,
    purpose: Purpose,
    /// Those that have yet to be tried.
    precedents: Vec<Precedent>,
    /// No route leaves with more than this.
    haul_bound: u32,
    best: Option<Lawful>,
    /// How many stops the latest walk had, frozen or not.
    stops: usize,
    round: Round,
    /// The work that its turns add up to.
    allowed: usize,
    effort_so_far: f64,
    /// The steps that parts of the best walk are due before the next round on a whole one.
    steps_for_parts: usize,
    /// The work that reordering is due, and how much it earns by each tick of annealing.
    reordering_due: f64,
    reordering_share: f64,
    /// The kicks for each stop in all rounds of reordering.
    kicks_so_far: f64,
}

impl<'a> Lane<'a> {
    pub fn new(skeleton: &'a Skeleton, purpose: Purpose) -> Self {
        Self {
            annealer: WalkAnnealer::new(skeleton, purpose as u64),
            purpose,
            precedents: Vec::new(),
            haul_bound: 0,
            best: None,
            stops: 0,
            round: Round::default(),
            allowed: 0,
            effort_so_far: 0.0,
            steps_for_parts: 0,
            reordering_due: 0.0,
            reordering_share: 0.0,
            kicks_so_far: 0.0,
        }
    }

    /// Has a round start from a route found elsewhere. The last one suggested is tried at once.
    pub fn suggest(&mut self, precedent: Precedent) {
        self.precedents.push(precedent);
        self.round.steps_left = 0;
    }

    /// Searches on for about `ticks`, or until a walk has the `ideal` merit that none can beat.
    pub fn run(&mut self, ideal: Merit, ticks: usize, meter: &Meter) -> Result<(), Spent> {
        self.haul_bound = ideal.0;
        // A round of reordering may overrun a turn, and then the next turn is shorter.
        self.allowed = self.allowed.min(self.annealer.spent) + ticks;
        while self.annealer.spent < self.allowed && self.round.best < Some(ideal) {
            let (before, is_between_rounds) = (self.annealer.spent, self.round.steps_left == 0);
            if is_between_rounds {
                self.collect();
            }
            let reorders = is_between_rounds && self.is_reordering_due();
            match (reorders, is_between_rounds) {
                (true, _) => self.reorder(meter)?,
                (false, true) => self.begin_round(meter)?,
                (false, false) => self.step(),
            }
            self.annealer.spend(meter)?;
            let work = (self.annealer.spent - before) as f64;
            self.reordering_due += if reorders { -work } else { self.reordering_share * work };
        }
        Ok(())
    }

    /// The merit and the vertices of the best walk so far.
    pub fn best(&self) -> Option<(Merit, impl Iterator<Item = u32>)> {
        self.best.as_ref().map(|best| (best.merit, best.passes.iter().map(|pass| pass.vertex)))
    }

    /// Gives both lanes the better of their best walks. If those tie, each keeps its own.
    pub fn share_best(&mut self, other: &mut Self) {
        self.collect();
        other.collect();
        let merit = |lane: &Self| lane.best.as_ref().map(|best| best.merit);
        match merit(self).cmp(&merit(other)) {
            Ordering::Less => self.best.clone_from(&other.best),
            Ordering::Equal => {}
            Ordering::Greater => other.best.clone_from(&self.best),
        }
    }

    /// Whether the walk is too long even to be reordered whole.
    pub fn works_in_parts(&self) -> bool {
        self.stops >= PHASE_SIZES.end
    }

    fn step(&mut self) {
        let Round { steps, steps_left, first_heat, .. } = self.round;
        let (left, last_heat) = (steps_left as f64 / steps as f64, LAST_HEAT.min(first_heat));
        self.annealer.step(last_heat + (first_heat - last_heat) * left * left * left);
        self.round.steps_left -= 1;
        self.note();
        if self.round.stay.is_some_and(|stay| self.round.steps_left.is_multiple_of(stay)) {
            self.collect();
            let whole = self.round.focus.thaw(&self.annealer.walk.passes);
            self.annealer.walk.load(&whole);
            self.annealer.widen(self.round.haul);
            self.round.focus = self.annealer.narrow(PART_SIZES);
        }
    }

    /// Notes the walk in hand if it is the round's best, and raises the aim if it has been reached.
    fn note(&mut self) {
        let Self { annealer, round, .. } = self;
        if !annealer.debts.is_empty() {
            return;
        }
        let haul = annealer.skeleton.state.loot() + annealer.walk.loot;
        let merit = Some((haul, Reverse(annealer.walk.moves)));
        if merit > round.best {
            (round.best, round.news) = (merit, Some(annealer.walk.passes.clone()));
        }
        let aim = (haul + u32::from(round.greedy)).min(self.haul_bound);
        if aim > round.haul {
            round.haul = aim;
            round.steps_left = round.steps_left.max(round.steps / 2);
            annealer.aim_at(aim);
        }
    }

    /// Takes over the round's best walk if no other is better. Ties let the search drift.
    fn collect(&mut self) {
        if let Some((passes, merit)) = self.round.news.take().zip(self.round.best)
            && self.best.as_ref().is_none_or(|best| merit >= best.merit)
        {
            self.best = Some(Lawful { passes: self.round.focus.thaw(&passes), merit });
        }
    }

    fn is_reordering_due(&self) -> bool {
        self.reordering_due >= 0.0 && self.precedents.is_empty() && self.best.is_some()
    }

    /// A round of reordering, all at once.
    fn reorder(&mut self, meter: &Meter) -> Result<(), Spent> {
        let haul = self.best.as_ref().map_or(0, |best| best.merit.0);
        if self.purpose == Purpose::Intensify || self.kicks_so_far < KICKS_BEFORE_RESTARTS {
            self.load(&InitialWalk::Best, haul, meter)?;
        } else if !self.load(&InitialWalk::NewWalk, haul, meter)? || !self.annealer.is_lawful() {
            // Where new walks lack keys, annealing makes better use of them.
            self.reordering_share = LEAST_REORDERING;
            return Ok(());
        }
        self.stops = self.annealer.stops();
        self.round = Round { haul, ..Round::default() };
        if self.works_in_parts() {
            self.round.focus = self.annealer.narrow(REORDERED_PART_SIZES);
        }
        let kicks = FULL_KICKS.min(FIRST_KICKS + EARLY_GROWTH * self.kicks_so_far);
        self.kicks_so_far += kicks * self.annealer.stops() as f64 / self.stops as f64;
        let together = self.annealer.reorder(kicks, meter);
        let most = self.stops as f64 / REORDERING_BREAK_EVEN;
        self.reordering_share =
            (together / (1.0 - together)).min(most).clamp(LEAST_REORDERING, MOST_REORDERING);
        self.note();
        Ok(())
    }

    fn begin_round(&mut self, meter: &Meter) -> Result<(), Spent> {
        let origin = self.choose_origin();
        let found = self.best.as_ref().map(|best| best.merit.0);
        // While a richer route may exist, half of the rounds look for one.
        let greedy = self.annealer.rng.random();
        let haul = match &origin {
            InitialWalk::Precedent((_, haul)) => found.unwrap_or(0).max(*haul).min(self.haul_bound),
            // A new walk starts from nothing, so it may as well aim at everything. If that is too
            // much to be lawful, others work their way up.
            InitialWalk::NewWalk if self.annealer.rng.random() => self.haul_bound,
            _ => found.unwrap_or(0),
        };
        if !self.load(&origin, haul, meter)? {
            return Ok(());
        }

        self.round = self.plan_round(&origin, haul, greedy);
        self.note();
        // A precedent that needs no mending only has to compete for being the best.
        if matches!(origin, InitialWalk::Precedent(_))
            && self.round.best.is_some_and(|best| best.0 >= haul)
        {
            (self.round.steps_left, self.steps_for_parts) = (0, 0);
        }
        Ok(())
    }

    /// Sets the focus, length and heat of a round on the walk that has been loaded.
    fn plan_round(&mut self, origin: &InitialWalk, haul: u32, greedy: bool) -> Round {
        self.stops = self.annealer.stops();
        let mean_leg = f64::from(self.annealer.walk.moves) / self.stops as f64;
        let (is_long, is_part) =
            (self.stops > MOST_STOPS_AT_ONCE, *origin == InitialWalk::PartOfBest);
        let stay = (is_long && !is_part).then_some(100 + self.stops / 4);
        let focus =
            if is_long || is_part { self.annealer.narrow(PART_SIZES) } else { Focus::default() };
        let effort = f64::min(
            2.0 + EARLY_GROWTH * self.effort_so_far,
            FULL_EFFORT + LATE_GROWTH * self.effort_so_far,
        );
        let stops = if is_part { self.annealer.stops() } else { self.stops };
        let steps = (effort * (stops + SETTLING) as f64) as usize;
        self.effort_so_far += steps as f64 / (self.stops + SETTLING) as f64;
        self.steps_for_parts = match (is_part, is_long) {
            (true, _) => self.steps_for_parts.saturating_sub(steps),
            (false, true) => steps / 2,
            // Until then whole rounds make the larger gains.
            (false, false) if effort < FULL_EFFORT => 0,
            (false, false) => steps * self.stops / PARTS_BREAK_EVEN,
        };

        let heat = if *origin == InitialWalk::NewWalk { HEAT_WHEN_NEW } else { HEAT_WHEN_GOOD };
        let first_heat = heat * mean_leg * (effort / FULL_EFFORT).sqrt().min(1.0);
        Round {
            steps,
            steps_left: steps,
            first_heat,
            haul,
            greedy,
            focus,
            stay,
            best: None,
            news: None,
        }
    }

    fn choose_origin(&mut self) -> InitialWalk {
        let has_parts_due = self.stops >= FEWEST_STOPS_FOR_PARTS && self.steps_for_parts > 0;
        let is_long = self.stops > MOST_STOPS_AT_ONCE;
        match self.precedents.pop() {
            Some(precedent) => InitialWalk::Precedent(precedent),
            None if self.best.is_none() => InitialWalk::NewWalk,
            None if has_parts_due || is_long && self.effort_so_far < EFFORT_BEFORE_ROVING => {
                InitialWalk::PartOfBest
            }
            None if is_long || self.purpose == Purpose::Intensify => InitialWalk::Best,
            None => InitialWalk::NewWalk,
        }
    }

    /// Says whether there is now a walk to anneal.
    fn load(&mut self, origin: &InitialWalk, haul: u32, meter: &Meter) -> Result<bool, Spent> {
        let annealer = &mut self.annealer;
        annealer.widen(haul);
        match (origin, &self.best) {
            (InitialWalk::Precedent((events, _)), _) => annealer.retrace(events, meter),
            (InitialWalk::NewWalk, _) | (_, None) => annealer.roam(meter),
            (InitialWalk::Best | InitialWalk::PartOfBest, Some(best)) => {
                annealer.walk.load(&best.passes);
                annealer.adopt();
                Ok(true)
            }
        }
    }
}
