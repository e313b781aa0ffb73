//! Saving an edited draft into the text that it came from.

use std::ops::Range;

use super::{Draft, Field, Reading, layout::Layout, patch::Patch, write::string};
use crate::rules::{Grid, Letter, Pos, Tile};

/// The text of `draft`, differing from `original` only where the level does. Comments, layout, line
/// endings and the choice of glyphs stay. If `original` is not a level, the text is a fresh one.
pub fn rewrite(original: &str, draft: &Draft) -> String {
    let Reading { draft: old, layout, faults, .. } = Reading::of(original);
    let Some(old) = old.filter(|_| faults.is_empty()) else { return draft.to_ron() };
    let mut rewriter = Rewriter {
        text: original,
        layout: &layout,
        old: &old,
        new: draft,
        patch: Patch::new(original),
    };
    for field in Field::ALL {
        rewriter.field(field);
    }
    rewriter.patch.apply()
}

struct Rewriter<'a> {
    text: &'a str,
    layout: &'a Layout,
    old: &'a Draft,
    new: &'a Draft,
    patch: Patch<'a>,
}

impl Rewriter<'_> {
    fn field(&mut self, field: Field) {
        let value = self.new.value(field);
        if value == self.old.value(field) {
            return;
        }
        let Some(entry) = self.layout.field(field) else { return self.add(field) };
        let written = &self.text[entry.whole()];
        let keeps_list = value.is_some() || written.contains("//") || written.contains("/*");
        match (field, value) {
            (Field::Map, _) => self.map(),
            (Field::Locks, _) if keeps_list && !self.layout.locks.is_empty() => self.locks(),
            (Field::Allow, _) if keeps_list && !self.layout.allow.is_empty() => self.allow(),
            (_, Some(value)) => self.patch.replace(entry.value.clone(), value),
            (_, None) => self.patch.remove(&entry.whole()),
        }
    }

    /// A new field goes before the first that is usually written after it and that stays.
    fn add(&mut self, field: Field) {
        let stays = |field| self.new.value(field).is_some();
        let next = self.layout.fields.iter().find(|entry| entry.name > field && stays(entry.name));
        if let Some((next, entry)) = next.zip(self.new.entry(field)) {
            self.patch.insert_before(&next.key, &entry);
        }
    }

    fn locks(&mut self) {
        let Self { layout, old, new, .. } = *self;
        let changed = |letter: &Letter| old.setup.locks[*letter] != new.setup.locks[*letter];
        let is_written = |letter: &Letter| layout.locks.iter().any(|entry| entry.name == *letter);
        let added = Letter::all().filter(|letter| !is_written(letter));
        let added = added.filter_map(|letter| new.lock_entry(letter)).collect();
        let mut items = Vec::new();
        for entry in &layout.locks {
            let stays = !changed(&entry.name) || new.lock_entry(entry.name).is_some();
            if stays && changed(&entry.name) {
                self.patch
                    .replace(entry.value.clone(), format!("{:?}", new.setup.locks[entry.name]));
            }
            items.push((entry.whole(), stays));
        }
        self.list(&items, added);
    }

    fn allow(&mut self) {
        // The codes that are still wanted in the same order stay; the others come after them.
        let mut wanted = self.new.allow.iter().peekable();
        let items: Vec<_> = (self.layout.allow.iter().zip(&self.old.allow))
            .map(|(item, code)| (item.clone(), wanted.next_if_eq(&code).is_some()))
            .collect();
        self.list(&items, wanted.map(|code| string(code)).collect());
    }

    /// Removes the items that do not stay, and adds others at the end.
    fn list(&mut self, items: &[(Range<usize>, bool)], added: Vec<String>) {
        let mut gone = items.iter().filter(|(_, stays)| !stays).map(|(item, _)| item);
        if let Some((last, _)) = items.iter().rfind(|(_, stays)| *stays) {
            self.patch.insert_after(last, &added);
        } else if !added.is_empty()
            && let Some(first) = gone.next()
        {
            self.patch.replace(first.clone(), added.join(", "));
        }
        gone.for_each(|item| self.patch.remove(item));
    }

    fn map(&mut self) {
        let Self { text, layout, old, new, .. } = *self;
        let (old, new) = (&old.setup.map, &new.setup.map);
        let shift = shift(old, new);
        let old_row = |y: i32| layout.rows.get(usize::try_from(y - shift.y).ok()?);
        let old_glyphs = layout.rows.iter().filter_map(|row| Some(&text[row.glyphs.clone()?]));
        let favourite = |usual: char, other: char| {
            let count = |glyph| old_glyphs.clone().flat_map(|row| row.matches(glyph)).count();
            if count(other) > count(usual) { other } else { usual }
        };
        let (wall, floor) = (favourite('#', '*'), favourite('.', ' '));
        let glyph = |pos: Pos| {
            let was = old_row(pos.y).and_then(|row| {
                text[row.glyphs.clone()?].as_bytes().get(usize::try_from(pos.x - shift.x).ok()?)
            });
            match (was.map(|&byte| char::from(byte)), new[pos]) {
                (Some(was), tile) if Tile::from_glyph(was) == Some(tile) => was,
                (_, Tile::Wall) => wall,
                (_, Tile::Floor) => floor,
                (_, tile) => tile.glyph(),
            }
        };

        let mut below = Vec::new();
        for y in 0..new.height() as i32 {
            let glyphs: String = (0..new.width() as i32).map(|x| glyph(Pos::new(x, y))).collect();
            let literal = || format!("\"{glyphs}\"");
            match old_row(y) {
                Some(row) => match &row.glyphs {
                    Some(place) => self.patch.replace(place.clone(), glyphs.as_str()),
                    None => self.patch.replace(row.literal.clone(), literal()),
                },
                None if y < shift.y => {
                    self.patch.insert_before(&layout.rows[0].literal, &literal())
                }
                None => below.push(literal()),
            }
        }
        let stays = |y: i32| (0..new.height() as i32).contains(&(y + shift.y));
        let rows = (0..).zip(&layout.rows).map(|(y, row)| (row.literal.clone(), stays(y)));
        self.list(&rows.collect::<Vec<_>>(), below);
    }
}

/// How far the old tiles moved when the map was resized, so that a row keeps its comment.
fn shift(old: &Grid<Tile>, new: &Grid<Tile>) -> Pos {
    // Most of the growth is taken to be on one side, which bounds the work on a large map.
    let candidates = |old: usize, new: usize| {
        let growth = new as i32 - old as i32;
        let steps = (0..=growth.abs()).filter(move |step| *step < 4 || growth.abs() - step < 4);
        steps.map(move |step| step * growth.signum())
    };
    let differences = |shift: &Pos| {
        let moved = |pos: Pos| new.get(Pos::new(pos.x + shift.x, pos.y + shift.y));
        old.iter().filter(|&(pos, tile)| moved(pos) != Some(tile)).count()
    };
    candidates(old.height(), new.height())
        .flat_map(|y| candidates(old.width(), new.width()).map(move |x| Pos::new(x, y)))
        .min_by_key(differences)
        .unwrap_or_default()
}
