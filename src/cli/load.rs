//! Loading the level that a command works on.

use std::path::Path;

use super::{Failure, Status, snippet};
use crate::level::{Faults, Level, ReadError, Source, find_levels};

/// A playable level. An invalid one fails with its diagnostics.
pub fn level(path: &Path) -> Result<Level, Failure> {
    let invalid = |text: &str, faults: Faults| {
        Failure::rendered(Status::No, snippet::diagnostics(path, text, &faults.0))
    };
    let Source { text, .. } = Source::read(path).map_err(|error| match error {
        ReadError::Io(error) => Failure::file("read", path, error),
        ReadError::Refused(faults) => invalid("", faults),
    })?;
    Ok(Level::parse(&text).map_err(|faults| invalid(&text, faults))?.or_named_after(path))
}

/// Fails unless the file can be read, whatever it holds.
pub fn require_file(path: &Path) -> Result<(), Failure> {
    match Source::read(path) {
        Err(ReadError::Io(error)) => Err(Failure::file("read", path, error)),
        Err(ReadError::Refused(_)) | Ok(_) => Ok(()),
    }
}

/// Fails unless the folder holds a level file.
pub fn require_pack(folder: &Path) -> Result<(), Failure> {
    let found = find_levels(folder);
    match (found.levels.first(), found.unreadable.first()) {
        (Some(_), _) => Ok(()),
        (None, Some(unreadable)) => Err(Failure::unable(unreadable)),
        (None, None) => Err(Failure::file("play", folder, "it has no .ron files")),
    }
}
