//! From files as editors save them to plain lines of text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::{MAX_BYTES, RecordError};

/// Reads a whole file, unless it is over [`MAX_BYTES`].
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    read_limited(File::open(path)?)
}

/// Reads to the end of the input, unless that is over [`MAX_BYTES`] away.
pub fn read_limited(input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_BYTES { Err(io::Error::other(RecordError::TooLarge)) } else { Ok(bytes) }
}

/// Decodes UTF-8, UTF-16 or, failing those, Latin-1. Lines end in LF and byte order marks are gone.
pub fn decode_text(bytes: &[u8]) -> String {
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => decode_utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => decode_utf16(bytes, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, ..] => String::from_utf8_lossy(bytes).into_owned(),
        _ => str::from_utf8(bytes)
            .map_or_else(|_| bytes.iter().copied().map(char::from).collect(), String::from),
    };
    // DOS programs end a file with Ctrl-Z.
    text.trim_end_matches('\x1a').replace('\u{feff}', "").replace("\r\n", "\n").replace('\r', "\n")
}

pub(super) fn decode_limited(bytes: &[u8]) -> Result<String, RecordError> {
    if bytes.len() > MAX_BYTES { Err(RecordError::TooLarge) } else { Ok(decode_text(bytes)) }
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16_lossy(&units)
}

/// The trimmed lines that are not blank, each with its number in the file.
pub(super) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// A name with its line breaks and other control characters turned into spaces.
pub(super) fn single_line(text: &str) -> String {
    text.replace(char::is_control, " ").trim().to_owned()
}

pub(super) fn strip_prefix_ignoring_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}
