//! The level checker: whether a level can be solved and, if not, where and why.
//!
//! ```
//! use keyheist::{check, solver::Budget};
//!
//! let report = check::text(r#"(map: ["@Bb$"])"#, &Budget::default());
//! assert_eq!(report.solvable(), Some(false));
//! assert_eq!(report.diagnostics[0].message, "key b is behind door B, which needs it");
//! ```
//!
//! To load a level with no solving at all, use [`Level::parse`].

mod hazards;
mod obstacles;
mod unreached;
mod warnings;

use crate::{
    level::{Code, Diagnostic, Draft, Field, Level, Reading, Subject, wording},
    rules::{Board, Pos, Tile},
    solver::{self, Budget, Haul, Reach, Solution},
};

/// What the checker found.
#[derive(Clone, Debug, Default)]
pub struct CheckReport {
    /// Present if the text could be read, even as an unfinished level.
    pub draft: Option<Draft>,
    /// Present if the level can be played, even if it cannot be solved.
    pub level: Option<Level>,
    /// Errors, then warnings.
    pub diagnostics: Vec<Diagnostic>,
    /// What is known of the best haul, for a level that can be played.
    pub haul: Option<Haul>,
    /// Present after [`CheckReport::seek_par`].
    pub solution: Option<Solution>,
}

/// Checks the text of a level file. This decides the verdict, but leaves par to
/// [`CheckReport::seek_par`].
pub fn text(text: &str, budget: &Budget) -> CheckReport {
    let mut reading = Reading::of(text);
    let draft = reading.draft.clone().filter(|_| reading.faults.is_empty());
    let mut report = match reading.level().filter(|_| !reading.in_doubt) {
        Some(level) => examine(level, None, budget),
        None => CheckReport::default(),
    };
    if !reading.faults.is_empty() {
        // The level that was examined is only a guess at what the designer meant.
        (report.level, report.haul) = (None, None);
    }
    reading.faults.append(&mut report.diagnostics);
    CheckReport { draft, diagnostics: reading.layout.locate(text, reading.faults), ..report }
}

/// Checks a level that has no text, so its diagnostics have tiles but no lines. `known` is a
/// solution from the start, which spares a search.
pub fn draft(draft: &Draft, known: Option<&Solution>, budget: &Budget) -> CheckReport {
    let report = match Level::new(draft.clone()) {
        Ok(level) => examine(level, known.map(Solution::haul), budget),
        Err(error) => CheckReport { diagnostics: vec![error.into()], ..CheckReport::default() },
    };
    CheckReport { draft: Some(draft.clone()), ..report }
}

impl CheckReport {
    /// `None` if the budget ran out first. An invalid level is not solvable.
    pub fn solvable(&self) -> Option<bool> {
        match (&self.level, self.haul) {
            (Some(level), Some(haul)) => haul.reaches(level.quota()),
            _ => Some(false),
        }
    }

    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error())
    }

    pub fn warnings(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| !diagnostic.is_error())
    }

    /// Looks for the best route through a solvable level.
    pub fn seek_par(&mut self, budget: &Budget) {
        if let Some(level) = self.level.as_ref().filter(|_| self.solvable() == Some(true)) {
            let board = level.board();
            self.solution = Some(solver::solve(board, &board.start_state(), budget));
        }
    }

    /// The moves of the best route found, if it takes the most loot that is known to be possible.
    pub fn par(&self) -> Option<u32> {
        let plan = self.solution.as_ref()?.plan.as_ref()?;
        (Some(plan.loot) >= self.haul?.found).then(|| plan.moves())
    }
}

fn examine(level: Level, known: Option<Haul>, budget: &Budget) -> CheckReport {
    let board = level.board();
    let haul = known.unwrap_or_else(|| solver::best_haul(board, &board.start_state(), budget));
    let mut diagnostics = match haul.reaches(level.quota()) {
        Some(false) => root_causes(&level, haul, budget),
        _ => Vec::new(),
    };
    diagnostics.extend(warnings::of(&level, haul, &diagnostics));
    CheckReport { level: Some(level), diagnostics, haul: Some(haul), ..CheckReport::default() }
}

/// Why no route leaves with the haul.
fn root_causes(level: &Level, haul: Haul, budget: &Budget) -> Vec<Diagnostic> {
    let board = level.board();
    let possible = haul.found.filter(|&loot| loot > 0);
    let mut causes = Vec::new();
    let mut wanted = level.quota();
    if wanted > board.total_loot() {
        let loot = wording::loot(board.total_loot(), board.goal());
        let message = format!("the haul is {wanted}, but the map has {loot}");
        let suggestion = match possible {
            Some(loot) => format!("add loot, or set `haul: {loot}`"),
            None => "add loot, or leave `haul` out".into(),
        };
        let cause = Diagnostic::new(Code::HaulTooHigh, message, suggestion);
        causes.push(cause.about(Subject::Field(Field::Haul)));
        // How much was meant is unknown, so only the way out is left to check.
        wanted = 0;
    }
    if haul.reaches(wanted) == Some(false) {
        // Security is blamed only where the level would do without it.
        let unguarded = &board.without_security(|_| false);
        let reach = Reach::of(unguarded, &unguarded.start_state());
        let mut found = if reach.can_leave() && reach.loot() >= wanted {
            hazards::causes(level, &reach, wanted, budget)
        } else {
            unreached::causes(unguarded, &reach, wanted)
        };
        if let Some((cause, loot)) = found.first_mut().zip(possible) {
            cause.suggestion += &format!("; or set `haul: {loot}` if the other loot is a decoy");
        }
        causes.append(&mut found);
    }
    causes
}

/// Where every such tile is, in reading order.
fn positions(board: &Board, wanted: Tile) -> impl Iterator<Item = Pos> {
    board.tiles().filter(move |&(_, tile)| tile == wanted).map(|(cell, _)| board.pos(cell))
}
