//! Joins the command line to the window, in a build that has one.

use std::process::ExitCode;

use keyheist::cli::Cli;

fn main() -> ExitCode {
    #[cfg(feature = "game")]
    let window = Some(keyheist::game::run as _);
    #[cfg(not(feature = "game"))]
    let window = None;

    Cli::of_this_process().run(window)
}
