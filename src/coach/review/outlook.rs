//! Finds where along a route the outlook drops, by bisection.
//!
//! A stretch with the same outlook at both ends has no mistake in it, so a good route needs few
//! solves however long it is. A stretch that is mostly waste is one detour, and only its ends are
//! looked for, so a bad route needs few as well.

use std::collections::{BTreeMap, VecDeque};

use crate::{
    coach::{Coach, replay::Replay, rest_of},
    rules::{Board, Route, Step},
    solver::{Allowance, Budget, Plan, Solution, Solver},
};

/// The part of the remaining time that one position may take.
const SHARES: u32 = 8;

/// The best way to go on after the first `played` moves.
#[derive(Clone)]
pub struct Outlook {
    pub played: usize,
    pub rest: Solution,
}

impl Outlook {
    /// The loot and the moves of the whole heist.
    pub fn finish(&self) -> Option<(u32, u32)> {
        self.rest.plan.as_ref().map(|plan| (plan.loot, self.played as u32 + plan.moves()))
    }

    /// The moves lost from here to a later outlook; `None` if loot or the way out was lost.
    pub fn cost_until(&self, later: &Self) -> Option<u32> {
        match (self.finish(), later.finish()) {
            (None, _) => Some(0),
            (Some((loot, _)), Some((later_loot, _))) if later_loot > loot => Some(0),
            (Some((loot, moves)), Some((later_loot, later_moves))) if later_loot == loot => {
                Some(later_moves.saturating_sub(moves))
            }
            _ => None,
        }
    }

    /// Takes up a plan if it beats the one that the solver found in its time.
    fn offer(&mut self, plan: Plan) {
        if self.rest.plan.as_ref().is_none_or(|known| plan.beats(known)) {
            self.rest.plan = Some(plan);
        }
    }
}

/// Outlooks in order, from the start. None is better than the one before it, and each loss of
/// loot between two of them is proven.
pub fn survey(coach: &mut Coach, steps: &[Step], budget: &Budget) -> Vec<Outlook> {
    let start = Outlook { played: 0, rest: coach.opening.clone() };
    let known = BTreeMap::from([(0, start)]);
    let (board, solver) = (coach.level.board(), &mut coach.solver);
    let (replay, allowance) = (Replay::new(board, steps), Allowance::new(budget));
    let mut survey = Survey { board, solver, steps, replay, allowance, known };
    survey.solve(steps.len());
    survey.divide();
    reconcile(survey.known.into_values().collect(), steps)
}

struct Survey<'a> {
    board: &'a Board,
    solver: &'a mut Solver,
    steps: &'a [Step],
    replay: Replay<'a>,
    allowance: Allowance<'a>,
    known: BTreeMap<usize, Outlook>,
}

impl Survey<'_> {
    fn solve(&mut self, played: usize) {
        let state = self.replay.after(played);
        let (_, previous) = self.known.range(..=played).next_back().expect("the start is known");
        let rest =
            rest_of(&previous.rest, &self.steps[previous.played..played]).unwrap_or_else(|| {
                self.solver.solve(state, &self.allowance.share(SHARES), &mut |_| {})
            });
        let outlook = self.known.entry(played).or_insert(Outlook { played, rest });
        if self.board.may_leave(state) {
            outlook.offer(Plan { route: Route::default(), loot: state.loot() });
        }
    }

    fn cost(&self, from: usize, to: usize) -> Option<u32> {
        self.known[&from].cost_until(&self.known[&to])
    }

    /// Cuts every costly stretch in turn, so that a short budget is spread over the route.
    fn divide(&mut self) {
        let mut stretches = VecDeque::from([(0, self.steps.len())]);
        while let Some((from, to)) = stretches.pop_front().filter(|_| !self.allowance.is_spent()) {
            let cost = self.cost(from, to);
            if cost == Some(0) || to - from <= 1 {
                continue;
            }
            let middle = from.midpoint(to);
            let central = |wanted: &dyn Fn(Step, Step) -> bool| {
                (from + 1..to)
                    .filter(|&played| wanted(self.steps[played - 1], self.steps[played]))
                    .min_by_key(|played| played.abs_diff(middle))
            };
            let stop = central(&|arrival, _| arrival.effect.is_some());
            let about_turn = central(&|arrival, departure| arrival.from == departure.to);
            let mut cuts = match (stop, cost, about_turn) {
                (Some(stop), ..) => vec![from, stop, to],
                (_, Some(cost), _) if 2 * cost as usize >= to - from => {
                    self.trim(from, to, cost);
                    continue;
                }
                (_, Some(_), Some(turn)) => vec![from, self.dead_end(from, turn), turn, to],
                _ => vec![from, middle, to],
            };
            cuts.dedup();
            cuts.iter().for_each(|&cut| self.solve(cut));
            stretches.extend(cuts.array_windows().map(|&[from, to]| (from, to)));
        }
    }

    /// Where the steps begin that are retraced after an about-turn: most likely, a wrong turn.
    fn dead_end(&self, from: usize, turn: usize) -> usize {
        let there_and_back = self.steps[from..turn].iter().rev().zip(&self.steps[turn..]);
        turn - there_and_back.take_while(|(there, back)| there.from == back.to).count()
    }

    /// Finds the first and last costly moves of a stretch.
    fn trim(&mut self, from: usize, to: usize, cost: u32) {
        // A step that can be walked back costs two moves at most.
        let reversible = self.steps[from..to].iter().all(|step| step.reversible);
        if !(reversible && cost as usize == 2 * (to - from)) {
            let first =
                self.bisect(from, to, |survey, played| survey.cost(from, played) == Some(0));
            self.bisect(first - 1, to, |survey, played| survey.cost(played, to) != Some(0));
        }
    }

    /// The first position after `low` at which `holds` fails, as it does at `high`.
    fn bisect(
        &mut self,
        mut low: usize,
        mut high: usize,
        holds: impl Fn(&Self, usize) -> bool,
    ) -> usize {
        while high - low > 1 && !self.allowance.is_spent() {
            let middle = low.midpoint(high);
            self.solve(middle);
            if holds(self, middle) { low = middle } else { high = middle }
        }
        high
    }
}

/// Makes unproven outlooks agree with each other. Proven ones already do.
fn reconcile(mut outlooks: Vec<Outlook>, steps: &[Step]) -> Vec<Outlook> {
    // The moves that were played lead from each position to whatever was found at the next.
    for index in (1..outlooks.len()).rev() {
        let (earlier, later) = (&outlooks[index - 1], &outlooks[index]);
        if let Some(plan) = later.rest.plan.as_ref().filter(|_| !earlier.rest.proven()) {
            let played = steps[earlier.played..later.played].iter().map(|step| step.direction);
            let route = played.chain(plan.route.iter().copied()).collect();
            let plan = Plan { route, loot: plan.loot };
            outlooks[index - 1].offer(plan);
        }
    }
    // Loot that a search merely failed to find is not lost.
    outlooks.dedup_by(|later, earlier| {
        earlier.cost_until(later).is_none() && later.rest.haul_bound >= earlier.rest.haul().found
    });
    outlooks
}
