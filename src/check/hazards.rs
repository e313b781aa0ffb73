//! Why a level cannot be solved although all that it needs is in reach, security aside.
//!
//! Then each route gives something up at a [`Hazard`]. The culprits are found by experiment: with
//! every hazard made harmless the level is solvable, and as many as leave it so are put back. The
//! rest are to blame.

use std::{collections::BTreeMap, ops::Range, time::Duration};

use super::positions;
use crate::{
    level::{
        Code, Diagnostic, Level,
        wording::{counted, noun},
    },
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
    search.acquit();

    let (mut causes, mut pieces) = (Vec::new(), BTreeMap::<_, Vec<Pos>>::new());
    for culprit in search.culprits {
        match culprit {
            Hazard::Piece(pos) => pieces.entry(noun(level.setup().map[pos])).or_default().push(pos),
            Hazard::SingleUse(letter) => causes.push(too_few_keys(board, reach, letter)),
        }
    }
    let goal = if wanted == 0 { "ends at an exit" } else { "leaves with the haul" };
    causes.extend(pieces.into_values().map(|alike| {
        let (code, one, many, suggestion) = charge(level.setup().map[alike[0]]);
        let message = match alike.len() {
            1 => format!("{one}, so no route {goal}"),
            count => format!("{count} {many}, so no route {goal}"),
        };
        Diagnostic::new(code, message, suggestion).on(alike)
    }));
    causes
}

/// The code, what one such piece does, what several do, and the suggestion.
fn charge(tile: Tile) -> (Code, &'static str, &'static str, &'static str) {
    match tile {
        Tile::Turnstile(_) => (
            Code::NoWayBack,
            "a turnstile leaves no way back",
            "turnstiles leave no way back",
            "add a way back, or make the turnstile floor",
        ),
        Tile::Dog => (
            Code::DogInTheWay,
            "a dog is always in the way",
            "dogs are always in the way",
            "add a wall to hold it, move it, or remove it",
        ),
        Tile::Glass => (
            Code::GlassCracks,
            "a tile of glass would have to bear two steps",
            "tiles of glass would have to bear two steps",
            "add another way back, or make the glass floor",
        ),
        Tile::Shutter { .. } => (
            Code::ShutterBars,
            "a shutter is shut whenever it is needed",
            "shutters are shut whenever they are needed",
            "add a switch within reach, or make the shutter floor",
        ),
        Tile::Detector => (
            Code::DetectorBars,
            "a detector has to be passed with a key in hand",
            "detectors have to be passed with a key in hand",
            "let the key be left or spent first, or make the detector floor",
        ),
        Tile::Wall
        | Tile::Floor
        | Tile::Start
        | Tile::Exit
        | Tile::Street
        | Tile::Switch
        | Tile::Document
        | Tile::Key(_)
        | Tile::Door(_) => unreachable!("it is no hazard"),
    }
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
        if run.len() <= 1 || self.is_spent() {
            return self.culprits.extend(&self.suspects[run]);
        }
        let middle = run.start.midpoint(run.end);
        for half in [run.start..middle, middle..run.end] {
            let not_back = &self.suspects[half.end..];
            if !self.is_solvable_without([&self.culprits, not_back].concat()) {
                self.narrow(half);
            }
        }
    }

    /// Making one hazard harmless can give another teeth: a key that is no longer spent sets off a
    /// detector. So each culprit is put back once more, now that the innocent are.
    fn acquit(&mut self) {
        for index in (0..self.culprits.len()).rev() {
            let mut others = self.culprits.clone();
            others.remove(index);
            if !others.is_empty() && !self.is_spent() && self.is_solvable_without(others.clone()) {
                self.culprits = others;
            }
        }
    }

    fn is_spent(&self) -> bool {
        self.experiments >= MAX_EXPERIMENTS || self.allowance.is_spent()
    }

    fn is_solvable_without(&mut self, harmless: Vec<Hazard>) -> bool {
        self.experiments += 1;
        let board = Board::new(&self.setup.disarmed(harmless)).expect("the start is still there");
        let haul = solver::best_haul(&board, &board.start_state(), &self.allowance.share(4));
        haul.reaches(self.wanted) == Some(true)
    }
}
