//! The command line: one file for each command.

mod check;
mod generate;
mod import;
mod judge;
mod load;
mod output;
mod render;
mod review;
mod route;
mod snippet;
mod solve;
mod status;
mod time_limit;
mod values;

use std::{env, path::PathBuf, process::ExitCode};

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use status::{Failure, Status};

use crate::{launch::Launch, level::escaped};

#[derive(Debug, Parser)]
#[command(version, about, long_about = None, after_help = AFTER_HELP)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

const AFTER_HELP: &str = "With no command, the game opens.

Exit status: 0 yes; 1 a level is invalid or unsolvable, or a route is illegal;
2 the command could not run; 3 undecided in the time given.";

#[derive(Debug, Subcommand)]
enum Command {
    /// Play a level file, or a folder of them as a pack
    Play {
        /// A level file, or a folder of them
        path: PathBuf,
        /// Print the review of each finished heist as a line of JSON
        #[arg(long)]
        json: bool,
    },
    /// Open the level editor
    Edit {
        /// The level to edit; a missing file is a new level
        file: Option<PathBuf>,
    },
    /// Validate levels, and say what is wrong, where and why
    Check(check::CheckArgs),
    /// Find a level's best haul, its par and a route
    Solve(solve::SolveArgs),
    /// Score a route, and show where it lost moves
    Review(review::ReviewArgs),
    /// Write a new level, proven solvable, to standard output
    Generate(generate::GenerateArgs),
    /// Draw a level as a PNG picture
    Render(render::RenderArgs),
    /// Turn each case of a contest's input into a level file
    Import(import::ImportArgs),
    /// Read a contest's input and print its output
    Judge(judge::JudgeArgs),
    /// Print a script that completes these commands in a shell
    Completions { shell: Shell },
}

/// Opens the window, and returns when it is closed.
pub type OpenWindow = fn(Launch) -> ExitCode;

impl Cli {
    /// Ends the process on bad usage, `--help` or `--version`.
    pub fn of_this_process() -> Self {
        Self::try_parse().unwrap_or_else(|error| {
            // The message quotes arguments, which a pattern may have filled with any file's name.
            Self::try_parse_from(env::args_os().map(escaped)).err().unwrap_or(error).exit()
        })
    }

    pub fn run(self, window: Option<OpenWindow>) -> ExitCode {
        let Some(command) = self.command else { return open(window, Launch::Title) };
        let result = match command {
            Command::Play { path, json } => return open(window, Launch::Play { path, json }),
            Command::Edit { file } => return open(window, Launch::Edit { file }),
            Command::Check(args) => check::run(&args),
            Command::Solve(args) => solve::run(&args),
            Command::Review(args) => review::run(&args),
            Command::Generate(args) => generate::run(&args),
            Command::Render(args) => render::run(&args),
            Command::Import(args) => import::run(&args),
            Command::Judge(args) => judge::run(&args),
            Command::Completions { shell } => completions(shell),
        };
        result.unwrap_or_else(Failure::report).into()
    }
}

/// A path with nothing to read is refused. A level's faults are for the window, which shows them
/// until the file is mended.
fn open(window: Option<OpenWindow>, launch: Launch) -> ExitCode {
    const NO_WINDOW: &str =
        "this build has no window; build Keyheist with its `game` feature to play or edit";
    let readable = match &launch {
        Launch::Play { path, .. } if path.is_dir() => load::require_pack(path),
        Launch::Play { path, .. } => load::require_file(path),
        Launch::Edit { file: Some(file) } if file.exists() => load::require_file(file),
        Launch::Edit { .. } | Launch::Title => Ok(()),
    };
    match readable.and(window.ok_or_else(|| Failure::unable(NO_WINDOW))) {
        Ok(open_window) => open_window(launch),
        Err(failure) => failure.report().into(),
    }
}

fn completions(shell: Shell) -> Result<Status, Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), env!("CARGO_PKG_NAME"), &mut script);
    output::raw(&script)?;
    Ok(Status::Yes)
}
