//! The next target on a route, and the reason for it.

use super::{Sentence, Stop, ahead::Ahead, names::Names, ploy::Ploy};
use crate::{
    level::Level,
    rules::{Cell, Chase, Effect, State, Step, Walks},
};

/// A route that passes within this many rows and columns of a tile comes back its way.
const NEARBY: u32 = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    /// The whole remaining route. It is empty when the advice is to leave at once.
    pub route: Vec<Step>,
    /// How many of its steps lead to the first stop that matters, or to where a dog is to be led from.
    pub to_target: usize,
    pub why: Sentence,
}

impl Hint {
    pub(super) fn along(level: &Level, state: &State, route: Vec<Step>, proven: bool) -> Self {
        let names = Names::new(level.board());
        let ahead = Ahead::new(level, &names, state, &route, proven);
        let (to_target, why) = match (Ploy::first(&ahead), ahead.targets_after(0).next()) {
            (Some(ploy), _) => (ploy.moves, ploy.as_advice()),
            (None, Some(stop)) => (stop.moves as usize, reason(&ahead, stop)),
            (None, None) => (0, format!("Leave now: {} ends here", ahead.title)),
        };
        Self { to_target, why: names.sentence(why), route }
    }
}

fn reason(ahead: &Ahead, stop: Stop) -> String {
    let (board, route) = (ahead.level.board(), ahead.title);
    let next = ahead.targets_after(stop.moves).next();
    let onward = next.map_or("the loot".to_owned(), |next| ahead.name(next.cell));
    let item = match stop.effect {
        Some(Effect::TookKey(letter)) => format!("Key {}", letter.key()),
        Some(Effect::TookDocument) => "This document".to_owned(),
        Some(Effect::SpentKey(letter)) => {
            let reason = match ahead.detector_after(stop) {
                Some(detector) => format!("{} is ahead", ahead.name(detector)),
                None => format!("{route} goes through it to {onward}"),
            };
            return format!("Spend key {} on this door: {reason}", letter.key());
        }
        Some(Effect::FlippedSwitch) => return flip(ahead, stop, &onward),
        Some(Effect::CrackedGlass) => unreachable!("glass is no stop"),
        None => return format!("Head for this exit: {route} takes nothing more"),
    };
    let last_loot = ahead.targets_after(stop.moves).filter(|stop| board.is_loot(stop.cell)).last();
    let opens_doors =
        matches!(stop.effect, Some(Effect::TookKey(letter)) if ahead.needs_key(letter));
    if last_loot.is_none() && !opens_doors {
        let place = if board.has_exit() { "before the getaway" } else { "to take" };
        format!("{item} is the last loot {place}")
    } else if let Some(merit) = ahead.merit(stop) {
        format!("{item} {merit}")
    } else if let Some(last) = last_loot.filter(|&last| is_nearer(ahead, last, stop)) {
        format!("{item} comes first: {route} saves {} for last", ahead.name(last.cell))
    } else if next.is_some_and(|next| !comes_back(ahead, next, stop.cell)) {
        format!("{item} comes before {onward}: {route} does not come back this way")
    } else {
        format!("{item} comes next: from it, {route} goes on to {onward}")
    }
}

fn flip(ahead: &Ahead, stop: Stop, onward: &str) -> String {
    if let Some(merit) = ahead.merit(stop) {
        return format!("This switch {merit}");
    }
    let next = ahead.targets_after(stop.moves).next();
    let Some(next) = next.filter(|next| next.effect == Some(Effect::FlippedSwitch)) else {
        return format!("Cross this switch: {} goes on to {onward}", ahead.title);
    };
    let between = &ahead.steps[stop.moves as usize..next.moves as usize];
    match ahead.merit(next) {
        Some(merit) if between.iter().any(|step| step.chase != Chase::NONE) => {
            format!("Flip this switch now, so that the flip after it {merit}")
        }
        _ if next.cell == stop.cell => {
            "Step on this switch twice: that leaves the shutters as they are".into()
        }
        _ => format!("Cross this switch: {onward} flips the shutters back"),
    }
}

/// Whether `rival` is the shorter walk, and so the more tempting.
fn is_nearer(ahead: &Ahead, rival: Stop, stop: Stop) -> bool {
    Walks::direct_to(ahead.level.board(), ahead.state, rival.cell)
        .is_some_and(|walk| walk.len() < stop.moves as usize)
}

/// Whether the route passes near `cell` once it has reached `next`.
fn comes_back(ahead: &Ahead, next: Stop, cell: Cell) -> bool {
    let board = ahead.level.board();
    let here = board.pos(cell);
    (ahead.steps[next.moves as usize - 1..].iter().map(|step| board.pos(step.to)))
        .any(|pos| pos.x.abs_diff(here.x).max(pos.y.abs_diff(here.y)) <= NEARBY)
}
