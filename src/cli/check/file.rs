//! One level file, checked, and its verdict in words.

use std::{iter, path::Path, time::Duration};

use super::CheckArgs;
use crate::{
    check::{self, CheckReport},
    cli::{Status, snippet},
    design,
    level::{Code, Source, escaped, wording},
    solver::{Allowance, Budget, Solution},
};

/// How long par may take when no time limit is given.
const PAR_TIME: Duration = Duration::from_millis(200);

pub struct CheckedFile<'a> {
    pub path: &'a Path,
    text: String,
    pub report: CheckReport,
    pub design: Option<design::DesignReport>,
    pub status: Status,
}

impl<'a> CheckedFile<'a> {
    pub fn new(path: &'a Path, args: &CheckArgs, budget: &Budget) -> Self {
        let allowance = Allowance::new(budget);
        let (mut report, text) = match Source::read(path) {
            Ok(Source { text, .. }) => (check::text(&text, budget), text),
            Err(error) => {
                let diagnostics = error.into_diagnostics();
                (CheckReport { diagnostics, ..CheckReport::default() }, String::new())
            }
        };
        let mut design = None;
        if args.design {
            report.seek_par(&allowance.share(2));
            if let (Some(level), Some(best)) = (&report.level, &report.solution) {
                design = design::DesignReport::given(level, best, &allowance.share(1));
            }
        } else if !args.no_par {
            let brief = Budget { time: Some(PAR_TIME), ..budget.clone() };
            report.seek_par(&if args.time_limit.is_some() { allowance.share(1) } else { brief });
        }
        let status = if report.errors().any(|error| error.code == Code::Unreadable) {
            Status::Unable
        } else if args.deny_warnings && report.warnings().next().is_some() {
            Status::No
        } else {
            Status::of_verdict(report.solvable())
        };
        Self { path, text, report, design, status }
    }

    /// Its diagnostics, its verdict and any design report, ready for the terminal.
    pub fn in_words(&self) -> String {
        let verdict = format!("{}: {}", escaped(self.path), self.verdict());
        let design = self.design.iter().flat_map(super::design::lines);
        let lines: String = iter::once(verdict).chain(design).map(|line| line + "\n").collect();
        snippet::diagnostics(self.path, &self.text, &self.report.diagnostics) + &lines
    }

    /// Whether par is optimal or, for a level without one, whether the verdict is final.
    pub fn proven(&self) -> bool {
        self.report.solvable() == Some(false)
            || self.report.solution.as_ref().is_some_and(Solution::proven)
    }

    fn verdict(&self) -> String {
        let report = &self.report;
        let Some((level, haul)) = report.level.as_ref().zip(report.haul) else {
            return if self.status == Status::Unable { "unreadable" } else { "invalid" }.into();
        };
        let mut parts = vec![match report.solvable() {
            Some(true) => "solvable".into(),
            Some(false) => "not solvable".into(),
            None => "undecided; try a longer --time-limit".into(),
        }];
        if let Some(loot) = haul.found.filter(|_| level.board().total_loot() > 0) {
            parts.push(format!("best haul {}", wording::haul(loot, level.board(), haul.proven())));
        }
        match report.par() {
            Some(par) => parts.push(format!("par {par}{}", wording::doubt(self.proven()))),
            None if report.solution.is_some() => {
                parts.push("par not found in the time given".into())
            }
            None => {}
        }
        let is_denied = self.status == Status::No && report.solvable() != Some(false);
        parts.join(", ") + if is_denied { "; fails for its warnings" } else { "" }
    }
}
