//! What play and the editor both ask of the solver, from the quickest answer to the slowest.

use std::time::Duration;

use super::jobs::Reporter;
use crate::{
    check::{self, CheckReport},
    level::{Draft, Level},
    solver::{Solution, Solver},
};

const VERDICT_TIME: Duration = Duration::from_secs(2);
const PAR_TIME: Duration = Duration::from_secs(10);

/// Reports the checker's verdict and then each better route. Returns the last of them, unless the
/// draft cannot be played.
pub(super) fn examine<T: Send>(
    draft: &Draft,
    reporter: &Reporter<T>,
    verdict: fn(CheckReport) -> T,
    route: fn(Solution) -> T,
) -> Option<(Level, Solver, Solution)> {
    let report = check::draft(draft, None, &reporter.budget(VERDICT_TIME));
    let (level, undecided) = (report.level.clone(), report.solvable().is_none());
    reporter.send(verdict(report));

    let level = level?;
    let mut solver = Solver::new(level.board().clone());
    let tell = &mut |better: &Solution| reporter.send(route(better.clone()));
    let solution = solver.solve(&level.board().start_state(), &reporter.budget(PAR_TIME), tell);
    if undecided {
        reporter.send(verdict(check::draft(
            draft,
            Some(&solution),
            &reporter.budget(VERDICT_TIME),
        )));
    }
    tell(&solution);
    Some((level, solver, solution))
}
