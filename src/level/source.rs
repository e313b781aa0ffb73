//! A level file's bytes as text, and back.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use super::{Code, Diagnostic, Faults, SourceSpan};

const MAX_FILE_BYTES: usize = 4 << 20;

/// The text of a level file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// Its lines end with LF or CRLF.
    pub text: String,
    encoding: Encoding,
    /// Every line of the file ends with a carriage return alone.
    has_bare_returns: bool,
}

/// How a file's text was stored. All but the first start with a byte-order span.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Encoding {
    #[default]
    Utf8,
    Utf8Bom,
    Utf16Le,
    Utf16Be,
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
        Self { text: text.into(), encoding: Encoding::default(), has_bare_returns: false }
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
        let encoding = match encoding_rs::Encoding::for_bom(bytes) {
            None => Encoding::Utf8,
            Some(_) if used == UTF_16LE => Encoding::Utf16Le,
            Some(_) if used == UTF_16BE => Encoding::Utf16Be,
            Some(_) => Encoding::Utf8Bom,
        };
        let has_bare_returns = text.contains('\r') && !text.contains('\n');
        let text = if has_bare_returns { text.replace('\r', "\n") } else { text.into_owned() };
        Ok(Self { text, encoding, has_bare_returns })
    }

    /// The reverse of [`Source::decode`].
    pub fn encode(&self) -> Vec<u8> {
        if self.has_bare_returns {
            self.encoding.encode(&self.text.replace('\n', "\r"))
        } else {
            self.encoding.encode(&self.text)
        }
    }

    /// Another text, to be saved in the same way.
    pub fn with_text(&self, text: String) -> Self {
        Self { text, ..*self }
    }
}

impl Encoding {
    fn encode(self, text: &str) -> Vec<u8> {
        let marked = format!("\u{feff}{text}");
        match self {
            Self::Utf8 => text.into(),
            Self::Utf8Bom => marked.into(),
            Self::Utf16Le => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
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
