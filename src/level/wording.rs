//! Small pieces of English that messages share.

use std::fmt::Display;

use crate::rules::{Board, Goal, Lock, Pos, Tile};

pub const LONE_CARRIAGE_RETURN: &str = "a line ends with a carriage return alone";

/// Makes a level's text safe to show: characters that steer a terminal, or reorder the text
/// around them, become `�`. Line breaks stay, and a tab becomes a space.
pub fn printable(text: &str) -> String {
    let shown = |character| match character {
        '\t' => ' ',
        _ if steers(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(shown).collect()
}

/// Like [`printable`], with spaces for line breaks.
pub fn one_line(text: &str) -> String {
    printable(text).replace('\n', " ")
}

/// Text with an escape such as `\n` for each character that [`steers`] or is `special`.
pub(super) fn with_escapes(text: &str, special: &[char]) -> String {
    let mut written = String::new();
    for character in text.chars() {
        if special.contains(&character) || steers(character) {
            written.extend(character.escape_default());
        } else {
            written.push(character);
        }
    }
    written
}

/// Whether a character other than a line break does something instead of showing something.
pub fn steers(character: char) -> bool {
    (character.is_control() && character != '\n')
        || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The start of some text from a file, in backticks.
pub fn quoted(text: &str) -> String {
    let line = text.lines().next().unwrap_or_default();
    let shown = &line[..line.floor_char_boundary(40)];
    format!("`{}{}`", printable(shown), if shown.len() < text.len() { "…" } else { "" })
}

/// A character in backticks, with its code if it could be mistaken or cannot be seen.
pub fn character(character: char) -> String {
    let code = u32::from(character);
    match character {
        '!'..='~' => format!("`{character}`"),
        ' ' => "a space".into(),
        '\t' => "a tab".into(),
        _ if is_invisible(character) => format!("the invisible character U+{code:04X}"),
        _ => format!("`{character}` (U+{code:04X})"),
    }
}

/// Whether a character shows as nothing, or as a space.
pub fn is_invisible(character: char) -> bool {
    !character.is_ascii_graphic() && character.escape_debug().len() > 1
}

/// "key a", "a document", "the exit".
pub fn tile(tile: Tile) -> String {
    match tile {
        Tile::Key(letter) => format!("key {}", letter.key()),
        Tile::Door(letter) => format!("door {}", letter.door()),
        Tile::Wall => "a wall".into(),
        Tile::Floor => "the floor".into(),
        Tile::Start => "the start".into(),
        Tile::Exit => "the exit".into(),
        Tile::Street => "the street".into(),
        Tile::Document => "a document".into(),
        Tile::Turnstile(_) => "a turnstile".into(),
        Tile::Detector => "a detector".into(),
        Tile::Glass => "glass".into(),
        Tile::Switch => "a switch".into(),
        Tile::Shutter { shut: true } => "a shut shutter".into(),
        Tile::Shutter { shut: false } => "an open shutter".into(),
        Tile::Dog => "a dog".into(),
    }
}

/// A tile's kind, to be counted or qualified: "key", "turnstile".
pub fn noun(tile: Tile) -> &'static str {
    match tile {
        Tile::Wall => "wall",
        Tile::Floor => "floor",
        Tile::Start => "start",
        Tile::Exit => "exit",
        Tile::Street => "street",
        Tile::Document => "document",
        Tile::Key(_) => "key",
        Tile::Door(_) => "door",
        Tile::Turnstile(_) => "turnstile",
        Tile::Detector => "detector",
        Tile::Glass => "glass",
        Tile::Switch => "switch",
        Tile::Shutter { .. } => "shutter",
        Tile::Dog => "dog",
    }
}

/// "(row 3, column 5)", counted from 1.
pub fn place(Pos { x, y }: Pos) -> String {
    format!("(row {}, column {})", y + 1, x + 1)
}

/// A tile's heading and sentence in the help. Keys and doors come under [`lock_help`].
pub fn tile_help(tile: Tile) -> Option<(&'static str, &'static str)> {
    match tile {
        Tile::Document => {
            Some(("The job", "Take every document that you can, in as few moves as you can."))
        }
        Tile::Exit => Some((
            "The getaway",
            "Leave by an exit or the street. With neither, leave from anywhere.",
        )),
        Tile::Turnstile(_) => Some(("Turnstile", "One way only.")),
        Tile::Dog => Some((
            "Guard dog",
            "It takes two steps to your one: across towards you if it can, else up or down.",
        )),
        Tile::Switch => Some(("Switch", "Each step onto it, a dog's too, flips every shutter.")),
        Tile::Shutter { shut: true } => {
            Some(("Shutter", "Nobody enters a shut one, but anybody may leave."))
        }
        Tile::Glass => {
            Some(("Glass", "It bears one step, yours or a dog's. No dog can get at you there."))
        }
        Tile::Detector => {
            Some(("Metal detector", "You pass only with no key in hand. Dogs always pass."))
        }
        Tile::Shutter { shut: false } => None,
        Tile::Wall | Tile::Floor | Tile::Start | Tile::Street | Tile::Key(_) | Tile::Door(_) => {
            None
        }
    }
}

pub fn lock_name(lock: Lock) -> &'static str {
    match lock {
        Lock::AnyKey => "Any key",
        Lock::AllKeys => "All keys",
        Lock::SingleUse => "Single use",
    }
}

/// A lock's heading and sentence in the help.
pub fn lock_help(lock: Lock) -> (&'static str, &'static str) {
    match lock {
        Lock::AnyKey => ("Round lock", "Any key of its letter opens it, and you keep the key."),
        Lock::AllKeys => ("Six-sided lock", "It wants every key of its letter."),
        Lock::SingleUse => ("Diamond lock", "It swallows one key, and then stays open."),
    }
}

/// "1 document", "2 keys".
pub fn loot(count: u32, goal: Goal) -> String {
    counted(count, if goal == Goal::Keys { "key" } else { "document" })
}

/// "2 documents in 19 moves", or only the moves on a level with no loot.
pub fn result(taken: u32, moves: u32, board: &Board) -> String {
    match (board.total_loot(), counted(moves, "move")) {
        (0, moves) => moves,
        (_, moves) => format!("{} in {moves}", loot(taken, board.goal())),
    }
}

/// "2 of 3 documents", and whether more might be possible.
pub fn haul(found: u32, board: &Board, proven: bool) -> String {
    format!("{found} of {}{}", loot(board.total_loot(), board.goal()), doubt(proven))
}

/// What follows a figure that may not be optimal.
pub fn doubt(proven: bool) -> &'static str {
    if proven { "" } else { " (best known)" }
}

