//! `keyheist judge`: answer a contest's input exactly as the contest expects.

use std::{
    fs::File,
    io::{self, BufWriter, Read, Write},
    path::{Path, PathBuf},
    sync::mpsc,
    thread,
    time::Duration,
};

use super::{Failure, Status, time_limit};
use crate::{
    level::{
        contest::{Cases, ContestError, Format},
        escaped,
    },
    rules::{Board, Setup},
    solver::{self, Reach},
};

#[derive(Debug, clap::Args)]
pub struct JudgeArgs {
    format: Format,
    /// The contest's input [default: standard input]
    file: Option<PathBuf>,
    /// Give up on a keymaze after this long [default: no limit]
    #[arg(long, value_name = "SECONDS", value_parser = time_limit::seconds)]
    time_limit: Option<Duration>,
}

pub fn run(args: &JudgeArgs) -> Result<Status, Failure> {
    let (input, name): (Box<dyn Read + Send>, &Path) = match args.file.as_deref() {
        Some(path) if path != "-" => {
            (Box::new(File::open(path).map_err(|error| Failure::file("read", path, error))?), path)
        }
        _ => (Box::new(io::stdin()), Path::new("standard input")),
    };
    let mut answers = BufWriter::new(io::stdout());
    let cases = Cases::new(args.format, input);
    let cases: Box<dyn Iterator<Item = _>> = match args.format {
        Format::Boj9328 | Format::Poj2157 => Box::new(read_ahead(cases)),
        // There is only one, so a thread would be pure cost.
        Format::Keymaze => Box::new(cases),
    };
    for case in cases {
        let setup = case.map_err(|error| malformed(name, error))?;
        writeln!(answers, "{}", answer(args, &setup)?).map_err(Failure::of_output)?;
    }
    answers.flush().map_err(Failure::of_output)?;
    Ok(Status::Yes)
}

/// Reads on a second thread, which takes about as long as answering. Cases cross in batches,
/// because waking a thread for each would cost more than it saves.
fn read_ahead<T: Send + 'static>(
    mut cases: impl Iterator<Item = T> + Send + 'static,
) -> impl Iterator<Item = T> {
    const BATCH: usize = 12;
    let (sender, batches) = mpsc::sync_channel(2);
    thread::spawn(move || {
        loop {
            let batch: Vec<T> = cases.by_ref().take(BATCH).collect();
            if batch.is_empty() || sender.send(batch).is_err() {
                break;
            }
        }
    });
    batches.into_iter().flatten()
}

pub fn malformed(path: &Path, error: ContestError) -> Failure {
    match error {
        ContestError::Io(error) => Failure::file("read", path, error),
        error => Failure::unable(format!("{}, {error}", escaped(path))),
    }
}

/// No contest has turnstiles or single-use locks, so what is in reach is exactly what can be had.
pub fn board_and_reach(setup: &Setup) -> (Board, Reach) {
    let board = Board::new(setup).expect("a contest's case has one start");
    let reach = Reach::of(&board, &board.start_state());
    (board, reach)
}

fn answer(args: &JudgeArgs, setup: &Setup) -> Result<String, Failure> {
    let (board, reach) = board_and_reach(setup);
    Ok(match args.format {
        Format::Boj9328 => reach.loot().to_string(),
        Format::Poj2157 => if reach.can_leave() { "YES" } else { "NO" }.into(),
        Format::Keymaze if reach.loot() < board.total_loot() => "-1".into(),
        Format::Keymaze => {
            let budget = time_limit::budget(args.time_limit);
            let solution = solver::solve(&board, &board.start_state(), &budget);
            let plan = solution.plan.as_ref().filter(|_| solution.proven());
            let unproven = "the fewest moves were not proven within the limits of time and memory";
            plan.ok_or_else(|| Failure::new(Status::Undecided, unproven))?.moves().to_string()
        }
    })
}
