//! The lines that `--json` prints.

use std::io::{self, Write};

use serde::Serialize;

use crate::level::wording::steers;

/// A value as one line of JSON that cannot steer a terminal.
pub fn line(value: &impl Serialize) -> String {
    let mut line = String::new();
    for character in serde_json::to_string(value).expect("its maps have text for keys").chars() {
        // JSON allows some of these unescaped. They can only be inside strings.
        if steers(character) {
            line += &format!("\\u{:04x}", u32::from(character));
        } else {
            line.push(character);
        }
    }
    line + "\n"
}

/// Prints a value's [`line`] on standard output.
pub fn print(value: &impl Serialize) -> io::Result<()> {
    io::stdout().write_all(line(value).as_bytes())
}
