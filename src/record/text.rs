//! From bytes to text, and small helpers for lines of it.

use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::str::FromStr;

use super::error::{Limit, MAX_BYTES, excerpt};

/// A text encoding, by any name that the web knows it by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    pub const UTF_8: Self = Self(&encoding_rs::UTF_8_INIT);

    pub fn name(self) -> &'static str {
        self.0.name()
    }

    /// UTF-8 in place of UTF-16, which cannot be mixed with ASCII or binary data.
    pub(super) fn ascii_compatible(self) -> Self {
        Self(self.0.output_encoding())
    }

    /// The bytes, and whether some characters had to be written as `&#NNN;`.
    pub(super) fn encode(self, text: &str) -> (Cow<'_, [u8]>, bool) {
        let (bytes, _, has_substitutes) = self.0.encode(text);
        (bytes, has_substitutes)
    }

    pub(super) fn of_byte_order_mark(bytes: &[u8]) -> Option<Self> {
        encoding_rs::Encoding::for_bom(bytes).map(|(encoding, _)| Self(encoding))
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Encoding {
    type Err = String;

    fn from_str(label: &str) -> Result<Self, String> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self).ok_or_else(|| {
            let examples = "utf-8, gbk, big5, shift_jis, windows-1251, latin1 or utf-16";
            format!("unknown encoding {}: use one such as {examples}", excerpt(label))
        })
    }
}

pub struct Decoded<'a> {
    /// Lines end in LF, and byte order marks are gone.
    pub text: Cow<'a, str>,
    pub encoding: Encoding,
    /// Some bytes were not of that encoding, and became U+FFFD.
    pub is_damaged: bool,
}

/// Decodes in the encoding that is given, else that of a byte order mark, else UTF-8.
pub fn decode(bytes: &[u8], encoding: Option<Encoding>) -> Decoded<'_> {
    let encoding = encoding.or(Encoding::of_byte_order_mark(bytes)).unwrap_or(Encoding::UTF_8);
    let (mut text, is_damaged) = encoding.0.decode_with_bom_removal(bytes);
    // Joined files have a mark inside, and DOS programs end a file with Ctrl-Z.
    if text.contains('\r') || text.contains('\u{feff}') || text.ends_with('\x1a') {
        let tidied = text.trim_end_matches('\x1a').replace('\u{feff}', "").replace("\r\n", "\n");
        text = tidied.replace('\r', "\n").into();
    }
    Decoded { text, encoding, is_damaged }
}

/// For files in which only the ASCII matters, so that other bytes may be garbled.
pub fn decode_text(bytes: &[u8]) -> String {
    decode(bytes, None).text.into_owned()
}

/// Reads a whole file, unless it is over [`MAX_BYTES`].
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MAX_BYTES as u64 {
        return Err(io::Error::other(Limit::Bytes));
    }
    read_limited(file)
}

/// Reads to the end of the input, unless that is over [`MAX_BYTES`] away.
pub fn read_limited(input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_BYTES { Err(io::Error::other(Limit::Bytes)) } else { Ok(bytes) }
}

/// A trimmed line and its number in the file.
pub(super) type Line<'a> = (usize, &'a str);

/// The lines that are not blank.
pub(super) fn numbered_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// A name with its line breaks and other control characters turned into spaces.
pub(super) fn single_line(text: &str) -> String {
    text.replace(char::is_control, " ").trim().to_owned()
}

/// A name or the like, unless it is blank.
pub(super) fn fact(text: &str) -> Option<String> {
    Some(single_line(text)).filter(|text| !text.is_empty())
}

/// `2024-01-31` for `2024.1.31` or `2024/01/31`. Any other date stays as it is.
pub(super) fn date(text: &str) -> Option<String> {
    let parts: Option<Vec<u16>> =
        text.trim().splitn(3, ['.', '/', '-']).map(|part| part.parse::<u16>().ok()).collect();
    match parts.as_deref() {
        Some([year @ 1000..=9999, month @ 1..=12, day @ 1..=31]) => {
            Some(format!("{year}-{month:02}-{day:02}"))
        }
        _ => fact(text).filter(|text| !text.starts_with('?')),
    }
}

/// RenLib parts a comment's title from its body by this, and SGF made from its files keeps that.
pub(super) const TITLE_END: char = '\x08';

/// A comment whose title, if it has one, is its first line.
pub(super) fn plain_comment(text: &str) -> String {
    match text.split_once(TITLE_END) {
        None => text.to_owned(),
        Some(("", part) | (part, "")) => part.replace(TITLE_END, "\n"),
        Some(_) => text.replace(TITLE_END, "\n"),
    }
}

pub(super) fn strip_prefix_ignoring_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}
