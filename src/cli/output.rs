//! Printing that keeps a level's text from steering the terminal, and survives a closed pipe.

use std::{
    fmt::Display,
    io::{self, Write},
};

use serde::Serialize;

use super::Failure;
use crate::{json, level::wording::printable};

/// Prints plain text and a line break.
pub fn line(text: impl Display) -> Result<(), Failure> {
    raw((printable(&text.to_string()) + "\n").as_bytes())
}

/// Prints a value as one line of JSON.
pub fn json(value: &impl Serialize) -> Result<(), Failure> {
    json::print(value).map_err(Failure::of_output)
}

/// Prints text from [`super::snippet`], in colour where that is welcome.
pub fn styled(text: &str) -> Result<(), Failure> {
    anstream::stdout().write_all(text.as_bytes()).map_err(Failure::of_output)
}

/// Prints bytes that have no text from a file in them.
pub fn raw(bytes: &[u8]) -> Result<(), Failure> {
    io::stdout().write_all(bytes).map_err(Failure::of_output)
}
