//! Loading the level that a command works on.

use std::path::Path;

use super::{Failure, Status, snippet};
use crate::level::{Draft, Faults, Level, ReadError, Source, find_levels};

/// A playable level. An invalid one fails with its diagnostics.
pub fn level(path: &Path) -> Result<Level, Failure> {
    read(path, Level::parse).map(|level| level.or_named_after(path))
}

/// Fails unless the editor can open the file, which may be unfinished, empty or missing.
pub fn draft(path: &Path) -> Result<(), Failure> {
    let parse =
        |text: &str| if text.trim().is_empty() { Ok(()) } else { Draft::parse(text).map(drop) };
    if path.exists() { read(path, parse) } else { Ok(()) }
}

/// Fails unless the folder holds a level file.
pub fn pack(folder: &Path) -> Result<(), Failure> {
    match find_levels(folder) {
        Ok(levels) if levels.is_empty() => {
            Err(Failure::file("play", folder, "it has no .ron files"))
        }
        found => found.map(drop).map_err(|error| Failure::file("read", folder, error)),
    }
}

fn read<T>(path: &Path, parse: impl Fn(&str) -> Result<T, Faults>) -> Result<T, Failure> {
    let invalid = |text: &str, faults: Faults| {
        Failure::rendered(Status::No, snippet::diagnostics(path, text, &faults.0))
    };
    let Source { text, .. } = Source::read(path).map_err(|error| match error {
        ReadError::Io(error) => Failure::file("read", path, error),
        ReadError::Refused(faults) => invalid("", faults),
    })?;
    parse(&text).map_err(|faults| invalid(&text, faults))
}