/// "1 key", "2 keys".
pub fn counted<N: Copy + Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    format!("{count} {noun}{}", ending(count))
}

/// Like [`counted`], for the middle of a sentence: "a key", "two keys", "12 keys".
pub fn spelled(count: usize, noun: &str) -> String {
    const WORDS: [&str; 10] =
        ["no", "a", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    match WORDS.get(count) {
        Some(word) => format!("{word} {noun}{}", ending(count)),
        None => counted(count, noun),
    }
}

fn ending<N: PartialEq + From<u8>>(count: N) -> &'static str {
    if count == N::from(1) { "" } else { "s" }
}

/// "a", "a and b", "a, b and c", with `last` in place of "and".
pub fn listed(items: impl IntoIterator<Item = String>, last: &str) -> String {
    match &items.into_iter().collect::<Vec<_>>()[..] {
        [others @ .., end] if !others.is_empty() => format!("{} {last} {end}", others.join(", ")),
        items => items.concat(),
    }
}

/// The index of the name that `typed` is probably a slip for.
pub fn nearest(typed: &str, names: &[&str]) -> Option<usize> {
    let typed = typed[..typed.floor_char_boundary(40)].to_lowercase();
    let likeness =
        |name: &str| strsim::normalized_damerau_levenshtein(&typed, &name.to_lowercase());
    let scores = names.iter().map(|name| likeness(name)).enumerate();
    scores.filter(|&(_, score)| score > 0.55).max_by(|a, b| a.1.total_cmp(&b.1)).map(|best| best.0)
}

/// Suggests the nearest name, or else all of them.
pub fn did_you_mean(typed: &str, names: &[&str]) -> String {
    match nearest(typed, names) {
        Some(index) => format!("did you mean `{}`?", names[index]),
        None => format!("use {}", listed(names.iter().map(|name| format!("`{name}`")), "or")),
    }
}
