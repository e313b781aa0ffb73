//! `keyheist check`: validate level files, in parallel, and report on them in order.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use serde::Serialize;

use super::{Failure, Status, output, snippet, time_limit};
use crate::{
    check::{self, Code, Diagnostic, Report, Severity},
    coach::Allowance,
    design,
    level::{
        Source, find_levels,
        wording::{self, counted},
    },
    solver::{Budget, Solution},
};

/// How long par may take when no time limit is given.
const PAR_TIME: Duration = Duration::from_millis(200);

/// Files are checked this many for each core at a time, which bounds the reports held in memory.
const BATCH: usize = 16;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Level files, and folders to search for .ron files
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// How long the solver may search each level [default: 10 for the verdict, 0.2 for par]
    #[arg(long, value_name = "SECONDS", value_parser = time_limit::seconds)]
    time_limit: Option<Duration>,
    /// Give only the verdict, and do not look for par
    #[arg(long)]
    no_par: bool,
    /// Add the design report: whether each solvable level is a good puzzle
    #[arg(long, conflicts_with = "no_par")]
    design: bool,
    /// Print one line of JSON for each file
    #[arg(long)]
    json: bool,
}

struct Checked<'a> {
    path: &'a Path,
    text: String,
    report: Report,
    design: Option<design::Report>,
    status: Status,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let (files, mut status) = gather(&args.paths);
    let mut budget = time_limit::budget(args.time_limit.or(Budget::default().time));
    let batch = BATCH * budget.threads;
    budget.threads = (budget.threads / files.len().max(1)).max(1);

    let bar =
        if files.len() > 1 { ProgressBar::new(files.len() as u64) } else { ProgressBar::hidden() };
    let style = ProgressStyle::with_template("Checking {wide_bar} {pos}/{len}");
    bar.set_style(style.expect("the template is valid"));
    let mut tally = Tally::default();
    for paths in files.chunks(batch) {
        let checked: Vec<Checked> = match paths {
            [path] => vec![Checked::new(path, args, &budget)],
            _ => paths
                .par_iter()
                .map(|path| Checked::new(path, args, &budget))
                .inspect(|_| bar.inc(1))
                .collect(),
        };
        bar.suspend(|| checked.iter().try_for_each(|file| file.print(args)))?;
        for file in &checked {
            status = status.max(file.status);
            tally.add(file);
        }
    }
    bar.finish_and_clear();
    if !args.json && !files.is_empty() {
        output::line(tally.summary())?;
    }
    Ok(status)
}

/// The files to check. A folder that cannot be searched does not keep the others from their turn.
fn gather(paths: &[PathBuf]) -> (Vec<PathBuf>, Status) {
    let (mut files, mut status) = (Vec::new(), Status::Yes);
    for path in paths {
        match find_levels(path) {
            Ok(found) => files.extend(found),
            Err(error) => status = Failure::file("search", path, error).report(),
        }
    }
    if files.is_empty() && status == Status::Yes {
        let folders = wording::listed(paths.iter().map(|path| path.display().to_string()), "or");
        status = Failure::unable(format!("there is no .ron file below {folders}")).report();
    }
    (files, status)
}

impl<'a> Checked<'a> {
    fn new(path: &'a Path, args: &Args, budget: &Budget) -> Self {
        let allowance = Allowance::new(budget);
        let (mut report, text) = match Source::read(path) {
            Ok(Source { text, .. }) => (check::text(&text, budget), text),
            Err(error) => (
                Report { diagnostics: error.into_diagnostics(), ..Report::default() },
                String::new(),
            ),
        };
        if !args.no_par {
            report.seek_par(&match args.time_limit {
                _ if args.design => allowance.share(2),
                Some(_) => allowance.share(1),
                None => Budget { time: Some(PAR_TIME), ..budget.clone() },
            });
        }
        let studied = report.level.as_ref().zip(report.solution.as_ref()).filter(|_| args.design);
        let design = studied
            .and_then(|(level, best)| design::Report::given(level, best, &allowance.share(1)));
        let status = if report.errors().any(|error| error.code == Code::Unreadable) {
            Status::Unable
        } else if args.deny_warnings && report.warnings().next().is_some() {
            Status::No
        } else {
            Status::of_verdict(report.solvable())
        };
        Self { path, text, report, design, status }
    }

    fn print(&self, args: &Args) -> Result<(), Failure> {
        if args.json {
            return output::json(&self.json());
        }
        output::styled(&snippet::diagnostics(self.path, &self.text, &self.report.diagnostics))?;
        output::line(format!("{}: {}", self.path.display(), self.verdict()))?;
        self.design.iter().try_for_each(super::design::print)
    }

    /// Whether par is optimal or, for a level without one, whether the verdict is final.
    fn proven(&self) -> bool {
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
        let doubt = |proven| if proven { "" } else { " (best known)" };
        if let Some(loot) = haul.found {
            let total = wording::loot(level.board.total_loot(), level.board.goal());
            parts.push(format!("best haul {loot} of {total}{}", doubt(haul.proven())));
        }
        match report.par() {
            Some(par) => parts.push(format!("par {par}{}", doubt(self.proven()))),
            None if report.solution.is_some() => {
                parts.push("par not found in the time given".into())
            }
            None => {}
        }
        parts.join(", ")
    }

    fn json(&self) -> FileJson<'_> {
        let report = &self.report;
        FileJson {
            file: self.path.display().to_string(),
            ok: self.status == Status::Yes,
            solvable: report.solvable(),
            loot: report.haul.and_then(|haul| haul.found),
            total_loot: report.level.as_ref().map(|level| level.board.total_loot()),
            par: report.par(),
            proven: self.proven(),
            diagnostics: report.diagnostics.iter().map(DiagnosticJson::new).collect(),
            design: self.design.as_ref(),
        }
    }
}

#[derive(Serialize)]
struct FileJson<'a> {
    file: String,
    ok: bool,
    solvable: Option<bool>,
    loot: Option<u32>,
    total_loot: Option<u32>,
    par: Option<u32>,
    proven: bool,
    diagnostics: Vec<DiagnosticJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    design: Option<&'a design::Report>,
}

#[derive(Serialize)]
struct DiagnosticJson<'a> {
    severity: Severity,
    code: &'static str,
    message: &'a str,
    suggestion: &'a str,
    line: Option<usize>,
    column: Option<usize>,
}

impl<'a> DiagnosticJson<'a> {
    fn new(diagnostic: &'a Diagnostic) -> Self {
        let (line, column) = diagnostic.place().map(|place| (place.line, place.column)).unzip();
        let Diagnostic { code, message, suggestion, .. } = diagnostic;
        Self { severity: code.severity(), code: code.name(), message, suggestion, line, column }
    }
}

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
    undecided: usize,
    warnings: usize,
}

impl Tally {
    fn add(&mut self, file: &Checked) {
        *match file.status {
            Status::Yes => &mut self.passed,
            Status::Undecided => &mut self.undecided,
            _ => &mut self.failed,
        } += 1;
        self.warnings += file.report.warnings().count();
    }

    fn summary(&self) -> String {
        let Self { passed, failed, undecided, warnings } = *self;
        let files = counted(passed + failed + undecided, "file");
        let mut summary = format!("Checked {files}: {passed} passed, {failed} failed");
        if undecided > 0 {
            summary += &format!(", {undecided} undecided");
        }
        if warnings > 0 {
            summary += &format!("; {}", counted(warnings, "warning"));
        }
        summary
    }
}
