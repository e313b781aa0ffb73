//! The lines of a stream of any length, in little memory.

use std::{
    io::{BufRead, BufReader, Read},
    ops::Range,
};

use encoding_rs::{Decoder, UTF_8};

use super::ContestError;
use crate::level::wording::LONE_CARRIAGE_RETURN;

/// Far longer than any row, so that a stream with no line breaks is refused early.
const MAX_LINE_BYTES: usize = 1 << 16;

/// Steps through the lines that are not blank.
pub struct Lines<R> {
    input: BufReader<R>,
    /// `None` once the input has ended.
    decoder: Option<Decoder>,
    text: String,
    current: Range<usize>,
    /// Where the next line starts in `text`.
    next: usize,
    number: usize,
    follows_blank: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        Self {
            input: BufReader::with_capacity(MAX_LINE_BYTES, input),
            decoder: Some(UTF_8.new_decoder()),
            text: String::new(),
            current: 0..0,
            next: 0,
            number: 0,
            follows_blank: false,
        }
    }

    /// Without the white space around it.
    pub fn current(&self) -> &str {
        self.text[self.current.clone()].trim()
    }

    /// Whether a blank line was skipped on the way to this one.
    pub fn follows_blank(&self) -> bool {
        self.follows_blank
    }

    /// Returns whether there was another line.
    pub fn advance(&mut self) -> Result<bool, ContestError> {
        self.follows_blank = false;
        loop {
            let rest = &self.text[self.next..];
            let length = match rest.find('\n') {
                Some(index) => index + 1,
                None if rest.len() > MAX_LINE_BYTES => {
                    self.number += 1;
                    return Err(self.fault("the line is far too long".into()));
                }
                None if self.decoder.is_some() => {
                    self.refill()?;
                    continue;
                }
                None if rest.is_empty() => return Ok(false),
                None => rest.len(),
            };
            self.current = self.next..self.next + length;
            self.next += length;
            self.number += 1;
            if !self.current().is_empty() {
                return Ok(true);
            }
            self.follows_blank = true;
        }
    }

    /// Moves to a line that has to be there.
    pub fn require(&mut self, meaning: impl FnOnce() -> String) -> Result<(), ContestError> {
        if self.advance()? {
            return Ok(());
        }
        self.number += 1;
        Err(self.fault(format!("the input ends before {}", meaning())))
    }

    pub fn fault(&self, message: String) -> ContestError {
        let message =
            if self.current().contains('\r') { LONE_CARRIAGE_RETURN.into() } else { message };
        ContestError::Malformed { line: self.number, message }
    }

    fn refill(&mut self) -> Result<(), ContestError> {
        self.text.drain(..self.next);
        (self.current, self.next) = (0..0, 0);
        let bytes = self.input.fill_buf()?;
        let ended = bytes.is_empty();
        if let Some(decoder) = &mut self.decoder {
            self.text.reserve(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
            let (_, read, _) = decoder.decode_to_string(bytes, &mut self.text, ended);
            self.input.consume(read);
        }
        if ended {
            self.decoder = None;
        }
        Ok(())
    }
}
