//! What can be wrong with a record, and the limits on its size.

use std::fmt::Display;

use thiserror::Error;

use crate::game::{IllegalMove, Point, PointError, Side, Size};

/// The largest input that is read.
pub const MAX_BYTES: usize = 64 << 20;
/// The most games, or openings, in one file.
pub const MAX_GAMES: usize = 200_000;

#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum RecordError {
    #[error("line {number}: {problem}")]
    Line { number: usize, problem: String },
    #[error(transparent)]
    Point(#[from] PointError),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error("the set-up stone {point} is off the {size} board")]
    SetupOffBoard { point: Point, size: Size },
    #[error("the set-up stones already hold a winning {side} line through {point}")]
    SetupWon { point: Point, side: Side },
    #[error("there are no openings in the file")]
    NoOpenings,
    #[error("the input is over the limit of {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    #[error("the file is over the limit of {MAX_GAMES} games")]
    TooManyGames,
    #[error("the game has more than {} moves, which no board holds", Size::MAX_AREA)]
    TooManyMoves,
}

impl RecordError {
    pub(super) fn at_line(number: usize, problem: impl Display) -> Self {
        Self::Line { number, problem: problem.to_string() }
    }
}

/// The start of some input, quoted and safe to print.
pub(super) fn excerpt(text: &str) -> String {
    format!("{:?}", text.chars().take(30).collect::<String>())
}
