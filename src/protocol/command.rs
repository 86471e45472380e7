//! What a manager can ask for.

use std::fmt;
use std::num::IntErrorKind;

use thiserror::Error;

use super::Setting;
use super::lines::MAX_LINE_BYTES;
use crate::game::{Point, Size, SizeError};

/// A column and a row as sent, not yet checked against a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coord {
    pub x: i64,
    pub y: i64,
}

impl From<Point> for Coord {
    fn from(point: Point) -> Self {
        Self { x: point.x().into(), y: point.y().into() }
    }
}

impl fmt::Display for Coord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// The protocol names stones by owner, not by colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Us,
    Opponent,
    /// A dead stone of the continuous game.
    Nobody,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// START or RECTSTART.
    Start(Size),
    Restart,
    Begin,
    Turn(Coord),
    Board(Vec<(Coord, Owner)>),
    Takeback(Coord),
    Play(Coord),
    Info(Setting),
    About,
    /// Move now, if thinking.
    Stop,
    End,
}

impl Command {
    pub fn starts_a_search(&self) -> bool {
        matches!(self, Self::Begin | Self::Turn(_) | Self::Board(_))
    }

    /// Piskvork's stop button is `INFO timeout_turn 0`.
    pub fn stops_a_search(&self) -> bool {
        matches!(self, Self::Stop | Self::End | Self::Info(Setting::TurnTime(std::time::Duration::ZERO)))
    }
}

#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum ParseError {
    #[error("command {0}")]
    Unknown(Excerpt),
    #[error("{command} needs {expected}, not {found}")]
    Malformed { command: &'static str, expected: &'static str, found: Excerpt },
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error("the line is longer than {MAX_LINE_BYTES} bytes")]
    LineTooLong,
    #[error("{0} lists more stones than any board holds")]
    TooManyStones(&'static str),
    #[error("{0} was not ended by DONE")]
    Unfinished(&'static str),
}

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
pub(super) fn parse_number(text: &str) -> Option<i64> {
    match text.trim().parse::<i64>() {
        Ok(number) => Some(number),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Some(i64::MAX),
        Err(error) if *error.kind() == IntErrorKind::NegOverflow => Some(i64::MIN),
        Err(_) => None,
    }
}

/// Exactly `N` numbers, separated by commas or spaces.
pub(super) fn parse_numbers<const N: usize>(text: &str) -> Option<[i64; N]> {
    let fields: Vec<&str> =
        if text.contains(',') { text.split(',').collect() } else { text.split_whitespace().collect() };
    fields.into_iter().map(parse_number).collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// The first word in upper case, and the rest.
pub(super) fn split_word(text: &str) -> (String, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word.to_ascii_uppercase(), rest.trim())
}
