//! Why loot or the exit is out of reach.
//!
//! A shut door is only a symptom: the question moves on to its key, until it ends at walls, a
//! turnstile, a key that does not exist, or a door that was met before.

use std::collections::BTreeMap;

use super::{
    obstacles::{self, ForcedWay},
    positions,
};
use crate::{
    level::{
        Code, Diagnostic, Reading,
        wording::{self, listed},
    },
    rules::{Blocked, Board, Cell, Letter, PerLetter, Tile},
    solver::Reach,
};

/// `board` has no security.
pub fn causes(board: &Board, reach: &Reach, wanted: u32) -> Vec<Diagnostic> {
    let ways = obstacles::ways(board, reach);
    let is_sought = |tile: Tile| tile.is_item() || tile.is_exit();
    let unreached = board.tiles().filter(|&(cell, tile)| is_sought(tile) && !reach.contains(cell));
    let mut finder = CauseFinder {
        board,
        reach,
        ways: &ways,
        unreached: unreached.collect(),
        chain: Vec::new(),
        asked: PerLetter::default(),
        in_cycle: PerLetter::default(),
        walled_in: BTreeMap::new(),
        turnstiles: Vec::new(),
        causes: Vec::new(),
    };
    if !reach.can_leave() {
        let exits = finder.missing(Tile::is_exit);
        match ways[exits[0].index()] {
            Some(_) => finder.explain(exits[0]),
            None => finder.no_way_out(&exits),
        }
    }
    // With a stated haul some loot is a decoy, and that is taken to be the hardest to get to.
    let loot = finder.missing(|tile| board.goal().counts(tile));
    for &cell in loot.iter().take(wanted.saturating_sub(reach.loot()) as usize) {
        finder.explain(cell);
    }
    finder.finish()
}

/// A door, and the key that is being sought for it.
#[derive(Clone, Copy)]
struct NeededKey {
    letter: Letter,
    door: Cell,
    key: Cell,
}

struct CauseFinder<'a> {
    board: &'a Board,
    reach: &'a Reach,
    ways: &'a [Option<ForcedWay>],
    /// The items and exits that are out of reach.
    unreached: Vec<(Cell, Tile)>,
    chain: Vec<NeededKey>,
    asked: PerLetter<bool>,
    in_cycle: PerLetter<bool>,
    /// Items, each with the door that needs it, if any does.
    walled_in: BTreeMap<Cell, Option<Cell>>,
    turnstiles: Vec<Cell>,
    causes: Vec<Diagnostic>,
}

