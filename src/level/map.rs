//! Reading the rows of a map into a grid of tiles.

use std::{borrow::Cow, cmp::Reverse};

use ron::value::RawValue;

use super::{
    Code, Diagnostic, Field, Reading, Subject,
    layout::Row,
    outline::span,
    wording::{self, counted},
};
use crate::rules::{Board, Grid, Letter, Pos, Tile};

impl Reading {
    /// Gaps and unknown glyphs become wall, so that the rest of the map can still be checked.
    pub(super) fn map(&mut self, text: &str, values: &[&RawValue]) -> Option<Grid<Tile>> {
        let rows: Vec<_> = values.iter().map(|value| self.row(text, value)).collect();
        let rows: Vec<Cow<str>> = rows.into_iter().collect::<Option<_>>()?;
        let widths: Vec<usize> = rows.iter().map(|row| row.chars().count()).collect();

        if let Some(y) = widths.iter().position(|&width| width > Board::MAX_SIDE) {
            let fault = Diagnostic::map_too_large(format!("row {} has {} tiles", y + 1, widths[y]));
            self.doubt(fault.on([Pos::new(Board::MAX_SIDE as i32, y as i32)]));
            return None;
        }
        let Some(width) = widths.iter().copied().max().filter(|&width| width > 0) else {
            let fault = Diagnostic::new(Code::NoMap, "the map has no tiles", Field::Map.advice());
            self.doubt(fault.about(Subject::Field(Field::Map)));
            return None;
        };
        self.compare_widths(&widths);

        // Looking a glyph up spares a branch that walls and floor would keep mispredicting.
        let ascii: [_; 128] = std::array::from_fn(|code| Tile::from_glyph(code as u8 as char));
        let mut tiles = vec![Tile::Wall; width * rows.len()];
        let mut unknown: Vec<(char, Vec<Pos>)> = Vec::new();
        for (y, (row, tiles)) in (0..).zip(rows.iter().zip(tiles.chunks_mut(width))) {
            for (x, (glyph, tile)) in (0..).zip(row.chars().zip(tiles)) {
                if let Some(&Some(known)) = ascii.get(glyph as usize) {
                    *tile = known;
                } else if let Some((_, places)) = unknown.iter_mut().find(|seen| seen.0 == glyph) {
                    places.push(Pos::new(x, y));
                } else if unknown.len() < Self::MAX_OF_A_KIND {
                    unknown.push((glyph, vec![Pos::new(x, y)]));
                }
            }
        }
        for (glyph, places) in unknown {
            let message = format!("{} is not a tile", wording::character(glyph));
            self.doubt(
                Diagnostic::new(Code::UnknownGlyph, message, glyph_advice(glyph)).on(places),
            );
        }
        Some(Grid::new(width, tiles))
    }

    fn row<'a>(&mut self, text: &str, value: &'a RawValue) -> Option<Cow<'a, str>> {
        let literal = span(text, value.get_ron());
        let plain = value.into_rust::<&str>().ok();
        let glyphs = plain.map(|plain| span(text, plain));
        self.layout.rows.push(Row { literal: literal.clone(), glyphs });

        let message = match plain.map(Cow::from).or_else(|| value.into_rust().ok()) {
            Some(row) if !row.contains('\n') => return Some(row),
            Some(_) => "each row of the map needs its own pair of quotes",
            None => "a row of the map must be text in double quotes",
        };
        self.doubt(Diagnostic::new(Code::BadValue, message, Field::Map.advice()).at(literal));
        None
    }

    /// Blames the rows that differ from the most common width.
    fn compare_widths(&mut self, widths: &[usize]) {
        let mut rows_of_width = [0; Board::MAX_SIDE + 1];
        for &width in widths.iter().filter(|&&width| width > 0) {
            rows_of_width[width] += 1;
        }
        let commonness = |&y: &usize| (rows_of_width[widths[y]], Reverse(y));
        let Some(example) = (0..widths.len()).max_by_key(commonness) else { return };
        let usual = widths[example];
        for (y, &width) in widths.iter().enumerate().filter(|&(_, &width)| width != usual) {
            let (row, example) = (y + 1, example + 1);
            let message =
                format!("row {row} has {}, but row {example} has {usual}", counted(width, "tile"));
            let change = if width < usual { "add" } else { "remove" };
            let tiles = counted(width.abs_diff(usual), "tile");
            let suggestion = format!("{change} {tiles}; a space counts as floor");
            let fault = Diagnostic::new(Code::UnevenRow, message, suggestion);
            self.doubt(fault.at(self.layout.rows[y].literal.clone()));
        }
    }
}

fn glyph_advice(glyph: char) -> String {
    String::from(match glyph {
        '|' | '-' | '+' | '─'..='▟' | '■' => "a wall is `#`",
        '↑' | '↓' | '←' | '→' => "turnstiles are `^`, `_` (down), `<` and `>`",
        '…' => "type three separate dots for three floor tiles",
        _ if glyph.is_whitespace() || matches!(glyph, '·' | ',') => "floor is `.`",
        _ if glyph.is_alphanumeric() => "keys are `a` to `z`, and their doors `A` to `Z`",
        _ => return format!("use {}", legend()),
    })
}

/// "`#` wall, `.` floor" and so on, for every kind of tile.
fn legend() -> String {
    let tiles: Vec<_> = Tile::all(Letter::A).collect();
    let kinds = tiles.chunk_by(|&a, &b| wording::noun(a) == wording::noun(b)).map(|kind| {
        let glyphs: Vec<_> = kind.iter().map(|tile| tile.glyph().to_string()).collect();
        format!("`{}` {}", glyphs.join(" "), wording::noun(kind[0]))
    });
    wording::listed(kinds, "or")
}
