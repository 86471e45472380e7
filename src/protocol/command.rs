//! What a manager can ask for.

use std::fmt;
use std::time::Duration;

use thiserror::Error;

use super::lines::MAX_LINE_BYTES;
use super::words::Excerpt;
use super::{Dialect, Setting, YixinCommand};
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
    /// SWAP2BOARD: the opening so far, black first.
    Swap2(Vec<Coord>),
    Takeback(Coord),
    Play(Coord),
    Info(Setting),
    About,
    /// Move now, if thinking.
    Stop,
    End,
    Yixin(YixinCommand),
}

impl Command {
    pub fn starts_a_search(&self) -> bool {
        match self {
            Self::Begin | Self::Turn(_) | Self::Board(_) | Self::Swap2(_) => true,
            Self::Yixin(command) => command.starts_a_search(),
            _ => false,
        }
    }

    pub fn stops_a_search(&self, dialect: Dialect) -> bool {
        match self {
            // Piskvork's stop button is `INFO timeout_turn 0`.
            Self::Stop | Self::End | Self::Info(Setting::TurnTime(Duration::ZERO)) => true,
            // After an undo, Yixin-Board sends the new position without stopping the old search.
            Self::Start(_) => dialect == Dialect::Yixin,
            _ => false,
        }
    }

    /// Whether nothing is left to do once the command has been read.
    pub fn is_spent_on_arrival(&self) -> bool {
        matches!(self, Self::Stop | Self::Info(Setting::Ignored))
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

impl ParseError {
    pub(super) fn malformed(command: &'static str, expected: &'static str, found: &str) -> Self {
        Self::Malformed { command, expected, found: Excerpt::of(found) }
    }
}
