//! The next target on a route, and the reason for it.

use super::{Stop, StopKind, stops};
use crate::{
    level::{Level, wording::spelled},
    rules::{Board, Cell, Letter, Lock, State, Step, Tile},
    solver::Reach,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub target: Cell,
    /// One sentence, with no full stop.
    pub why: String,
    /// The steps to the target. Empty when the advice is to leave at once.
    pub path: Vec<Step>,
}

/// A route from a position to the getaway.
struct Ahead<'a> {
    level: &'a Level,
    state: &'a State,
    steps: &'a [Step],
    stops: Vec<Stop>,
    /// What to call it.
    name: &'static str,
}

impl Hint {
    /// The first stop of `steps` that matters. A key that merely lies on the way is passed over.
    pub(super) fn along(level: &Level, state: &State, steps: &[Step], proven: bool) -> Self {
        let name = if proven { "the best route" } else { "the best known route" };
        let ahead = Ahead { level, state, steps, stops: stops(&level.board, steps), name };
        let Some(index) = ahead.stops.iter().position(|&stop| ahead.matters(stop)) else {
            let why = format!("Leave now: {name} ends here");
            return Self { target: state.at(), why, path: Vec::new() };
        };
        let stop = ahead.stops[index];
        Self {
            target: stop.cell,
            why: ahead.reason(stop, &ahead.stops[index + 1..]),
            path: steps[..stop.moves as usize].to_vec(),
        }
    }
}

impl Ahead<'_> {
    fn matters(&self, stop: Stop) -> bool {
        match stop.kind {
            _ if self.level.board.is_loot(stop.cell) => true,
            StopKind::Key(letter) => self.keys_used(letter) > self.state.keys()[letter],
            StopKind::Document => false,
            StopKind::SpentKey(_) | StopKind::Exit => true,
        }
    }

    /// How many keys of this letter the route's doors ask for.
    fn keys_used(&self, letter: Letter) -> u32 {
        let board = &self.level.board;
        if board.lock(letter) == Lock::SingleUse {
            self.stops.iter().filter(|stop| stop.kind == StopKind::SpentKey(letter)).count() as u32
        } else if self.steps.iter().any(|step| board.tile(step.to) == Tile::Door(letter)) {
            board.keys_needed(letter)
        } else {
            0
        }
    }

    fn reason(&self, stop: Stop, later: &[Stop]) -> String {
        let route = self.name;
        match stop.kind {
            StopKind::Key(letter) if self.keys_used(letter) > self.state.keys()[letter] => {
                let verb = if self.keys_used(letter) == 1 { "opens" } else { "helps to open" };
                format!("Key {} {verb} {}", letter.key(), self.opened_by(letter, later))
            }
            StopKind::Key(letter) => self.loot_reason(&format!("Key {}", letter.key()), later),
            StopKind::Document => self.loot_reason("This document", later),
            StopKind::SpentKey(letter) => {
                let next = later.iter().find(|&&stop| self.matters(stop));
                let next = next.map_or("the loot".to_owned(), |stop| stop.name(&self.level.board));
                format!(
                    "Spend key {} on this door: {route} goes through it to {next}",
                    letter.key()
                )
            }
            StopKind::Exit => format!("Head for this exit: {route} takes nothing more"),
        }
    }

    fn loot_reason(&self, item: &str, later: &[Stop]) -> String {
        match later.iter().filter(|stop| self.level.board.is_loot(stop.cell)).count() {
            0 => format!("{item} is the last loot on {}", self.name),
            more => format!("{item} comes next on {}, with {more} more to follow", self.name),
        }
    }

    /// What the route goes on to that lies behind the shut doors of this letter.
    fn opened_by(&self, letter: Letter, later: &[Stop]) -> String {
        let without = self.reach_without(letter);
        let behind = later.iter().filter(|stop| !without.contains(stop.cell));
        let documents = (behind.clone())
            .filter(|stop| stop.kind == StopKind::Document && self.matters(**stop))
            .count();
        let keys: Vec<_> = behind
            .filter(|stop| matches!(stop.kind, StopKind::Key(_)) && self.matters(**stop))
            .collect();
        match keys[..] {
            _ if documents > 0 => format!("the way to {}", spelled(documents, "document")),
            _ if !without.can_leave() => "the way out".to_owned(),
            [] => format!("door {} on {}", letter.door(), self.name),
            [key] => format!("the way to {}", key.name(&self.level.board)),
            _ => format!("the way to {}", spelled(keys.len(), "key")),
        }
    }

    /// What would be in reach if the shut doors of this letter were walls.
    fn reach_without(&self, letter: Letter) -> Reach {
        let (board, mut setup) = (&self.level.board, self.level.draft.setup.clone());
        for (cell, tile) in board.tiles() {
            if tile == Tile::Door(letter) && !self.state.has_used(cell) {
                setup.map[board.pos(cell)] = Tile::Wall;
            }
        }
        Reach::of(&Board::new(&setup).expect("the start is where it was"), self.state)
    }
}
