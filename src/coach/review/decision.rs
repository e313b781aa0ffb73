//! Turns drops in the outlook into decisions, each with a sentence.

use std::fmt;

use serde::Serialize;

use super::{
    fork::{Fork, Way},
    outlook::Outlook,
};
use crate::{
    coach::{Loss, Stop, ahead::Ahead, names::Names, replay::Replay, steps_of, stops},
    level::{Level, wording::counted},
    rules::{Cell, Step, Walks},
};

/// Good moves this few do not end a detour.
const PAUSE: usize = 3;

/// One choice that cost moves or loot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Decision {
    /// Its first costly move, counted from 1.
    #[serde(rename = "move")]
    pub first_move: usize,
    /// The moves that it added to the best finish; `None` if it lost loot or the way out.
    pub cost: Option<u32>,
    /// Its last costly move.
    pub last_move: usize,
    /// One sentence, with no full stop.
    pub explanation: String,
    /// The steps that the best route takes instead, as far as its next target.
    #[serde(skip)]
    pub instead: Vec<Step>,
}

impl fmt::Display for Decision {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { first_move: first, last_move: last, explanation, .. } = self;
        if first == last {
            write!(formatter, "Move {first}: {explanation}")
        } else {
            write!(formatter, "Moves {first}-{last}: {explanation}")
        }
    }
}

/// The moves between two outlooks.
#[derive(Clone, Copy)]
struct Span<'a> {
    before: &'a Outlook,
    after: &'a Outlook,
}

impl Span<'_> {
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
    /// The best route's target at the last decision explained.
    explained: Option<Cell>,
}

pub fn decisions(level: &Level, steps: &[Step], outlooks: &[Outlook]) -> Vec<Decision> {
    let (stops, replay) = (stops(level.board(), steps), Replay::new(level.board(), steps));
    let mut played =
        Played { level, steps, stops, replay, names: Names::new(level.board()), explained: None };
    let mut spans: Vec<Span> = (outlooks.array_windows())
        .map(|[before, after]| Span { before, after })
        .filter(|span| span.cost() != Some(0))
        .collect();
    spans.dedup_by(|next, span| {
        let joined = played.is_one_decision(*span, *next);
        if joined {
            span.after = next.after;
        }
        joined
    });
    spans.into_iter().map(|span| played.decision(span)).collect()
}

impl Played<'_> {
    /// The first stop after this many moves.
    fn next_stop(&self, played: usize) -> Option<Stop> {
        self.stops.get(self.stops.partition_point(|stop| stop.moves as usize <= played)).copied()
    }

    fn is_one_decision(&mut self, first: Span, second: Span) -> bool {
        let (Some(cost), Some(_)) = (first.cost(), second.cost()) else { return false };
        let gap = second.before.played - first.after.played;
        let same_leg =
            self.next_stop(first.after.played - 1) == self.next_stop(second.before.played);
        let still_walking_back = gap <= cost as usize / 2 + PAUSE;
        let mut same_wrong_target = || !self.is_detour(first) && !self.is_detour(second);
        gap == 0 || same_leg && (still_walking_back || same_wrong_target())
    }

    /// Whether the next stop was a good one, and all of the cost lay in the way taken to it.
    fn is_detour(&mut self, span: Span) -> bool {
        self.waste(span) >= span.cost()
    }

    /// How much longer the span made the walk to the next stop. `None` if it runs past that.
    fn waste(&mut self, span: Span) -> Option<u32> {
        let stop = self.next_stop(span.before.played);
        let stop = stop.filter(|stop| span.after.played <= stop.moves as usize)?;
        let mut distance = |outlook: &Outlook| {
            Walks::distance(self.level.board(), self.replay.after(outlook.played), stop.cell)
        };
        let (direct, by_span) = (distance(span.before)?, span.len() + distance(span.after)?);
        Some(by_span.saturating_sub(direct) as u32)
    }

    fn decision(&mut self, span: Span) -> Decision {
        let way = match self.waste(span) {
            None => Way::Overrun,
            waste if waste >= span.cost() => Way::Detour,
            Some(0) => Way::Direct,
            Some(_) => Way::Winding,
        };
        let (from, to) = (span.before.played, span.after.played);
        let (recovery, best) = (self.best_steps(span.after), self.best_steps(span.before));
        let (stop, state) = (self.next_stop(from), self.replay.after(from));
        let fork = Fork {
            best: Ahead::new(self.level, &self.names, state, &best, span.before.rest.proven()),
            strayed: &self.steps[from..to],
            onward: &self.steps[from..],
            stop,
            recovery: &recovery,
            way,
            explained: self.explained,
        };
        let explanation = match span.cost() {
            Some(cost) => {
                let proven = span.before.rest.proven() && span.after.rest.proven();
                let about = if proven { "" } else { "about " };
                fork.sentence(&format!("cost {about}{}", counted(cost, "move")))
            }
            None => {
                let (before, after) = (span.before.rest.haul(), span.after.rest.haul());
                let loss = Loss::between(before, after, self.level.quota());
                let price = format!("lost {}", loss.expect("only proven losses are kept").phrase());
                match span.len() {
                    1 => fork.sentence(&price),
                    _ => format!("One of these moves {price}"),
                }
            }
        };
        let target = fork.best.targets_after(0).next();
        self.explained = target.map(|target| target.cell);
        let instead = best[..target.map_or(0, |target| target.moves as usize)].to_vec();
        Decision { first_move: from + 1, cost: span.cost(), last_move: to, explanation, instead }
    }

    /// Empty if there is no way out.
    fn best_steps(&mut self, outlook: &Outlook) -> Vec<Step> {
        let moves = outlook.rest.plan.as_ref().map_or(&[][..], |plan| &plan.route);
        steps_of(self.level.board(), self.replay.after(outlook.played), moves)
    }
}
