//! The first pass over a level's text: its RON syntax.
//!
//! Values are kept as the slices of the text in which they are written. That gives each its place
//! in the file, and lets the second pass find a fault in every field instead of stopping at one.

use std::{fmt, ops::Range};

use ron::{Error, value::RawValue};
use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor},
};

use super::{Code, Diagnostic, Field, wording};
use crate::rules::Board;

/// Far more than any level has, but few enough to report quickly.
const MAX_FIELDS: usize = 40;

/// The fields of a text, as far as its syntax holds.
#[derive(Default)]
pub struct Outline<'a> {
    pub fields: Vec<(&'a str, Value<'a>)>,
    /// What ended the pass early.
    pub fault: Option<Diagnostic>,
}

pub enum Value<'a> {
    Plain(&'a RawValue),
    Rows(Vec<&'a RawValue>),
    /// A map that is one string instead of a list.
    MapAsText,
    /// The syntax broke here.
    Broken,
}

/// Where a slice of `text` lies in it.
pub fn span(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut outline = Self::default();
        let failure = match ron::Deserializer::from_str(text) {
            Err(error) => Some((error.code, text.trim_start())),
            Ok(mut ron) => {
                let read = ron.deserialize_struct("Level", &[], &mut outline);
                read.and_then(|()| ron.end()).err().map(|error| (error, ron.remainder()))
            }
        };
        outline.fault = failure.map(|(error, rest)| outline.explain(text, &error, rest));
        outline
    }

    /// Puts a syntax error in a designer's words. `rest` is the text that was not read.
    fn explain(&self, text: &str, error: &Error, rest: &str) -> Diagnostic {
        let fault = |message: &str, suggestion: &str| {
            let start = (text.len() - rest.len()).min(text.trim_end().len());
            let end = text.ceil_char_boundary(start + 1);
            Diagnostic::new(Code::Syntax, message, suggestion).at(start..end)
        };
        let smallest = r#"the smallest level is `Level(map: ["@$"])`"#;
        let next = rest.chars().next();
        let (key, value) = self.fields.last().map(|(key, value)| (*key, value)).unzip();
        let field = key.and_then(|key| Field::ALL.into_iter().find(|field| field.name() == key));
        let last = match value {
            Some(Value::Rows(rows)) if rows.len() > Board::MAX_SIDE => {
                let message = format!("the map has more than {} rows", Board::MAX_SIDE);
                return super::map::too_large(message).at(span(text, key.unwrap_or(text)));
            }
            Some(Value::Rows(rows)) => rows.last().map(|row| row.get_ron()),
            Some(Value::Plain(value)) => Some(value.get_ron()),
            _ => None,
        };
        // A string that lacks its closing quote runs on to the opening quote of the next.
        let runaway = last.filter(|last| {
            last.starts_with('"')
                && last.contains('\n')
                && span(text, last).end == span(text, rest).start
        });
        let unclosed = || fault("a closing quote is missing", "end the text with `\"`");

        match (error, next) {
            (Error::ExpectedComma, _) if let Some(string) = runaway => {
                unclosed().at(span(text, string.lines().next().unwrap_or(string)))
            }
            (Error::ExpectedStringEnd, _) => unclosed(),
            _ if text.contains('\0') => Diagnostic {
                code: Code::BadEncoding,
                ..fault("the file is not UTF-8 text", "save the file as UTF-8")
            },
            (Error::UnclosedBlockComment, _) => fault("a comment is never closed", "add `*/`"),
            (_, None) if key.is_none() => {
                Diagnostic { code: Code::NoMap, ..fault("the file has no level in it", smallest) }
            }
            (_, None) => {
                fault("the file ends before the level does", "close every `[`, `{` and `(`")
            }
            (_, Some('“' | '”' | '‘' | '’' | '„')) => {
                fault("curly quotes cannot be used here", "use the straight quotes `\"` and `'`")
            }
            (Error::ExpectedComma, Some(found @ (')' | ']' | '}'))) => fault(
                &format!("`{found}` does not match the last open bracket"),
                "close that first",
            ),
            (Error::ExpectedComma, _) => fault(
                &format!(
                    "a comma is missing before {}",
                    wording::quoted(rest.lines().next().unwrap_or(rest))
                ),
                "put a comma after every field and every row",
            ),
            (Error::ExpectedMapColon, _) => {
                fault("a colon is missing", "put `:` between a name and its value")
            }
            (Error::TrailingCharacters, _) => fault(
                "more text follows the end of the level",
                "keep one level in a file, and start a comment with `//`",
            ),
            (Error::InvalidEscape(_), _) => {
                fault("a backslash starts an unknown escape", r"write `\\` for a backslash")
            }
            (Error::ExpectedIdentifier, Some(found)) => fault(
                &format!("expected the name of a field, but found {}", wording::character(found)),
                "write names without quotes, and start a comment with `//`",
            ),
            _ if key.is_none() => fault("the file does not start with `Level(`", smallest),
            _ => match field {
                Some(field) => {
                    fault(&format!("`{}` must be {}", field.name(), field.kind()), &field.advice())
                }
                None => fault(&wording::printable(&error.to_string()), "a level is written in RON"),
            },
        }
    }
}

impl<'a> Visitor<'a> for &mut Outline<'a> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a level")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut fields: A) -> Result<(), A::Error> {
        while let Some(key) = fields.next_key()? {
            if self.fields.len() == MAX_FIELDS {
                return Err(de::Error::custom("there are too many fields"));
            }
            let (_, value) = self.fields.push_mut((key, Value::Broken));
            if key == Field::Map.name() {
                fields.next_value_seed(value)?;
            } else {
                *value = Value::Plain(fields.next_value::<&RawValue>()?.trim());
            }
        }
        Ok(())
    }
}

/// Reads the map row by row, so that one of too many rows is refused without reading them all.
impl<'a> DeserializeSeed<'a> for &mut Value<'a> {
    type Value = ();

    fn deserialize<D: Deserializer<'a>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for &mut Value<'a> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(Field::Map.kind())
    }

    fn visit_str<E>(self, _: &str) -> Result<(), E> {
        *self = Value::MapAsText;
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<(), A::Error> {
        let mut rows = Vec::new();
        let outcome = loop {
            match list.next_element::<&RawValue>() {
                _ if rows.len() > Board::MAX_SIDE => break Err(de::Error::custom("too many rows")),
                Ok(Some(row)) => rows.push(row.trim()),
                end => break end.map(drop),
            }
        };
        *self = Value::Rows(rows);
        outcome
    }
}

/// The entries of a RON map, in order and with any repeats.
pub struct Pairs<'a>(pub Vec<(&'a RawValue, &'a RawValue)>);

impl<'a> Deserialize<'a> for Pairs<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Pairs<'a> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a map")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = entries.next_entry::<&RawValue, &RawValue>()? {
            self.0.push((key.trim(), value.trim()));
        }
        Ok(self)
    }
}
