//! The words and numbers of one line.

use std::fmt;
use std::num::IntErrorKind;

/// The start of some input, quoted so that it is safe to echo.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt(String);

impl Excerpt {
    pub fn of(text: &str) -> Self {
        Self(text.chars().take(40).collect())
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", self.0.escape_default())
    }
}

/// A whole number; one too wide for 64 bits becomes the nearest that fits.
pub fn parse_number(text: &str) -> Option<i64> {
    match text.trim().parse::<i64>() {
        Ok(number) => Some(number),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Some(i64::MAX),
        Err(error) if *error.kind() == IntErrorKind::NegOverflow => Some(i64::MIN),
        Err(_) => None,
    }
}

/// Exactly `N` numbers, separated by commas or spaces.
pub fn parse_numbers<const N: usize>(text: &str) -> Option<[i64; N]> {
    let fields: Vec<&str> =
        if text.contains(',') { text.split(',').collect() } else { text.split_whitespace().collect() };
    fields.into_iter().map(parse_number).collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// The first word in upper case, and the rest.
pub fn split_word(text: &str) -> (String, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word.to_ascii_uppercase(), rest.trim())
}

/// Whether the text opens or closes a quotation. A backslash escapes what follows it.
pub fn has_unpaired_quote(text: &str) -> bool {
    text.replace(r"\\", "").replace(r#"\""#, "").matches('"').count() % 2 == 1
}
