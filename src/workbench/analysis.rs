//! What the checker and the solver make of a draft, from the quickest answer to the slowest.

use std::{sync::Arc, time::Duration};

use crate::{
    check::{self, CheckReport},
    design::{DesignReport, ReportLine},
    level::{Draft, Level},
    rules::{Grid, Tile},
    solver::{Budget, Reach, Solution, Solver},
};

const VERDICT_TIME: Duration = Duration::from_secs(2);

/// What is known of a draft so far.
#[derive(Clone, Default)]
pub struct Analysis {
    pub report: Option<Arc<CheckReport>>,
    /// The tiles that the thief can never stand on.
    pub unreached: Option<Arc<Grid<bool>>>,
    pub solution: Option<Solution>,
    pub design: Vec<ReportLine>,
}

impl Analysis {
    /// Tells of the verdict, each better route and the design report as they come. The budget's
    /// time is for par, and as much again for the report.
    pub fn run(draft: &Draft, budget: &Budget, tell: &(dyn Fn(Self) + Sync)) {
        let check = |known| {
            let report =
                check::draft(draft, known, &Budget { time: Some(VERDICT_TIME), ..budget.clone() });
            let unreached = report.level.as_ref().map(unreached).map(Arc::new);
            Self { report: Some(Arc::new(report)), unreached, ..Self::default() }
        };
        let mut analysis = check(None);
        tell(analysis.clone());
        let Some(report) = analysis.report.clone() else { return };
        let Some(level) = &report.level else { return };

        let board = level.board();
        let best = Solver::new(board.clone()).solve(&board.start_state(), budget, &mut |better| {
            tell(Self { solution: Some(better.clone()), ..analysis.clone() });
        });
        if report.solvable().is_none() {
            analysis = check(Some(&best));
        }
        analysis.solution = Some(best.clone());
        tell(analysis.clone());
        if let Some(design) = DesignReport::given(level, &best, budget) {
            tell(Self { design: design.lines(), ..analysis });
        }
    }
}

fn unreached(level: &Level) -> Grid<bool> {
    let (board, map) = (level.board(), &level.setup().map);
    let reach = Reach::of(board, &board.start_state());
    Grid::from_fn(map.width(), map.height(), |pos| {
        map[pos] != Tile::Wall && !board.cell(pos).is_some_and(|cell| reach.contains(cell))
    })
}
