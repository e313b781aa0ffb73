//! Puts into words what a step did that cannot be walked back.

use super::names::Names;
use crate::{
    rules::{Board, Crossing, Direction, Effect, Letter, State, Step, Tile},
    solver::Reach,
};

/// The start of a sentence about a step from `state`: "Spending key a on door A".
pub fn deed(board: &Board, names: &Names, state: &State, step: Step) -> String {
    let name = || names.of(step.to);
    match step.effect {
        Some(Effect::SpentKey(letter)) => format!("Spending key {} on {}", letter.key(), name()),
        Some(Effect::TookKey(letter)) => with_key(board, names, state, step, letter),
        Some(Effect::TookDocument) => format!("Taking {}", name()),
        Some(Effect::CrackedGlass) => format!("Cracking {}", name()),
        Some(Effect::FlippedSwitch) => format!("Flipping {}", name()),
        None if step.crossing == Some(Crossing::Turnstile) => format!("Going through {}", name()),
        None => with_dogs(board, names, state, step),
    }
}

/// "left", "up".
pub fn way(direction: Direction) -> &'static str {
    match direction {
        Direction::Up => "up",
        Direction::Down => "down",
        Direction::Left => "left",
        Direction::Right => "right",
    }
}

fn with_key(board: &Board, names: &Names, state: &State, step: Step, letter: Letter) -> String {
    let (key, mut after) = (names.of(step.to), state.clone());
    board.retake(&mut after, step);
    let is_its_door = |cell| board.tile(cell) == Tile::Door(letter);
    let is_let_out = |&dog: &usize| {
        board.restraints(state, dog).any(|(_, holder)| is_its_door(holder))
            || board
                .trots(state.dogs(), step.chase)
                .any(|trot| trot.dog == dog && is_its_door(trot.to))
    };
    if let Some(dog) = step.unlocked.and((0..state.dogs().len()).find(is_let_out)) {
        return format!("Letting {} out with {key}", names.dog(state.dogs()[dog]));
    }
    let (had, left) = (Reach::of(board, state), Reach::of(board, &after));
    let mut detectors =
        board.tiles().filter(|&(_, tile)| tile == Tile::Detector).map(|(cell, _)| cell);
    let has_hurt = left.loot() < had.loot() || !left.can_leave();
    match detectors.find(|&cell| has_hurt && had.contains(cell) && !left.contains(cell)) {
        Some(detector) => format!("Arming {} with {key}", names.of(detector)),
        None => format!("Taking {key}"),
    }
}

/// For a step onto plain ground, which matters by what it leaves behind or by what follows it.
fn with_dogs(board: &Board, names: &Names, state: &State, step: Step) -> String {
    let (way, trots) = (way(step.direction), || board.trots(state.dogs(), step.chase));
    let dog = |dog: usize| names.dog(state.dogs()[dog]);
    if let Some(trot) = trots().find(|trot| trot.effect.is_some()) {
        return format!("Leading {} onto {}", dog(trot.dog), names.of(trot.to));
    }
    match trots().next() {
        Some(trot) if board.restraint(state, trot.dog).is_some() => {
            format!("Setting {} moving with a step {way}", dog(trot.dog))
        }
        Some(trot) => format!("Stepping {way} with {} on the move", dog(trot.dog)),
        None if board.enter(state, step.from) == Ok(None) => format!("Stepping {way}"),
        None => format!("Stepping {way} off {}", names.of(step.from)),
    }
}
