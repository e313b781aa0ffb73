//! The first pass over a level's text: its RON syntax.
//!
//! Values are kept as the slices of the text in which they are written. That gives each its place
//! in the file, and lets the second pass find a fault in every field instead of stopping at one.

use std::{fmt, ops::Range};

use ron::value::RawValue;
use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor},
};

use super::Field;
use crate::rules::Board;

/// Far more than any level has, but few enough to report quickly.
const MAX_FIELDS: usize = 40;
pub const MAX_ENTRIES: usize = 1000;

/// The fields of a text, as far as its syntax holds.
#[derive(Default)]
pub struct Outline<'a> {
    pub fields: Vec<(&'a str, Value<'a>)>,
    /// What ended the pass early, and the end of the text that was not read.
    pub failure: Option<(ron::Error, &'a str)>,
    /// Whether the pass ended where the name of a field could have come.
    pub between_fields: bool,
}

pub enum Value<'a> {
    Plain(&'a RawValue),
    Rows(Vec<&'a RawValue>),
    /// A map that is one string instead of a list.
    MapAsText,
    /// A value of more than [`MAX_ENTRIES`] entries.
    Crowded,
    /// The syntax broke here.
    Broken,
}

impl<'a> Value<'a> {
    /// Each later look at a value parses it again, so a crowded one is dropped here.
    fn plain(value: &'a RawValue) -> Self {
        let written = value.get_ron();
        if written.matches(',').nth(MAX_ENTRIES).is_some() && value.into_rust::<String>().is_err() {
            return Self::Crowded;
        }
        Self::Plain(value.trim())
    }
}

/// Where a slice of `text` lies in it.
pub fn span(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut outline = Self::default();
        outline.failure = match ron::Deserializer::from_str(text) {
            Err(error) => Some((error.code, text.trim_start())),
            Ok(mut ron) => {
                let read = ron.deserialize_struct("Level", &[], &mut outline);
                read.and_then(|()| ron.end()).err().map(|error| (error, ron.remainder()))
            }
        };
        outline
    }
}

impl<'a> Visitor<'a> for &mut Outline<'a> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a level")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut fields: A) -> Result<(), A::Error> {
        self.between_fields = true;
        while let Some(key) = fields.next_key()? {
            self.between_fields = false;
            if self.fields.len() == MAX_FIELDS {
                return Err(de::Error::custom("there are too many fields"));
            }
            let (_, value) = self.fields.push_mut((key, Value::Broken));
            if key == Field::Map.name() {
                fields.next_value_seed(value)?;
            } else {
                *value = Value::plain(fields.next_value()?);
            }
            self.between_fields = true;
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
        formatter.write_str("a list of rows")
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
