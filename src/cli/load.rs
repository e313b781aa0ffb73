//! Loading the level that a command works on.

use std::path::Path;

use super::{Failure, Status, snippet};
use crate::level::{Faults, Level, ReadError, Source};

/// A playable level. An invalid one fails with its diagnostics.
pub fn level(path: &Path) -> Result<Level, Failure> {
    let invalid = |text: &str, faults: Faults| {
        Failure::rendered(Status::No, snippet::diagnostics(path, text, &faults.0))
    };
    let Source { text, .. } = Source::read(path).map_err(|error| match error {
        ReadError::Io(error) => Failure::file("read", path, error),
        ReadError::Refused(faults) => invalid("", faults),
    })?;
    let level = Level::parse(&text).map_err(|faults| invalid(&text, faults))?;
    Ok(level.or_named_after(path))
}
