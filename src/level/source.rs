//! A level file's bytes as text, and back.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::{Code, Diagnostic, Faults, SourceSpan};

const MAX_FILE_BYTES: usize = 4 << 20;

/// The text of a level file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// Its lines end with LF or CRLF.
    pub text: String,
    /// The encoding that the file's byte-order mark names. With no mark it is UTF-8.
    marked: Option<&'static Encoding>,
    /// Every line of the file ends with a carriage return alone.
    has_bare_returns: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("cannot read the file: {0}")]
    Io(#[from] io::Error),
    /// The file is too large, or is not text.
    #[error(transparent)]
    Refused(#[from] Faults),
}

impl Source {
    /// Text that is to be saved as plain UTF-8.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), marked: None, has_bare_returns: false }
    }

    /// Reads no further than the limit, however long the file is.
    pub fn read(path: &Path) -> Result<Self, ReadError> {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(Self::decode(&bytes)?)
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, Faults> {
        if bytes.len() > MAX_FILE_BYTES {
            let message = format!("the file is over the limit of {} MiB", MAX_FILE_BYTES >> 20);
            let suggestion = "check that this is a level; even the largest map is far smaller";
            return Err(Faults(vec![Diagnostic::new(Code::FileTooLarge, message, suggestion)]));
        }
        let (text, used, malformed) = UTF_8.decode(bytes);
        if malformed {
            // To read on would lose these characters at the next save.
            let message = format!("the file has bytes that are not {} text", used.name());
            let mut fault = Diagnostic::new(Code::BadEncoding, message, "save the file as UTF-8");
            let start = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
            fault.spans.push(SourceSpan::new(&text, start..start));
            return Err(Faults(vec![fault]));
        }
        let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
        let has_bare_returns = text.contains('\r') && !text.contains('\n');
        let text = if has_bare_returns { text.replace('\r', "\n") } else { text.into_owned() };
        Ok(Self { text, marked, has_bare_returns })
    }

    /// The reverse of [`Source::decode`].
    pub fn encode(&self) -> Vec<u8> {
        let mark = if self.marked.is_some() { "\u{feff}" } else { "" };
        let line_end = if self.has_bare_returns { "\r" } else { "\n" };
        let text = mark.to_owned() + &self.text.replace('\n', line_end);
        // encoding_rs reads UTF-16, but does not write it.
        if self.marked == Some(UTF_16LE) {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.marked == Some(UTF_16BE) {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            text.into_bytes()
        }
    }

    /// Another text, to be saved in the same way.
    pub fn with_text(&self, text: String) -> Self {
        Self { text, ..*self }
    }
}

impl ReadError {
    pub fn into_diagnostics(self) -> Vec<Diagnostic> {
        match self {
            Self::Refused(faults) => faults.0,
            Self::Io(_) => {
                let suggestion = "check the path and its permissions";
                vec![Diagnostic::new(Code::Unreadable, self.to_string(), suggestion)]
            }
        }
    }
}
