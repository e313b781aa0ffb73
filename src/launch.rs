//! What the command line asks of the window.

use std::path::PathBuf;

/// What the window opens on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Launch {
    Title,
    Play { path: PathBuf, json: bool },
    Edit { file: Option<PathBuf> },
}
