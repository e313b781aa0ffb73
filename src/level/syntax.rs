//! RON's syntax errors, put in a designer's words.

use ron::Error;

use super::{
    Code, Diagnostic, Field,
    outline::{Outline, Value, span},
    wording::{self, character, quoted},
};
use crate::rules::Board;

const SMALLEST_LEVEL: &str = r#"the smallest level is `Level(map: ["@$"])`"#;

/// Why the outline of `text` ends early, if it does.
pub fn fault(outline: &Outline, text: &str) -> Option<Diagnostic> {
    let (error, rest) = outline.failure.as_ref()?;
    let last_value = match outline.fields.last() {
        Some((key, Value::Rows(rows))) if rows.len() > Board::MAX_SIDE => {
            let message = format!("the map has more than {} rows", Board::MAX_SIDE);
            return Some(Diagnostic::map_too_large(message).at(span(text, key)));
        }
        Some((_, Value::Rows(rows))) => rows.last().map(|row| row.get_ron()),
        Some((_, Value::Plain(value))) => Some(value.get_ron()),
        _ => None,
    };
    let read = &text[..text.len() - rest.len()];
    // A string that lacks its closing quote runs on to the opening quote of the next.
    if let Some(string) = last_value.filter(|value| value.starts_with('"') && read.ends_with(value))
        && let Some((first_line, _)) = string.split_once('\n')
        && *error == Error::ExpectedComma
    {
        return Some(unclosed_string().at(span(text, first_line.trim_end())));
    }
    let start = read.len().min(text.trim_end().len());
    let fault =
        whole_file(outline, text, rest).unwrap_or_else(|| describe(outline, error, read, rest));
    Some(fault.at(start..text.ceil_char_boundary(start + 1)))
}

fn syntax(message: impl Into<String>, suggestion: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::Syntax, message, suggestion)
}

fn unclosed_string() -> Diagnostic {
    syntax("a closing quote is missing", "end the text with `\"`")
}

/// Causes that have nothing to do with the place where the reading stopped.
fn whole_file(outline: &Outline, text: &str, rest: &str) -> Option<Diagnostic> {
    let (code, message, suggestion) = if text.contains('\0') {
        (Code::BadEncoding, "the file is not UTF-8 text", "save the file as UTF-8")
    } else if text.lines().any(|line| line.trim_end().contains('\r')) {
        (Code::BadEncoding, wording::LONE_CARRIAGE_RETURN, "save it with LF or CRLF line endings")
    } else if rest.is_empty() && outline.fields.is_empty() {
        (Code::NoMap, "the file has no level in it", SMALLEST_LEVEL)
    } else {
        return None;
    };
    Some(Diagnostic::new(code, message, suggestion))
}

fn describe(outline: &Outline, error: &Error, read: &str, rest: &str) -> Diagnostic {
    let key = outline.fields.last().map(|(key, _)| *key);
    let field = Field::ALL.into_iter().find(|field| Some(field.name()) == key);
    let after_comma = read.trim_end().ends_with(',');
    match (error, rest.chars().next()) {
        (Error::ExpectedStringEnd, _) => unclosed_string(),
        (Error::UnclosedBlockComment, _) => syntax("a comment is never closed", "add `*/`"),
        (Error::InvalidEscape(_), _) => {
            syntax("a backslash starts an unknown escape", r"write `\\` for a backslash")
        }
        (_, None) => syntax("the file ends before the level does", "close every `[`, `{` and `(`"),
        (_, Some('“' | '”' | '‘' | '’' | '„')) => {
            syntax("curly quotes cannot be used here", "use the straight quotes `\"` and `'`")
        }
        (_, Some(found)) if !found.is_ascii_whitespace() && wording::is_invisible(found) => {
            syntax(format!("{} is out of place", character(found)), "delete it, or type a space")
        }
        (Error::TrailingCharacters, _) => syntax(
            "more text follows the end of the level",
            "keep one level in a file, and start a comment with `//`",
        ),
        (_, Some(',')) if after_comma => syntax("there is one comma too many", "delete it"),
        (_, Some(found @ (')' | ']' | '}'))) if after_comma || *error == Error::ExpectedComma => {
            syntax(format!("`{found}` does not match the last open bracket"), "close that first")
        }
        (_, Some('#')) if rest.starts_with("# ") => {
            syntax("`#` does not start a comment", "start a comment with `//`")
        }
        (Error::ExpectedComma, Some(found)) if found != ':' => missing_comma(field, read, rest),
        (Error::ExpectedMapColon, _) => {
            syntax("a colon is missing", "put `:` between a name and its value")
        }
        (_, Some(found)) if outline.between_fields => syntax(
            format!("expected the name of a field, but found {}", character(found)),
            "write names without quotes, and start a comment with `//`",
        ),
        _ if key.is_none() => syntax("the file does not start with `Level(`", SMALLEST_LEVEL),
        _ => match field {
            Some(field) => syntax(field.demand(), field.advice()),
            None => syntax(wording::printable(&error.to_string()), "a level is written in RON"),
        },
    }
}

/// RON asks for a comma wherever a value runs on, which is often the fault of its quotes.
fn missing_comma(field: Option<Field>, read: &str, rest: &str) -> Diagnostic {
    let in_word = |glyph: char| glyph.is_alphanumeric() || glyph == '-';
    let starts_entry = rest.trim_start_matches(in_word).starts_with(':');
    let runs_on = rest.starts_with(in_word) && !starts_entry;
    match field {
        _ if runs_on && read.ends_with('"') => {
            syntax("a quote ends this text early", r#"write `\"` for a quote inside text"#)
        }
        Some(field) if runs_on && read.trim_end_matches(' ').ends_with(in_word) => {
            syntax(field.demand(), field.advice())
        }
        _ => syntax(
            format!("a comma is missing before {}", quoted(rest.lines().next().unwrap_or(rest))),
            "put a comma after every field and every row",
        ),
    }
}
