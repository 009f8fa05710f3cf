//! The lines of a stream, each read as one RON value.

use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use serde::de::DeserializeOwned;

use crate::ReadError;

pub(crate) struct Lines<R> {
    input: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    line: Vec<u8>,
    number: u64,
}

impl<R: Read> Lines<R> {
    pub(crate) fn new(input: R) -> Self {
        let mut decoder = DecodeReaderBytesBuilder::new();
        let input = decoder.utf8_passthru(true).strip_bom(true).build(input);
        Self {
            input: BufReader::new(input),
            line: Vec::new(),
            number: 0,
        }
    }

    /// Moves to the next line that is not blank, and returns false if there is none.
    pub(crate) fn advance(&mut self, most_bytes: usize) -> Result<bool, ReadError> {
        loop {
            self.line.clear();
            self.number += 1;
            let mut input = (&mut self.input).take(most_bytes as u64 + 1);
            match input.read_until(b'\n', &mut self.line)? {
                0 => return Ok(false),
                length if length > most_bytes => {
                    return Err(self.error(format!("it is longer than {most_bytes} bytes")));
                }
                _ if self.line.trim_ascii().is_empty() => {}
                _ => return Ok(true),
            }
        }
    }

    pub(crate) fn text(&self) -> Result<&str, ReadError> {
        str::from_utf8(&self.line).map_err(|_| self.error("it is not UTF-8 text"))
    }

    pub(crate) fn value<T: DeserializeOwned>(&self) -> Result<T, ReadError> {
        ron::from_str(self.text()?)
            .map_err(|error| self.error(format!("column {}: {}", error.span.start.col, error.code)))
    }

    /// Whether the stream ended within the line.
    pub(crate) fn is_cut_off(&self) -> bool {
        !self.line.ends_with(b"\n")
    }

    pub(crate) fn error(&self, cause: impl Into<String>) -> ReadError {
        ReadError::Line {
            number: self.number,
            cause: cause.into(),
        }
    }
}
