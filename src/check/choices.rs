//! Why a level cannot be solved although all that it needs is in reach.
//!
//! Then each route gives something up, at a turnstile or a single-use door. The culprits are found
//! by experiment: with every turnstile made floor and every key kept the level is solvable, and as
//! many of them as leave it so are put back. The rest are to blame.

use std::time::Duration;

use super::positions;
use crate::{
    level::{Code, Diagnostic, Level, wording::counted},
    rules::{Board, Letter, Lock, Pos, Setup, Tile},
    solver::{self, Allowance, Budget, Reach},
};

/// When these run out, all the suspects that are left share the blame.
const MAX_EXPERIMENTS: u32 = 64;
const MAX_TIME: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
enum Suspect {
    Turnstile(Pos),
    SingleUse(Letter),
}

pub fn causes(level: &Level, reach: &Reach, wanted: u32, budget: &Budget) -> Vec<Diagnostic> {
    let board = level.board();
    let mut suspects = Vec::new();
    for (cell, tile) in board.tiles() {
        if matches!(tile, Tile::Turnstile(_)) && reach.contains(cell) {
            suspects.push(Suspect::Turnstile(board.pos(cell)));
        }
    }
    let single_use = Letter::all().filter(|&letter| board.lock(letter) == Lock::SingleUse);
    suspects.extend(single_use.map(Suspect::SingleUse));

    let original = level.setup();
    let budget = Budget { time: budget.time.map(|time| time.min(MAX_TIME)), ..budget.clone() };
    let allowance = Allowance::new(&budget);
    let mut trial = Trial { original, setup: original.clone(), wanted, allowance, experiments: 0 };
    trial.set(&suspects, false);
    let culprits = trial.culprits(&suspects);

    let (mut causes, mut turnstiles) = (Vec::new(), Vec::new());
    for culprit in culprits {
        match culprit {
            Suspect::Turnstile(pos) => turnstiles.push(pos),
            Suspect::SingleUse(letter) => causes.push(too_few_keys(board, reach, letter)),
        }
    }
    if !turnstiles.is_empty() {
        let message = match turnstiles.len() {
            1 => "a turnstile leaves no way back".into(),
            count => format!("{count} turnstiles leave no way back"),
        };
        let goal = if wanted == 0 { "ends at an exit" } else { "leaves with the haul" };
        let message = format!("{message}, so no route {goal}");
        let suggestion = "add a way back, or make the turnstile floor";
        causes.push(Diagnostic::new(Code::NoWayBack, message, suggestion).on(turnstiles));
    }
    causes
}

fn too_few_keys(board: &Board, reach: &Reach, letter: Letter) -> Diagnostic {
    let doors: Vec<Pos> = positions(board, Tile::Door(letter)).collect();
    let (key, door) = (letter.key(), letter.door());
    let keys = reach.keys()[letter];
    let shortage = if keys as usize >= doors.len() {
        "too few can be had before the doors".into()
    } else {
        let verb = if keys == 1 { "is" } else { "are" };
        format!("there {verb} {} for {}", counted(keys, "key"), counted(doors.len(), "door"))
    };
    let message = format!("the {key} keys run out: each door {door} spends one, and {shortage}");
    let suggestion = format!("add a key {key} before the doors, or remove a door");
    Diagnostic::new(Code::TooFewKeys, message, suggestion).on(doors)
}

struct Trial<'a> {
    original: &'a Setup,
    /// Solvable between experiments.
    setup: Setup,
    wanted: u32,
    allowance: Allowance<'a>,
    experiments: u32,
}

impl Trial<'_> {
    /// Narrows down suspects that cannot all be put back, by halves.
    fn culprits(&mut self, suspects: &[Suspect]) -> Vec<Suspect> {
        if suspects.len() <= 1 || self.experiments >= MAX_EXPERIMENTS || self.allowance.is_spent() {
            return suspects.to_vec();
        }
        let (first, second) = suspects.split_at(suspects.len() / 2);
        let mut culprits = Vec::new();
        for half in [first, second] {
            if !self.put_back(half) {
                culprits.extend(self.culprits(half));
            }
        }
        culprits
    }

    /// Puts suspects back if the level stays solvable with them.
    fn put_back(&mut self, suspects: &[Suspect]) -> bool {
        self.experiments += 1;
        self.set(suspects, true);

        let solvable = Board::new(&self.setup).is_ok_and(|board| {
            let budget = self.allowance.share(4);
            solver::best_haul(&board, &board.start_state(), &budget).reaches(self.wanted)
                == Some(true)
        });
        self.set(suspects, solvable);
        solvable
    }

    fn set(&mut self, suspects: &[Suspect], in_force: bool) {
        for &suspect in suspects {
            match suspect {
                Suspect::Turnstile(pos) => {
                    self.setup.map[pos] =
                        if in_force { self.original.map[pos] } else { Tile::Floor };
                }
                Suspect::SingleUse(letter) => {
                    self.setup.locks[letter] =
                        if in_force { Lock::SingleUse } else { Lock::AnyKey };
                }
            }
        }
    }
}
