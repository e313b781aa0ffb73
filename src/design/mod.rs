//! The design report: whether a level is a good puzzle.
//!
//! Each finding comes from asking the solver a what-if: another next stop, a door walled up, a key
//! taken away. One that the budget leaves unproven is left out, and its [`Finding`] says so.
//!
//! A search for a better level is put together from three parts that know nothing of each other:
//! `edits` to try, a `measure` of the result, and the `climb`.
//!
//! ```
//! use keyheist::{design::DesignReport, level::Level, solver::{self, Budget}};
//!
//! let level = Level::parse(r#"(map: ["b@.aA$"])"#).unwrap();
//! let (board, budget) = (level.board(), Budget::default());
//! let best = solver::solve(board, &board.start_state(), &budget);
//! let report = DesignReport::given(&level, &best, &budget).unwrap();
//! assert_eq!(report.par, 4);
//! assert_eq!(report.decisions.found[0].cost, Some(2));
//! ```

mod careless;
mod climb;
mod detours;
mod edits;
mod empty_walk;
mod grade;
mod lines;
mod measure;
mod naive;
mod pieces;
mod stops;
mod what_ifs;

use serde::Serialize;

pub(crate) use climb::{Climb, Flaws};
pub use detours::{Detour, NextBest};
pub(crate) use edits::{DoorSite, Sites, TileEdit};
pub use grade::Grade;
pub use lines::ReportLine;
pub(crate) use measure::Measured;
pub use naive::Naive;
pub use pieces::{Bypass, PlacedTile};

use crate::{
    level::Level,
    rules::Pos,
    solver::{Allowance, Budget, Solution},
};
use what_ifs::WhatIfs;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct DesignReport {
    /// The best haul.
    pub loot: u32,
    pub par: u32,
    /// Whether those two are proven. If not, they are the best known and no what-if is asked.
    pub proven: bool,
    pub naive: Naive,
    /// About how many games in a hundred the careless player wins. It is measured only on a level
    /// with security, where one bad step counts for more than the order of the stops.
    pub careless_percent: Option<u32>,
    /// For each real decision on the best route, the worst of its tempting detours.
    pub decisions: Finding<Vec<Detour>>,
    pub next_best: Finding<NextBest>,
    /// The tiles of the best route's longest stretch with nothing new on it.
    pub longest_empty_walk: Vec<Pos>,
    pub bypasses: Finding<Vec<Bypass>>,
    /// The pieces, documents and exits aside, whose removal changes neither the best haul nor par.
    pub idle: Finding<Vec<PlacedTile>>,
    /// `None` while anything that it rests on is undecided.
    pub grade: Option<Grade>,
}

/// What a series of what-ifs has proven.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Finding<T> {
    pub found: T,
    /// Whether every one of them was decided.
    pub complete: bool,
}

impl DesignReport {
    /// From a solution for the level's start; `None` unless its route completes the level. The
    /// budget's time covers the whole report; its other limits apply to each search.
    pub fn given(level: &Level, solution: &Solution, budget: &Budget) -> Option<Self> {
        let (board, allowance) = (level.board(), Allowance::new(budget));
        let proven = solution.proven();
        let best = solution.plan.as_ref().filter(|plan| plan.loot >= level.quota())?;
        let steps = board.steps_of(&board.start_state(), &best.route);

        let mut report = Self {
            loot: best.loot,
            par: best.moves(),
            proven,
            naive: Naive::play(board, best.loot, &allowance),
            careless_percent: None,
            decisions: Finding::default(),
            next_best: Finding::default(),
            longest_empty_walk: empty_walk::longest(board, &steps),
            bypasses: Finding::default(),
            idle: Finding::default(),
            grade: None,
        };
        if proven {
            let budget = allowance.share(1);
            let what_ifs = WhatIfs::new(level, best, &steps, &budget);
            // What a short budget should not miss comes first.
            let tempting = what_ifs.tempting_detours();
            report.decisions = detours::decisions(&tempting);
            if board.has_security() {
                report.careless_percent = careless::careless_percent(board, best.loot, &allowance);
            }
            report.bypasses = what_ifs.bypasses();
            report.idle = what_ifs.idle_pieces();
            report.next_best = what_ifs.next_best(&tempting);
            report.grade = Grade::of(&report, board, &steps);
        }
        Some(report)
    }

    /// Whether the budget was enough for every finding.
    pub fn is_complete(&self) -> bool {
        self.grade.is_some()
            && self.next_best.complete
            && self.bypasses.complete
            && self.idle.complete
    }
}
