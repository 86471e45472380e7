//! What can be wrong with a record, and the limits on its size.

use std::fmt::Display;

use thiserror::Error;

use crate::game::{IllegalMove, Point, Side};

/// The largest input that is read.
pub const MAX_BYTES: usize = 256 << 20;
/// The most games, or openings, in one file.
pub const MAX_GAMES: usize = 500_000;
/// The most nodes in all games of one file.
pub const MAX_NODES: usize = 20_000_000;
/// The most comments, labels, marks, set-up stones and other properties in one file.
pub const MAX_NOTES: usize = 4_000_000;
/// The most nodes on one line, below the root.
pub const MAX_DEPTH: usize = 2_000;

#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum RecordError {
    #[error(
        "not a game file: the formats are SGF, .lib, .psq, .pos, .rif, .sav, .rec, PlayOK text, the Chinese \
         contest record and moves such as h8i9j8 (for text that is not UTF-8, give --encoding)"
    )]
    NotAGame,
    #[error("line {number}: {problem}")]
    Line { number: usize, problem: String },
    /// A fault that belongs to no one line.
    #[error("{0}")]
    Invalid(String),
    #[error("{cause}; the text is not {encoding}, so name its encoding with --encoding")]
    Misdecoded { cause: String, encoding: &'static str },
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error("the set-up stones already hold a winning {side} line through {point}")]
    SetupWon { point: Point, side: Side },
    /// Writing would change the game itself.
    #[error("{0}; use SGF")]
    NeedsSgf(String),
    #[error("there are no openings in the file")]
    NoOpenings,
    #[error(transparent)]
    Limit(#[from] Limit),
}

#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum Limit {
    #[error("the input is over the limit of {} MiB", MAX_BYTES >> 20)]
    Bytes,
    #[error("the file is over the limit of {MAX_GAMES} games")]
    Games,
    #[error("the file is over the limit of {MAX_NODES} moves")]
    Nodes,
    #[error("the file is over the limit of {MAX_NOTES} comments, labels, marks and set-up stones")]
    Notes,
    #[error("a line of play is over the limit of {MAX_DEPTH} moves")]
    Depth,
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

/// `1 move`, `2 moves`.
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
