//! Splits input into lines, in bounded memory, whatever the bytes.

use std::io::{BufRead, ErrorKind};

pub const MAX_LINE_BYTES: usize = 1 << 16;

pub struct InputLine {
    /// Trimmed, with bytes that are not UTF-8 replaced.
    pub text: String,
    /// Only the first [`MAX_LINE_BYTES`] were kept.
    pub is_too_long: bool,
}

/// Yields the lines that are not blank. LF, CR LF and CR all end one.
pub struct LineReader<R>(pub R);

impl<R: BufRead> LineReader<R> {
    /// Appends one line, or as much as passes the limit by a byte. False at the end of input.
    fn read_line(&mut self, line: &mut Vec<u8>) -> bool {
        loop {
            let bytes = match self.0.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Ok([]) | Err(_) => return !line.is_empty(),
                Ok(bytes) => bytes,
            };
            let end = bytes.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(bytes.len());
            line.extend(bytes[..length].iter().take(MAX_LINE_BYTES + 1 - line.len()));
            self.0.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return true;
            }
        }
    }
}

impl<R: BufRead> Iterator for LineReader<R> {
    type Item = InputLine;

    fn next(&mut self) -> Option<InputLine> {
        let mut line = Vec::new();
        while self.read_line(&mut line) {
            let text = String::from_utf8_lossy(&line);
            let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
            if !text.is_empty() {
                return Some(InputLine { text: text.to_owned(), is_too_long: line.len() > MAX_LINE_BYTES });
            }
            line.clear();
        }
        None
    }
}