impl CauseFinder<'_> {
    /// The tiles of a kind that are out of reach, the least obstructed first.
    fn missing(&self, wanted: impl Fn(Tile) -> bool) -> Vec<Cell> {
        let missing = self.unreached.iter().filter(|&&(_, tile)| wanted(tile));
        let mut cells: Vec<Cell> = missing.map(|&(cell, _)| cell).collect();
        cells.sort_by_key(|cell| self.ways[cell.index()].map_or(u32::MAX, |way| way.cost));
        cells
    }

    fn name(&self, cell: Cell) -> String {
        wording::tile(self.board.tile(cell))
    }

    fn report(&mut self, code: Code, message: String, suggestion: &str, cells: &[Cell]) {
        let tiles = cells.iter().map(|&cell| self.board.pos(cell));
        self.causes.push(Diagnostic::new(code, message, suggestion).on(tiles));
    }

    fn explain(&mut self, target: Cell) {
        match self.ways[target.index()].map(|way| (way.obstacle, way.reason)) {
            Some((door, Blocked::Locked { letter, .. })) => self.explain_door(letter, door, target),
            Some((turnstile, Blocked::Turnstile)) => self.explain_turnstile(turnstile, target),
            _ => {
                let door = self.walled_in.entry(target).or_default();
                *door = door.or(self.chain.last().map(|need| need.door));
            }
        }
    }

    fn explain_turnstile(&mut self, turnstile: Cell, target: Cell) {
        if self.turnstiles.len() < Reading::MAX_OF_A_KIND && !self.turnstiles.contains(&turnstile) {
            self.turnstiles.push(turnstile);
            let message = format!("a turnstile bars the way to {}", self.name(target));
            let suggestion = "turn the turnstile, or open another way";
            self.report(Code::NoWayIn, message, suggestion, &[turnstile, target]);
        }
    }

    fn explain_door(&mut self, letter: Letter, door: Cell, target: Cell) {
        if let Some(start) = self.chain.iter().position(|need| need.letter == letter) {
            if !std::mem::replace(&mut self.in_cycle[letter], true) {
                self.cycle(start, door);
            }
            return;
        }
        if std::mem::replace(&mut self.asked[letter], true) {
            return;
        }
        let keys = self.missing(|tile| tile == Tile::Key(letter));
        if keys.is_empty() {
            let message = format!(
                "{} has no key, and bars the way to {}",
                self.name(door),
                self.name(target)
            );
            let suggestion = format!("add key {} to the map or the pocket", letter.key());
            return self.report(Code::MissingKey, message, &suggestion, &[door, target]);
        }

        // These keys would stay out of reach even if every other door were open.
        let (stuck, others): (Vec<Cell>, Vec<Cell>) = keys.iter().partition(|key| {
            self.ways[key.index()]
                .is_none_or(|way| self.board.tile(way.obstacle) == Tile::Door(letter))
        });
        let sought = match self.board.keys_needed(letter) {
            1 => vec![*others.first().unwrap_or(&keys[0])],
            _ if self.reach.keys()[letter] > 0 && !stuck.is_empty() => {
                self.some_of_all_keys(letter, door, &stuck);
                others
            }
            _ => keys,
        };
        for key in sought {
            self.chain.push(NeededKey { letter, door, key });
            self.explain(key);
            self.chain.pop();
        }
    }

    fn some_of_all_keys(&mut self, letter: Letter, door: Cell, stuck: &[Cell]) {
        let (held, needed) = (self.reach.keys()[letter], self.board.keys_needed(letter));
        let message = format!(
            "{} needs all {needed} {} keys, but only {held} {} in reach: another is {}",
            self.name(door),
            letter.key(),
            if held == 1 { "is" } else { "are" },
            if self.ways[stuck[0].index()].is_some() { "behind that door" } else { "walled in" },
        );
        let suggestion = "move or remove that key, or make the lock `AnyKey`";
        self.report(Code::KeysOutOfReach, message, suggestion, &[stuck, &[door]].concat());
    }

    /// The chain from `start` on has come back to a door of its first letter.
    fn cycle(&mut self, start: usize, last_door: Cell) {
        let needs = &self.chain[start..];
        let doors = needs[1..].iter().map(|need| need.door).chain([last_door]);
        let pairs: Vec<[Cell; 2]> =
            needs.iter().zip(doors).map(|(need, door)| [need.key, door]).collect();
        let clauses = pairs
            .iter()
            .map(|&[key, door]| format!("{} is behind {}", self.name(key), self.name(door)));
        let clauses = listed(clauses, "and");
        let (code, message, suggestion) = match pairs.len() {
            1 => (
                Code::KeyBehindOwnDoor,
                format!("{clauses}, which needs it"),
                "move the key to the near side of the door",
            ),
            _ => (
                Code::KeyCycle,
                format!("the doors lock each other: {clauses}"),
                "move one of these keys into reach",
            ),
        };
        self.report(code, message, suggestion, pairs.as_flattened());
    }

    fn no_way_out(&mut self, exits: &[Cell]) {
        let board = self.board;
        let walled_off = if board.has_street() {
            "the street"
        } else if exits.len() > 1 {
            "every exit"
        } else {
            "the exit"
        };
        let message = format!("walls cut the start off from {walled_off}");
        let cause = Diagnostic::new(Code::NoWayOut, message, "open a way through the walls");
        self.causes.push(cause.on(positions(board, Tile::Exit).chain([board.pos(board.start())])));
    }

    fn finish(mut self) -> Vec<Diagnostic> {
        let mut by_door = BTreeMap::<_, Vec<Cell>>::new();
        for (&item, &door) in &self.walled_in {
            by_door.entry(door).or_default().push(item);
        }
        for (door, items) in by_door {
            let mut message = match items[..] {
                [item] => format!("{} is walled in", self.name(item)),
                _ if door.is_some() => format!("{} keys are walled in", items.len()),
                _ => format!(
                    "{} are walled in",
                    wording::loot(items.len() as u32, self.board.goal())
                ),
            };
            if let Some(door) = door {
                message += &format!(", so {} never opens", self.name(door));
            }
            let cells = [&items, door.as_slice()].concat();
            self.report(Code::WalledIn, message, "open a way through the walls", &cells);
        }
        self.causes
    }
}
