//! How a command ends.

use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
    process::ExitCode,
};

use super::snippet;
use crate::level::escaped;

/// An exit status. Of several, the greatest is the one to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Yes,
    /// The time ran out before the answer was known.
    Undecided,
    /// A level is invalid or unsolvable, or a route is illegal.
    No,
    /// The command could not run.
    Unable,
    /// The reader of the output went away before the end.
    PipeClosed,
}

impl Status {
    pub fn of_verdict(verdict: Option<bool>) -> Self {
        match verdict {
            Some(true) => Self::Yes,
            Some(false) => Self::No,
            None => Self::Undecided,
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(match status {
            Status::Yes => 0,
            Status::No => 1,
            Status::Unable => 2,
            Status::Undecided => 3,
            // What a shell reports for any tool that a closed pipe has stopped.
            Status::PipeClosed => 141,
        })
    }
}

/// Why a command stopped early.
#[derive(Debug)]
pub struct Failure {
    status: Status,
    /// Ready for the terminal.
    text: String,
}

impl Failure {
    pub fn new(status: Status, message: impl Display) -> Self {
        Self { status, text: snippet::error(&message.to_string()) }
    }

    /// The command could not run.
    pub fn unable(message: impl Display) -> Self {
        Self::new(Status::Unable, message)
    }

    /// The command could not `verb` a file: "read", "write".
    pub fn file(verb: &str, path: &Path, error: impl Display) -> Self {
        Self::unable(format!("cannot {verb} {}: {error}", escaped(path)))
    }

    pub fn rendered(status: Status, text: String) -> Self {
        Self { status, text }
    }

    pub fn of_output(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::rendered(Status::PipeClosed, String::new()),
            _ => Self::unable(format!("cannot write the output: {error}")),
        }
    }

    /// Prints it on standard error.
    pub fn report(self) -> Status {
        aside(&self.text);
        self.status
    }
}

/// Prints on standard error, in colour where that is welcome.
pub fn aside(text: &str) {
    // If this fails there is nowhere left to say so.
    anstream::stderr().write_all(text.as_bytes()).ok();
}
