//! A level being edited, with its history and its file.
//!
//! ```
//! use keyheist::{rules::{Pos, Tile}, workbench::Document};
//!
//! let mut document = Document::copy_of(r#"(map: ["@...."]) // Mine"#).unwrap();
//! document.begin_gesture();
//! document.line(Pos::new(2, 0), Pos::new(3, 0), Tile::Document);
//! document.line(Pos::new(3, 0), Pos::new(4, 0), Tile::Document);
//! document.end_gesture();
//! assert_eq!(document.text(), r#"(map: ["@.$$$"]) // Mine"#);
//!
//! document.undo();
//! assert!(!document.is_modified());
//! ```

mod delta;
mod fields;
mod file;
mod history;
mod padding;
mod tools;

pub use fields::FieldValue;
pub use file::{Overwrite, SaveError};

use crate::{
    level::{Draft, Level},
    rules::SetupError,
};
use file::Origin;
use history::{Group, History};

/// A level being edited. Each call that changes it is one undo step, unless it is part of a
/// gesture or of a run of typing.
#[derive(Clone, Debug)]
pub struct Document {
    draft: Draft,
    history: History,
    revision: u64,
    origin: Origin,
}

impl Document {
    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    /// The level to solve or playtest.
    pub fn level(&self) -> Result<Level, SetupError> {
        let level = Level::new(self.draft.clone())?;
        Ok(level.or_named_after(self.path().unwrap_or("".as_ref())))
    }

    /// The draft without its name, author and briefing: all that the checker and solver read.
    pub fn puzzle(&self) -> Draft {
        let Draft { haul, allow, setup, .. } = self.draft.clone();
        Draft { haul, allow, ..Draft::new(setup) }
    }

    /// Goes up whenever the draft changes, by undo too, and at no other time.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Makes all changes until [`Document::end_gesture`] one undo step.
    pub fn begin_gesture(&mut self) {
        self.end_gesture();
        self.history.open(Group::Gesture, &self.draft);
    }

    /// Ends a gesture, or a run of typing.
    pub fn end_gesture(&mut self) {
        self.history.close(&self.draft);
    }

    /// Returns whether there was anything to undo.
    pub fn undo(&mut self) -> bool {
        let undone = self.history.undo(&mut self.draft);
        self.revision += u64::from(undone);
        undone
    }

    /// Returns whether there was anything to redo.
    pub fn redo(&mut self) -> bool {
        let redone = self.history.redo(&mut self.draft);
        self.revision += u64::from(redone);
        redone
    }

    /// Every change goes through here. `change` returns whether it changed anything.
    fn edit(&mut self, group: Group, change: impl FnOnce(&mut Draft) -> bool) {
        self.history.open(group, &self.draft);
        self.revision += u64::from(change(&mut self.draft));
        self.history.close_single(&self.draft);
    }
}

/// Stores a value, and returns whether it differs from the old one.
fn put<T: PartialEq>(place: &mut T, value: T) -> bool {
    let differs = *place != value;
    *place = value;
    differs
}
