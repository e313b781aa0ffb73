//! Why a level cannot be solved although all that it needs is in reach.
//!
//! Then each route gives something up at a [`Hazard`]. The culprits are found by experiment: with
//! every hazard made harmless the level is solvable, and as many as leave it so are put back. The
//! rest are to blame.

use std::{ops::Range, time::Duration};

use super::positions;
use crate::{
    level::{Code, Diagnostic, Level, wording::counted},
    rules::{Board, Hazard, Letter, Pos, Setup, Tile},
    solver::{self, Allowance, Budget, Reach},
};

/// When these run out, all the suspects that are left share the blame.
const MAX_EXPERIMENTS: u32 = 64;
const MAX_TIME: Duration = Duration::from_secs(1);

pub fn causes(level: &Level, reach: &Reach, wanted: u32, budget: &Budget) -> Vec<Diagnostic> {
    let board = level.board();
    let suspects = board.hazards(|cell| reach.contains(cell));
    let budget = Budget { time: budget.time.map(|time| time.min(MAX_TIME)), ..budget.clone() };
    let mut search = CulpritSearch {
        setup: level.setup(),
        wanted,
        suspects: &suspects,
        culprits: Vec::new(),
        allowance: Allowance::new(&budget),
        experiments: 0,
    };
    search.narrow(0..suspects.len());

    let (mut causes, mut turnstiles) = (Vec::new(), Vec::new());
    for culprit in search.culprits {
        match culprit {
            Hazard::Turnstile(pos) => turnstiles.push(pos),
            Hazard::SingleUse(letter) => causes.push(too_few_keys(board, reach, letter)),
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

struct CulpritSearch<'a> {
    setup: &'a Setup,
    wanted: u32,
    /// They are put back in this order.
    suspects: &'a [Hazard],
    culprits: Vec<Hazard>,
    allowance: Allowance<'a>,
    experiments: u32,
}

impl CulpritSearch<'_> {
    /// Narrows down a run of suspects that cannot all be put back, by halves.
    fn narrow(&mut self, run: Range<usize>) {
        if run.len() <= 1 || self.experiments >= MAX_EXPERIMENTS || self.allowance.is_spent() {
            return self.culprits.extend(&self.suspects[run]);
        }
        let middle = run.start.midpoint(run.end);
        for half in [run.start..middle, middle..run.end] {
            if !self.is_solvable_with_first(half.end) {
                self.narrow(half);
            }
        }
    }

    /// Tries the level with this many suspects put back, but for the culprits among them.
    fn is_solvable_with_first(&mut self, count: usize) -> bool {
        self.experiments += 1;
        let harmless = self.culprits.iter().chain(&self.suspects[count..]).copied();
        let board = Board::new(&self.setup.disarmed(harmless)).expect("the start is still there");
        let haul = solver::best_haul(&board, &board.start_state(), &self.allowance.share(4));
        haul.reaches(self.wanted) == Some(true)
    }
}
