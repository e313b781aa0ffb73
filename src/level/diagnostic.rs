//! One thing that is wrong with a level: what, where, and what to do about it.

use std::{fmt, ops::Range};

use super::{Code, Field, Severity, wording::counted};
use crate::rules::{Board, Dogs, Letter, Pos, SetupError};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub code: Code,
    /// A clause in lower case that is complete without the source beside it.
    pub message: String,
    pub suggestion: String,
    /// The tiles that it is about, the chief one first.
    pub tiles: Vec<Pos>,
    /// What it points at in the source text, the chief place first. Empty without a source.
    pub spans: Vec<SourceSpan>,
    pub(crate) subject: Subject,
}

/// What a diagnostic points at before its tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Nothing,
    Text(Range<usize>),
    Field(Field),
    Lock(Letter),
    /// An entry of `allow`, by its index.
    Allowed(usize),
}

/// A stretch of the source text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceSpan {
    pub bytes: Range<usize>,
    pub place: LineColumn,
}

/// A line, and a column in characters, both counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LineColumn {
    pub line: usize,
    pub column: usize,
}

/// The errors that keep a text from being a level; at least one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n"))]
pub struct Faults(pub Vec<Diagnostic>);

impl Diagnostic {
    pub fn new(code: Code, message: impl Into<String>, suggestion: impl Into<String>) -> Self {
        let (message, suggestion) = (message.into(), suggestion.into());
        let (tiles, spans) = Default::default();
        Self { code, message, suggestion, tiles, spans, subject: Subject::Nothing }
    }

    pub(super) fn map_too_large(message: String) -> Self {
        let suggestion = format!("a map may be up to {0} x {0} tiles", Board::MAX_SIDE);
        Self::new(Code::MapTooLarge, message, suggestion)
    }

    pub fn severity(&self) -> Severity {
        self.code.severity()
    }

    pub fn is_error(&self) -> bool {
        self.severity() == Severity::Error
    }

    /// Where to look in the source text.
    pub fn place(&self) -> Option<LineColumn> {
        self.spans.first().map(|span| span.place)
    }

    pub(crate) fn on(self, tiles: impl IntoIterator<Item = Pos>) -> Self {
        Self { tiles: tiles.into_iter().collect(), ..self }
    }

    pub(crate) fn about(self, subject: Subject) -> Self {
        Self { subject, ..self }
    }

    pub(crate) fn at(self, bytes: Range<usize>) -> Self {
        self.about(Subject::Text(bytes))
    }
}

impl SourceSpan {
    pub(super) fn new(text: &str, bytes: Range<usize>) -> Self {
        let before = &text[..bytes.start];
        let line_start = before.rfind('\n').map_or(0, |index| index + 1);
        let line = before.bytes().filter(|&byte| byte == b'\n').count() + 1;
        let column = before[line_start..].chars().count() + 1;
        Self { bytes, place: LineColumn { line, column } }
    }
}

impl From<SetupError> for Diagnostic {
    fn from(error: SetupError) -> Self {
        let message = error.to_string();
        match error {
            SetupError::NoStart => {
                Self::new(Code::NoStart, message, "put `@` on a floor tile, or set `street: true`")
                    .about(Subject::Field(Field::Map))
            }
            SetupError::SeveralStarts(starts) => {
                Self::new(Code::SeveralStarts, message, "keep one, and make the rest floor")
                    .on(starts)
            }
            SetupError::TooManyDogs(dogs) => {
                let spare = counted(dogs.len() - Dogs::MAX, "dog");
                Self::new(Code::TooManyDogs, message, format!("remove {spare}")).on(dogs)
            }
        }
    }
}

/// The message, after its line if it has one.
impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place() {
            Some(LineColumn { line, .. }) => write!(formatter, "line {line}: {}", self.message),
            None => formatter.write_str(&self.message),
        }
    }
}
