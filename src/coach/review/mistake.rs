//! Joins the drops in the outlook into mistakes, each with a sentence.

use std::fmt;

use serde::Serialize;

use super::{
    fork::{Approach, Fork},
    outlook::Outlook,
};
use crate::{
    coach::{Loss, Sentence, Stop, ahead::Ahead, names::Names, replay::Replay, stops},
    level::{Level, wording::counted},
    rules::{Cell, Step, Walks},
};

/// Good moves this few do not end a detour.
const PAUSE: usize = 3;

/// One choice that cost moves or loot, with all that followed from it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Mistake {
    /// Its first costly move, counted from 1.
    #[serde(rename = "move")]
    pub first_move: usize,
    /// The moves that it added to the best finish; `None` if it lost loot or the way out.
    pub cost: Option<u32>,
    /// Its last costly move.
    pub last_move: usize,
    pub explanation: Sentence,
    /// Otherwise the time ran out, and these moves may hold any number of mistakes.
    pub analysed: bool,
    /// The steps that the best route takes instead, as far as its next target.
    #[serde(skip)]
    pub instead: Vec<Step>,
}

impl Mistake {
    /// "Move 4", "Moves 4-7".
    pub fn moves(&self) -> String {
        match (self.first_move, self.last_move) {
            (first, last) if first == last => format!("Move {first}"),
            (first, last) => format!("Moves {first}-{last}"),
        }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}", self.moves(), self.explanation)
    }
}

/// The moves between two outlooks.
#[derive(Clone, Copy)]
struct Interval<'a> {
    before: &'a Outlook,
    after: &'a Outlook,
    analysed: bool,
}

impl Interval<'_> {
    fn cost(self) -> Option<u32> {
        self.before.cost_until(self.after)
    }

    fn len(self) -> usize {
        self.after.played - self.before.played
    }
}

/// The route under review.
struct Played<'a> {
    level: &'a Level,
    steps: &'a [Step],
    stops: Vec<Stop>,
    replay: Replay<'a>,
    names: Names<'a>,
}

pub fn mistakes(level: &Level, steps: &[Step], outlooks: &[Outlook]) -> Vec<Mistake> {
    let board = level.board();
    let (stops, replay) = (stops(board, steps), Replay::new(board, steps));
    let mut played = Played { level, steps, stops, replay, names: Names::new(board) };
    let mut intervals: Vec<Interval> = Vec::new();
    for [before, after] in outlooks.array_windows() {
        let analysed = before.analysed || after.played - before.played == 1;
        let interval = Interval { before, after, analysed };
        match (interval.cost(), intervals.last_mut()) {
            (Some(0), _) => {}
            (Some(_), Some(last)) if played.is_one_mistake(*last, interval) => last.after = after,
            (None, Some(last)) if played.leads_up_to(*last, interval) => *last = interval,
            _ => intervals.push(interval),
        }
    }
    intervals.into_iter().map(|interval| played.mistake(interval)).collect()
}

