//! Turns drops in the outlook into decisions, each with a sentence.

use std::fmt;

use serde::Serialize;

use super::outlook::Outlook;
use crate::{
    coach::{Loss, Stop, StopKind, Walks, replay::Replay, steps_of, stops},
    level::{Level, wording::counted},
    rules::{Effect, Step, Tile},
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
    /// The steps that the best route takes instead, as far as its next stop.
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
}

pub fn decisions(level: &Level, steps: &[Step], outlooks: &[Outlook]) -> Vec<Decision> {
    let (stops, replay) = (stops(&level.board, steps), Replay::new(&level.board, steps));
    let mut played = Played { level, steps, stops, replay };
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
            Walks::distance(&self.level.board, self.replay.after(outlook.played), stop.cell)
        };
        let (direct, by_span) = (distance(span.before)?, span.len() + distance(span.after)?);
        Some(by_span.saturating_sub(direct) as u32)
    }

    fn decision(&mut self, span: Span) -> Decision {
        let board = &self.level.board;
        let plan = span.before.rest.plan.as_ref().expect("a cost is measured against a plan");
        let mut instead = steps_of(board, self.replay.after(span.before.played), &plan.route);
        let best_stops = stops(board, &instead);
        instead.truncate(best_stops.first().map_or(0, |stop| stop.moves as usize));

        let explanation = match span.cost() {
            Some(cost) => {
                let proven = span.before.rest.proven() && span.after.rest.proven();
                let about = if proven { "" } else { "about " };
                format!("{} cost {about}{}", self.choice(span, &best_stops), counted(cost, "move"))
            }
            None => {
                let (before, after) = (span.before.rest.haul(), span.after.rest.haul());
                let loss = Loss::between(before, after, self.level.haul);
                let action = self.commitment(span).unwrap_or("One of these moves".to_owned());
                format!("{action} lost {}", loss.expect("only proven losses are kept").phrase())
            }
        };
        let (first_move, last_move) = (span.before.played + 1, span.after.played);
        Decision { first_move, cost: span.cost(), last_move, explanation, instead }
    }

    /// What a span did, if it is a single step that cannot be walked back.
    fn commitment(&self, span: Span) -> Option<String> {
        let [step] = self.steps[span.before.played..span.after.played] else { return None };
        match (step.effect, self.level.board.tile(step.to)) {
            (Some(Effect::SpentKey(letter)), _) => {
                Some(format!("Spending key {} on this door", letter.key()))
            }
            (_, Tile::Turnstile(_)) => Some("Going through this turnstile".to_owned()),
            _ => None,
        }
    }

    /// What the player chose, where the best route would have made `best_stops`.
    fn choice(&mut self, span: Span, best_stops: &[Stop]) -> String {
        if let Some(commitment) = self.commitment(span) {
            return commitment;
        }
        let board = &*self.level.board;
        let Some(stop) = self.next_stop(span.before.played) else {
            let target = best_stops.first().map(|stop| stop.name(board));
            return target.map_or("Walking on".to_owned(), |name| format!("Straying from {name}"));
        };
        let (name, waste) = (stop.name(board), self.waste(span));
        if waste >= span.cost() {
            return format!("A detour on the way to {name}");
        }
        let also_best = best_stops.iter().any(|best| best.cell == stop.cell);
        let loot_left = best_stops.iter().any(|best| board.is_loot(best.cell));
        let choice = match stop.kind {
            StopKind::Exit if loot_left => "Heading out with loot still to take".to_owned(),
            StopKind::Exit => "Choosing a farther exit".to_owned(),
            StopKind::SpentKey(_) if also_best => format!("Opening {name} first"),
            StopKind::SpentKey(_) => format!("Going by way of {name}"),
            StopKind::Document if also_best => match best_stops[0].kind {
                StopKind::Document => "Taking the wrong document first".to_owned(),
                _ => format!("Taking {name} before {}", best_stops[0].name(board)),
            },
            _ if also_best => format!("Taking {name} first"),
            _ => format!("Going out of the way for {name}"),
        };
        match waste {
            Some(0) => choice,
            Some(_) => format!("{choice}, with a detour,"),
            None => format!("{choice}, and what followed,"),
        }
    }
}
