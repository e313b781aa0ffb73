//! Parses the arguments, then runs a command or opens the window.

use std::process::ExitCode;

use clap::Parser;
use keyheist::cli::{self, Cli, Launch, Outcome};

fn main() -> ExitCode {
    match cli::run(Cli::parse()) {
        Outcome::Done(status) => status.into(),
        Outcome::Launch(launch) => open_window(launch),
    }
}

#[cfg(feature = "game")]
fn open_window(launch: Launch) -> ExitCode {
    keyheist::game::run(launch)
}

#[cfg(not(feature = "game"))]
fn open_window(_: Launch) -> ExitCode {
    let message =
        "this build has no window; build Keyheist with its `game` feature to play or edit";
    cli::Failure::unable(message).report().into()
}
