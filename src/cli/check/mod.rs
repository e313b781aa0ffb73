//! `keyheist check`: validate level files, in parallel, and report on them in order.

mod design;
mod file;
mod json;
mod workers;

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use indicatif::{ProgressBar, ProgressStyle};
use rustc_hash::FxHashSet;

use super::{Failure, Status, output, time_limit};
use crate::{
    level::{
        escaped, find_levels,
        wording::{self, counted},
    },
    solver::Budget,
};
use file::CheckedFile;

#[derive(Debug, clap::Args)]
pub struct CheckArgs {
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

pub fn run(args: &CheckArgs) -> Result<Status, Failure> {
    let (files, mut status) = gather(&args.paths);
    let budget = time_limit::budget(args.time_limit.or(Budget::default().time));
    let bar =
        if files.len() > 1 { ProgressBar::new(files.len() as u64) } else { ProgressBar::hidden() };
    let style = ProgressStyle::with_template("Checking {wide_bar} {pos}/{len}");
    bar.set_style(style.expect("the template is valid"));
    let mut tally = Tally::default();
    let check = |path: &Path, budget: &Budget| {
        let file = CheckedFile::new(path, args, budget);
        let text = if args.json { json::line(&file) } else { file.in_words() };
        bar.inc(1);
        FileEntry { text, status: file.status, warnings: file.report.warnings().count() }
    };
    workers::check_all(&files, &budget, check, |entry| {
        status = status.max(entry.status);
        tally.add(&entry);
        bar.suspend(|| output::styled(&entry.text))
    })?;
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
        let found = find_levels(path);
        files.extend(found.levels);
        for folder in found.unreadable {
            status = Failure::unable(folder).report();
        }
    }
    let mut seen = FxHashSet::default();
    files.retain(|file| seen.insert(file.clone()));
    if files.is_empty() && status == Status::Yes {
        let folders = wording::listed(paths.iter().map(escaped), "or");
        status = Failure::unable(format!("there is no .ron file below {folders}")).report();
    }
    (files, status)
}

/// All that is kept of a file while it waits for its turn to be printed.
struct FileEntry {
    text: String,
    status: Status,
    warnings: usize,
}

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
    undecided: usize,
    warnings: usize,
}

impl Tally {
    fn add(&mut self, file: &FileEntry) {
        match file.status {
            Status::Yes => self.passed += 1,
            Status::Undecided => self.undecided += 1,
            _ => self.failed += 1,
        }
        self.warnings += file.warnings;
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
