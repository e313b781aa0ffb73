//! The command line: one file for each command. All printing happens here.

mod check;
mod generate;
mod import;
mod judge;
mod load;
pub(crate) mod output;
mod render;
mod review;
mod route;
mod snippet;
mod solve;
mod status;
mod time_limit;

use std::path::PathBuf;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
pub use status::{Failure, Status};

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
    Check(check::Args),
    /// Find a level's best haul, its par and a route
    Solve(solve::Args),
    /// Score a route, and show where it lost moves
    Review(review::Args),
    /// Write a new level, proven solvable, to standard output
    Generate(generate::Args),
    /// Draw a level as a PNG picture
    Render(render::Args),
    /// Turn each case of a contest's input into a level file
    Import(import::Args),
    /// Read a contest's input and print its output
    Judge(judge::Args),
    /// Print a script that completes these commands in a shell
    Completions { shell: Shell },
}

/// What the window opens on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Launch {
    Title,
    Play { path: PathBuf, json: bool },
    Edit { file: Option<PathBuf> },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Done(Status),
    /// The command needs the window, which the caller opens.
    Launch(Launch),
}

pub fn run(cli: Cli) -> Outcome {
    let Some(command) = cli.command else { return Outcome::Launch(Launch::Title) };
    let result = match command {
        Command::Play { path, json } => return launch(Launch::Play { path, json }),
        Command::Edit { file } => return launch(Launch::Edit { file }),
        Command::Check(args) => check::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Review(args) => review::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Render(args) => render::run(&args),
        Command::Import(args) => import::run(&args),
        Command::Judge(args) => judge::run(&args),
        Command::Completions { shell } => completions(shell),
    };
    Outcome::Done(result.unwrap_or_else(Failure::report))
}

/// A file that the window could not open is refused here, where its faults show best.
fn launch(launch: Launch) -> Outcome {
    let checked = match &launch {
        Launch::Play { path, .. } if path.is_dir() => load::pack(path),
        Launch::Play { path, .. } => load::level(path).map(drop),
        Launch::Edit { file: Some(file) } => load::draft(file),
        Launch::Edit { file: None } | Launch::Title => Ok(()),
    };
    checked.map_or_else(|failure| Outcome::Done(failure.report()), |()| Outcome::Launch(launch))
}

fn completions(shell: Shell) -> Result<Status, Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), env!("CARGO_PKG_NAME"), &mut script);
    output::raw(&script)?;
    Ok(Status::Yes)
}
