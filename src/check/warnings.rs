//! What is odd about a level without making it wrong.

use std::collections::BTreeSet;

use super::positions;
use crate::{
    level::{Code, Diagnostic, Field, Level, Reading, Severity, Subject, wording},
    rules::{Blocked, Board, Cell, Direction, Goal, Letter, Lock, PerLetter, Tile},
    solver::Haul,
};

/// The warnings that the level does not allow, and that its `errors` do not already cover.
pub fn of(level: &Level, haul: Haul, errors: &[Diagnostic]) -> Vec<Diagnostic> {
    let mut warnings = letters(level, errors);
    warnings.extend(about_shutters(level.board(), errors));
    warnings.extend(about_first_move(level.board()));
    warnings.extend(about_haul(level, haul));
    warnings.extend(unknown_codes(&level.draft().allow));
    warnings.retain(|warning| !level.draft().allow.iter().any(|code| code == warning.code.name()));
    warnings
}

fn letters(level: &Level, errors: &[Diagnostic]) -> Vec<Diagnostic> {
    let board = level.board();
    let (mut keys, mut doors) = <(PerLetter<Vec<Cell>>, PerLetter<Vec<Cell>>)>::default();
    for (cell, tile) in board.tiles() {
        if let Some(letter) = tile.letter() {
            let cells = if tile.is_item() { &mut keys } else { &mut doors };
            cells[letter].push(cell);
        }
    }

    let tiles = |cells: &[Cell]| cells.iter().map(|&cell| board.pos(cell)).collect::<Vec<_>>();
    let mut warnings = Vec::new();
    for letter in Letter::all() {
        let (key, door) = (letter.key(), letter.door());
        let (keys, doors) = (&keys[letter], &doors[letter]);
        let in_pocket = board.pocket()[letter] > 0;
        let is_blamed = |error: &Diagnostic| {
            error.code == Code::MissingKey
                && level.setup().map[error.tiles[0]] == Tile::Door(letter)
        };
        if !doors.is_empty() {
            if keys.is_empty() && !in_pocket && !errors.iter().any(is_blamed) {
                let message = format!("door {door} has no key, so it never opens");
                let suggestion = format!("add key {key}, or make the door a wall");
                warnings.push(
                    Diagnostic::new(Code::DoorWithoutKey, message, suggestion).on(tiles(doors)),
                );
            }
            continue;
        }
        let idle_key = |message| {
            let suggestion = format!("add door {door}, or remove the key");
            Diagnostic::new(Code::KeyWithoutDoor, message, suggestion)
        };
        if !keys.is_empty() && board.goal() != Goal::Keys {
            let mut warning = idle_key(format!("key {key} has no door")).on(tiles(keys));
            if key == 'v' {
                warning.suggestion += "; a turnstile that points down is `_`";
            }
            warnings.push(warning);
        } else if in_pocket {
            let warning = idle_key(format!("key {key} in the pocket has no door"));
            warnings.push(warning.about(Subject::Field(Field::Pocket)));
        }
        if board.lock(letter) != Lock::default() {
            let message = format!("there is a lock rule for door {door}, but no such door");
            let warning =
                Diagnostic::new(Code::UnusedLock, message, "remove the rule, or add the door");
            warnings.push(warning.about(Subject::Lock(letter)));
        }
    }
    warnings
}

fn about_shutters(board: &Board, errors: &[Diagnostic]) -> Option<Diagnostic> {
    if !board.has_security() {
        return None;
    }
    let [switches, shut, open] =
        [Tile::Switch, Tile::Shutter { shut: true }, Tile::Shutter { shut: false }]
            .map(|tile| positions(board, tile).collect::<Vec<_>>());
    if !switches.is_empty() && shut.is_empty() && open.is_empty() {
        let message = "there is a switch, but no shutter for it to flip";
        let suggestion = "add a shutter (`=` shut, `:` open), or remove the switch";
        return Some(Diagnostic::new(Code::SwitchWithoutShutter, message, suggestion).on(switches));
    }
    let is_blamed = errors.iter().any(|error| error.code == Code::ShutterBars);
    (switches.is_empty() && !shut.is_empty() && !is_blamed).then(|| {
        let message = "there is no switch, so a shut shutter never opens";
        let suggestion = "add a switch (`/`), or make the shutter a wall (`#`)";
        Diagnostic::new(Code::ShutterWithoutSwitch, message, suggestion).on(shut)
    })
}

fn about_first_move(board: &Board) -> Option<Diagnostic> {
    let state = board.start_state();
    let mut dogs = BTreeSet::new();
    for direction in Direction::ALL {
        match board.preview(&state, direction) {
            Ok(_) => return None,
            Err(Blocked::Caught { dog, .. }) => _ = dogs.insert(state.dogs()[dog]),
            Err(Blocked::Dog) => _ = dogs.insert(board.beside(state.at(), direction)),
            Err(_) => {}
        }
    }
    (!dogs.is_empty()).then(|| {
        let message = "the thief has no safe first move";
        let tiles = [state.at()].into_iter().chain(dogs).map(|cell| board.pos(cell));
        Diagnostic::new(Code::NoSafeMove, message, "move the dog further from the start").on(tiles)
    })
}

fn about_haul(level: &Level, haul: Haul) -> Option<Diagnostic> {
    let board = level.board();
    if let Some(found) = haul.found.filter(|&found| found > level.quota()) {
        let loot = wording::loot(found, board.goal());
        let message = format!("the haul is {}, but a route leaves with {loot}", level.quota());
        let suggestion = format!("set `haul: {found}`, or put the decoys out of reach");
        let warning = Diagnostic::new(Code::HaulBelowBest, message, suggestion);
        return Some(warning.about(Subject::Field(Field::Haul)));
    }
    if level.quota() == 0 && haul.best() == Some(0) && board.may_leave_from(board.start()) {
        let message = "the level is over before the first move";
        let suggestion = "add loot within reach, or an exit to find";
        let warning = Diagnostic::new(Code::NothingToDo, message, suggestion);
        return Some(warning.about(Subject::Field(Field::Map)));
    }
    None
}

fn unknown_codes(allow: &[String]) -> Vec<Diagnostic> {
    let warnings = Code::ALL.iter().filter(|code| code.severity() == Severity::Warning);
    let names: Vec<&str> = warnings.map(|code| code.name()).collect();
    let unknown = allow.iter().enumerate().filter(|(_, code)| !names.contains(&code.as_str()));
    let warning = |(index, code): (usize, &String)| {
        let message = format!("{} is not the code of a warning", wording::quoted(code));
        Diagnostic::new(Code::UnknownAllow, message, wording::did_you_mean(code, &names))
            .about(Subject::Allowed(index))
    };
    unknown.take(Reading::MAX_OF_A_KIND).map(warning).collect()
}
