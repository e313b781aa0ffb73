//! Where each part of a level is written, for pointing at it and for changing it in place.

use std::ops::Range;

use super::{Diagnostic, Field, SourceSpan, Subject};
use crate::rules::{Letter, Pos};

/// More spans than this would hide the chief one.
const MAX_SPANS: usize = 6;

/// Byte ranges in the text. Each list is in the order of the file.
#[derive(Debug, Default)]
pub struct Layout {
    pub fields: Vec<KeyValue<Field>>,
    pub locks: Vec<KeyValue<Letter>>,
    pub allow: Vec<Range<usize>>,
    pub rows: Vec<Row>,
}

/// A `key: value` pair. The value of `map` is given as its key, since its rows have their own.
#[derive(Debug)]
pub struct KeyValue<T> {
    pub name: T,
    pub key: Range<usize>,
    pub value: Range<usize>,
}

#[derive(Debug)]
pub struct Row {
    /// With its quotes.
    pub literal: Range<usize>,
    /// Without them; `None` if it is written with escapes.
    pub glyphs: Option<Range<usize>>,
}

impl<T> KeyValue<T> {
    pub fn whole(&self) -> Range<usize> {
        self.key.start..self.value.end
    }
}

impl Layout {
    pub fn field(&self, field: Field) -> Option<&KeyValue<Field>> {
        self.fields.iter().find(|entry| entry.name == field)
    }

    /// Gives diagnostics their spans, and sorts them: errors first, then down the file.
    pub fn locate(&self, text: &str, mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
        for diagnostic in &mut diagnostics {
            let tiles = diagnostic.tiles.iter().filter_map(|&pos| self.tile(text, pos));
            let places = self.subject(&diagnostic.subject).into_iter().chain(tiles);
            diagnostic.spans =
                places.take(MAX_SPANS).map(|bytes| SourceSpan::new(text, bytes)).collect();
        }
        diagnostics.sort_by_key(|diagnostic| (diagnostic.severity(), diagnostic.place()));
        diagnostics
    }

    fn subject(&self, subject: &Subject) -> Option<Range<usize>> {
        match subject {
            Subject::Nothing => None,
            Subject::Text(bytes) => Some(bytes.clone()),
            Subject::Field(field) => self.field(*field).map(|entry| entry.value.clone()),
            Subject::Lock(letter) => {
                self.locks.iter().find(|entry| entry.name == *letter).map(KeyValue::whole)
            }
            Subject::Allowed(index) => self.allow.get(*index).cloned(),
        }
    }

    fn tile(&self, text: &str, pos: Pos) -> Option<Range<usize>> {
        let row = self.rows.get(usize::try_from(pos.y).ok()?)?;
        let Some(glyphs) = row.glyphs.clone() else { return Some(row.literal.clone()) };
        let (offset, glyph) = text[glyphs.clone()].char_indices().nth(pos.x.try_into().ok()?)?;
        Some(glyphs.start + offset..glyphs.start + offset + glyph.len_utf8())
    }
}
