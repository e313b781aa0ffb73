//! Finds where along a route the outlook drops, by bisection.
//!
//! A stretch with the same outlook at both ends has no mistake in it, so a good route needs few
//! solves however long it is. A stretch that is mostly waste is one detour, and only its ends are
//! looked for, so a bad route needs few as well.
//!
//! An outlook that is not proven is held to its neighbours: the moves that were played lead from it
//! to the next, and walking back leads to the one before. So a search that did badly does not make
//! a mistake of a good move.

use std::{collections::BTreeMap, time::Duration};

use crate::{
    coach::{Coach, replay::Replay, routes},
    rules::{Board, Direction, Step},
    solver::{Allowance, Budget, Solution, Solver},
};

/// One position may take this part of the time that is left,
const SHARES: u32 = 8;
/// but has at least this part of the whole, since a starved search is worse than none.
const LEAST_SHARES: u32 = 64;

/// The best way to go on after the first `played` moves.
#[derive(Clone)]
pub struct Outlook {
    pub played: usize,
    pub rest: Solution,
    /// Whether the moves from here to the next outlook have been told apart as far as they need be.
    pub analysed: bool,
}

impl Outlook {
    /// The loot and the moves of the whole heist.
    fn finish(&self) -> Option<(u32, u32)> {
        self.rest.plan.as_ref().map(|plan| (plan.loot, self.played as u32 + plan.moves()))
    }

    /// The moves lost from here to a later outlook; `None` if loot or the way out was lost.
    pub fn cost_until(&self, later: &Self) -> Option<u32> {
        let Some((loot, moves)) = self.finish() else { return Some(0) };
        let (later_loot, later_moves) = later.finish()?;
        (later_loot == loot).then(|| later_moves - moves)
    }
}

/// Outlooks in order, from the start. None is better than the one before it, and each loss of
/// loot between two of them is proven.
pub fn survey(coach: &mut Coach, steps: &[Step], budget: &Budget) -> Vec<Outlook> {
    let start = Outlook { played: 0, rest: coach.best.clone(), analysed: false };
    let board = coach.level.board();
    let mut search = Bisection {
        board,
        solver: &mut coach.solver,
        steps,
        replay: Replay::new(board, steps),
        allowance: Allowance::new(budget),
        least_time: budget.time.map(|time| time / LEAST_SHARES),
        known: BTreeMap::from([(0, start)]),
    };
    search.visit(steps.len());
    // Every costly stretch is cut in turn, so that a short budget is spread over the route.
    while let stretches @ [_, ..] = &search.costly_stretches()[..]
        && stretches.iter().all(|&(from, to)| search.divide(from, to).is_some())
    {}

    let mut outlooks: Vec<_> = search.known.into_values().collect();
    // Loot that a search merely failed to find is not lost.
    outlooks.dedup_by(|later, earlier| {
        let is_doubtful = earlier.cost_until(later).is_none()
            && later.rest.haul_bound >= earlier.rest.haul().found;
        earlier.analysed &= !is_doubtful;
        is_doubtful
    });
    outlooks
}

/// Its methods return `None` once the budget has run out.
struct Bisection<'a> {
    board: &'a Board,
    solver: &'a mut Solver,
    steps: &'a [Step],
    replay: Replay<'a>,
    allowance: Allowance<'a>,
    least_time: Option<Duration>,
    known: BTreeMap<usize, Outlook>,
}

