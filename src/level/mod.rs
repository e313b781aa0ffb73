//! Level files: bytes become a [`Source`], its text a [`Draft`], and a draft a playable [`Level`].
//!
//! ```
//! use keyheist::level::{Draft, Level, rewrite};
//!
//! let text = r#"(map: ["a@A$"]) // A first try"#;
//! assert_eq!(Level::parse(text).unwrap().quota(), 1);
//!
//! let draft = Draft { author: "Me".into(), ..Draft::parse(text).unwrap() };
//! assert_eq!(rewrite(text, &draft), r#"(author: "Me", map: ["a@A$"]) // A first try"#);
//! ```

mod code;
pub mod contest;
mod diagnostic;
mod field;
mod files;
mod layout;
mod map;
mod outline;
mod patch;
mod read;
mod rewrite;
mod source;
mod syntax;
pub mod wording;
mod write;

use std::{path::Path, sync::Arc};

pub use code::{Code, Severity};
use diagnostic::SourceSpan;
pub(crate) use diagnostic::Subject;
pub use diagnostic::{Diagnostic, Faults};
pub use field::Field;
pub use files::{Found, UnreadableFolder, escaped, find_levels, name_from_path};
pub(crate) use read::Reading;
pub use rewrite::rewrite;
pub use source::{ReadError, Source};

use crate::rules::{Board, Setup, SetupError};

/// What a level file says. It may be unfinished, with no start for instance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    /// Empty when the level takes its name from its file.
    pub name: String,
    pub author: String,
    pub briefing: String,
    /// The loot that completes the level; all of it if `None`.
    pub haul: Option<u32>,
    /// The codes of warnings that are intended.
    pub allow: Vec<String>,
    pub setup: Setup,
}

/// A level that can be played, though not always won. Clones share their map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    name: String,
    board: Arc<Board>,
    draft: Arc<Draft>,
}

impl Draft {
    /// A nameless level that asks for all of its loot.
    pub fn new(setup: Setup) -> Self {
        let (name, author, briefing) = Default::default();
        Self { name, author, briefing, haul: None, allow: Vec::new(), setup }
    }

    pub fn parse(text: &str) -> Result<Self, Faults> {
        match Reading::of(text) {
            Reading { draft: Some(draft), faults, .. } if faults.is_empty() => Ok(draft),
            Reading { faults, layout, .. } => Err(Faults(layout.locate(text, faults))),
        }
    }
}

impl Level {
    pub fn new(draft: Draft) -> Result<Self, SetupError> {
        let board = Arc::new(Board::new(&draft.setup)?);
        Ok(Self { name: wording::one_line(&draft.name), board, draft: Arc::new(draft) })
    }

    /// The level, or all that keeps it from being played. Nothing is solved.
    pub fn parse(text: &str) -> Result<Self, Faults> {
        let mut reading = Reading::of(text);
        match reading.level() {
            Some(level) if reading.faults.is_empty() => Ok(level),
            _ => Err(Faults(reading.layout.locate(text, reading.faults))),
        }
    }

    /// Names the level after its file, unless it has a name of its own.
    pub fn or_named_after(mut self, path: &Path) -> Self {
        if self.name.trim().is_empty() {
            self.name = wording::one_line(&name_from_path(path));
        }
        self
    }

    /// Safe to show, on one line. The draft has it as it was written.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The loot that completes the level: its file's `haul`, or else all of it.
    pub fn quota(&self) -> u32 {
        self.draft.haul.unwrap_or(self.board.total_loot())
    }

    pub fn board(&self) -> &Arc<Board> {
        &self.board
    }

    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    pub fn setup(&self) -> &Setup {
        &self.draft.setup
    }
}