impl Played<'_> {
    /// The first stop after this many moves.
    fn next_stop(&self, played: usize) -> Option<Stop> {
        self.stops.get(self.stops.partition_point(|stop| stop.moves as usize <= played)).copied()
    }

    fn is_same_leg(&self, first: Interval, second: Interval) -> bool {
        self.next_stop(first.after.played - 1) == self.next_stop(second.before.played)
    }

    fn is_one_mistake(&mut self, first: Interval, second: Interval) -> bool {
        let Some(cost) = first.cost() else { return false };
        if !(first.analysed && second.analysed) {
            return first.analysed == second.analysed;
        }
        let gap = second.before.played - first.after.played;
        let same_leg = self.is_same_leg(first, second);
        if gap == 0 || same_leg && gap <= cost as usize / 2 + PAUSE {
            return true;
        }
        !self.is_detour(first)
            && !self.is_detour(second)
            && (same_leg || self.is_sequel(first, second))
    }

    /// Whether the second interval is still about what the first should have gone for: it puts
    /// that off again, or goes back for it.
    fn is_sequel(&mut self, first: Interval, second: Interval) -> bool {
        let chosen = self.next_stop(second.before.played).map(|stop| stop.cell);
        let (missed, due) = (self.targets(first.before), self.targets(second.before));
        let passed_over = due.iter().position(|&cell| Some(cell) == chosen).unwrap_or(1);
        due.iter().take(passed_over).chain(&chosen).any(|cell| Some(cell) == missed.first())
    }

    /// Whether the first interval is only the walk to the step that lost the heist.
    fn leads_up_to(&self, first: Interval, fatal: Interval) -> bool {
        let between = &self.steps[first.after.played..fatal.before.played];
        first.cost().is_some()
            && first.analysed
            && fatal.analysed
            && (between.is_empty() || self.is_same_leg(first, fatal))
    }

    /// Whether the next stop was a good one, and all of the cost lay in the way taken to it.
    fn is_detour(&mut self, interval: Interval) -> bool {
        self.waste(interval) >= interval.cost()
    }

    /// How much longer the interval made the walk to the next stop. `None` if it runs past that.
    fn waste(&mut self, interval: Interval) -> Option<u32> {
        let stop = self.next_stop(interval.before.played);
        let stop = stop.filter(|stop| interval.after.played <= stop.moves as usize)?;
        let mut distance = |outlook: &Outlook| {
            let state = self.replay.after(outlook.played);
            Some(Walks::direct_to(self.level.board(), state, stop.cell)?.len())
        };
        // A dog may allow no direct walk, and then none of the way is waste.
        let distances = distance(interval.before).zip(distance(interval.after));
        Some(distances.map_or(0, |(direct, rest)| (interval.len() + rest).saturating_sub(direct))
            as u32)
    }

    fn mistake(&mut self, interval: Interval) -> Mistake {
        let (text, instead) = match (interval.analysed, interval.cost()) {
            (true, _) => self.explain(interval),
            (false, cost) => {
                let they = if cost.is_some() { "together they" } else { "one of them" };
                let price = self.price(interval);
                (format!("These moves were not analysed in the time given; {they} {price}"), vec![])
            }
        };
        Mistake {
            first_move: interval.before.played + 1,
            cost: interval.cost(),
            last_move: interval.after.played,
            explanation: self.names.sentence(text),
            analysed: interval.analysed,
            instead,
        }
    }

    /// "cost 4 moves", "lost the way out".
    fn price(&self, interval: Interval) -> String {
        let (before, after) = (&interval.before.rest, &interval.after.rest);
        let Some(cost) = interval.cost() else {
            let loss = Loss::between(before.haul(), after.haul(), self.level.quota());
            return format!("lost {}", loss.expect("only proven losses are kept").phrase());
        };
        let about = if before.proven() && after.proven() { "" } else { "about " };
        format!("cost {about}{}", counted(cost, "move"))
    }

    /// The sentence, and the best route's steps as far as its next target.
    fn explain(&mut self, interval: Interval) -> (String, Vec<Step>) {
        let approach = match self.waste(interval) {
            None => Approach::Overrun,
            waste if waste >= interval.cost() => Approach::Detour,
            Some(0) => Approach::Direct,
            Some(_) => Approach::Winding,
        };
        let (from, to, price) =
            (interval.before.played, interval.after.played, self.price(interval));
        let (recovery, best) = (self.best_steps(interval.after), self.best_steps(interval.before));
        let (stop, state) = (self.next_stop(from), self.replay.after(from));
        let fork = Fork {
            best: Ahead::new(self.level, &self.names, state, &best, interval.before.rest.proven()),
            strayed: &self.steps[from..to],
            onward: &self.steps[from..],
            stop,
            recovery: &recovery,
            approach,
        };
        let length = fork.best.targets_after(0).next().map_or(0, |target| target.moves as usize);
        (fork.sentence(&price), best[..length].to_vec())
    }

    /// Where the best route goes from an outlook, in order.
    fn targets(&mut self, outlook: &Outlook) -> Vec<Cell> {
        let best = self.best_steps(outlook);
        let state = self.replay.after(outlook.played);
        let ahead = Ahead::new(self.level, &self.names, state, &best, true);
        ahead.targets_after(0).map(|target| target.cell).collect()
    }

    /// Empty if there is no way out.
    fn best_steps(&mut self, outlook: &Outlook) -> Vec<Step> {
        let moves = outlook.rest.plan.as_ref().map_or(&[][..], |plan| &plan.route);
        self.level.board().steps_of(self.replay.after(outlook.played), moves)
    }
}