impl Bisection<'_> {
    fn cost(&self, from: usize, to: usize) -> Option<u32> {
        self.known[&from].cost_until(&self.known[&to])
    }

    fn costly_stretches(&self) -> Vec<(usize, usize)> {
        let stretches = self.known.keys().copied().zip(self.known.keys().copied().skip(1));
        let is_open = |&(from, to): &(usize, usize)| {
            to - from > 1 && !self.known[&from].analysed && self.cost(from, to) != Some(0)
        };
        stretches.filter(is_open).collect()
    }

    fn divide(&mut self, from: usize, to: usize) -> Option<()> {
        let middle = from.midpoint(to);
        let central = |wanted: &dyn Fn(Step, Step) -> bool| {
            (from + 1..to)
                .filter(|&played| wanted(self.steps[played - 1], self.steps[played]))
                .min_by_key(|played| played.abs_diff(middle))
        };
        let stop = central(&|arrival, _| arrival.effect.is_some());
        let about_turn = central(&|arrival, departure| arrival.from == departure.to);
        match (stop, self.cost(from, to), about_turn) {
            (Some(stop), ..) => self.visit(stop),
            (_, Some(cost), _) if 2 * cost as usize >= to - from => self.trim(from, to, cost),
            (_, Some(_), Some(turn)) => self.visit(self.dead_end(from, turn)).and(self.visit(turn)),
            _ => self.visit(middle),
        }
    }

    /// Where the steps begin that are retraced after an about-turn: most likely, a wrong turn.
    fn dead_end(&self, from: usize, turn: usize) -> usize {
        let there_and_back = self.steps[from..turn].iter().rev().zip(&self.steps[turn..]);
        turn - there_and_back.take_while(|(there, back)| there.from == back.to).count()
    }

    /// Finds the first and last costly moves of a stretch.
    fn trim(&mut self, from: usize, to: usize, cost: u32) -> Option<()> {
        // A step that can be walked back costs two moves at most.
        let reversible = self.steps[from..to].iter().all(|step| step.reversible);
        if !(reversible && cost as usize == 2 * (to - from)) {
            let first = self.bisect(from, to, |this, played| this.cost(from, played) == Some(0))?;
            self.bisect(first - 1, to, |this, played| this.cost(played, to) != Some(0))?;
        }
        self.known.range_mut(from..to).for_each(|(_, outlook)| outlook.analysed = true);
        Some(())
    }

    /// The first position after `low` at which `holds` fails, as it does at `high`.
    fn bisect(
        &mut self,
        mut low: usize,
        mut high: usize,
        holds: impl Fn(&Self, usize) -> bool,
    ) -> Option<usize> {
        while high - low > 1 {
            let middle = low.midpoint(high);
            self.visit(middle)?;
            if holds(self, middle) { low = middle } else { high = middle }
        }
        Some(high)
    }

    /// Adds the outlook at a position. That at the route's end is added however late it is.
    fn visit(&mut self, played: usize) -> Option<()> {
        if self.known.contains_key(&played) {
            return Some(());
        }
        let (before, after) = (self.before(played)?, self.after(played));
        if after.is_some() && self.allowance.is_spent() {
            return None;
        }
        let is_plain_waste = after.is_some_and(|after| self.is_plain_waste(before, after));
        let (earlier, steps) = (&self.known[&before].rest, &self.steps[before..played]);
        let (mut rest, state) = (routes::rest_of(earlier, steps), self.replay.after(played));
        if rest.plan.is_none() {
            let later = after.map(|at| (&self.steps[played..at], &self.known[&at].rest));
            let way_on = later.map_or(Vec::new(), |(steps, later)| routes::way_on(steps, later));
            routes::offer(&mut rest, self.board, state, way_on);
            routes::offer(&mut rest, self.board, state, routes::way_back(earlier, steps));
            if !is_plain_waste && !rest.proven() {
                let share = self.allowance.share(SHARES);
                let time = share.time.max(self.least_time).min(self.allowance.share(1).time);
                self.solver.learn(state, &rest);
                rest =
                    self.solver.solve(state, &Budget { time, ..share }, &mut |_| {}).merged(rest);
                if after.is_some() && !rest.proven() && self.allowance.is_spent() {
                    return None;
                }
            }
        }
        self.known.insert(played, Outlook { played, rest, analysed: false });
        self.reconcile(played);
        Some(())
    }

    /// Whether the best that is known for a stretch is the player's own way, straightened. The
    /// solver then has nothing to add to the mistakes in it.
    fn is_plain_waste(&mut self, from: usize, to: usize) -> bool {
        let known = &self.known[&from].rest;
        let own = routes::way_on(&self.steps[from..to], &self.known[&to].rest);
        let Some(best) = known.plan.as_ref().filter(|_| !known.proven()) else { return false };
        let own = routes::best_plan(self.board, self.replay.after(from), own);
        own.is_some_and(|own| !best.beats(&own))
    }

    /// Passes a new outlook's plan on to its neighbours, for as long as they gain by it.
    fn reconcile(&mut self, played: usize) {
        let mut at = played;
        while let Some(later) = self.after(at)
            && self.offer(later, routes::way_back(&self.known[&at].rest, &self.steps[at..later]))
        {
            at = later;
        }
        while let Some(earlier) = self.before(at) {
            let way_on = routes::way_on(&self.steps[earlier..at], &self.known[&at].rest);
            if !self.offer(earlier, way_on) && earlier < played {
                break;
            }
            at = earlier;
        }
    }

    fn offer(&mut self, played: usize, moves: Vec<Direction>) -> bool {
        let outlook = self.known.get_mut(&played).expect("the position was visited");
        routes::offer(&mut outlook.rest, self.board, self.replay.after(played), moves)
    }

    fn before(&self, played: usize) -> Option<usize> {
        self.known.range(..played).next_back().map(|(&before, _)| before)
    }

    fn after(&self, played: usize) -> Option<usize> {
        self.known.range(played + 1..).next().map(|(&after, _)| after)
    }
}
