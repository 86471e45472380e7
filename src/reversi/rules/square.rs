//! Squares and moves, and their spelling (`f5`, `pa`).

use std::fmt;
use std::str::FromStr;

use serde_with::SerializeDisplay;
use thiserror::Error;

use crate::game::Point;

/// Numbered row by row: a1 is 0, h1 is 7 and h8 is 63.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{0:?} is not a square from a1 to h8")]
pub struct NotationError(String);

impl Square {
    /// The square at column `x` and row `y`, both from 0, if it is on the board.
    pub fn new(x: impl Into<i64>, y: impl Into<i64>) -> Option<Self> {
        let (x, y) = (x.into(), y.into());
        ((0..8).contains(&x) && (0..8).contains(&y)).then(|| Self((8 * y + x) as u8))
    }

    pub fn from_point(point: Point) -> Option<Self> {
        Self::new(point.x(), point.y())
    }

    /// The lowest-numbered square of a set that is not empty.
    #[inline(always)]
    pub const fn first_of(set: u64) -> Self {
        Self(set.trailing_zeros() as u8)
    }

    pub fn all() -> Squares {
        Squares(u64::MAX)
    }

    pub const fn x(self) -> u8 {
        self.0 % 8
    }

    pub const fn y(self) -> u8 {
        self.0 / 8
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        // The remainder changes nothing, but spares table look-ups their bounds check.
        self.0 as usize % 64
    }

    #[inline(always)]
    pub const fn bit(self) -> u64 {
        1 << self.index()
    }
}

impl From<Square> for Point {
    fn from(square: Square) -> Self {
        Self::new(square.x().into(), square.y().into()).expect("every square is a point")
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", char::from(b'a' + self.x()), self.y() + 1))
    }
}

impl FromStr for Square {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        match *text.to_ascii_lowercase().as_bytes() {
            [column @ b'a'..=b'h', row @ b'1'..=b'8'] => Ok(Self(8 * (row - b'1') + (column - b'a'))),
            _ => Err(NotationError(text.chars().take(20).collect())),
        }
    }
}

/// The squares of a bitboard, lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Squares(pub u64);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        if self.0 == 0 {
            return None;
        }
        let square = Square::first_of(self.0);
        self.0 &= self.0 - 1;
        Some(square)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.0.count_ones() as usize;
        (count, Some(count))
    }
}

impl ExactSizeIterator for Squares {}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, SerializeDisplay)]
pub enum Move {
    Place(Square),
    Pass,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(square) => square.fmt(f),
            Self::Pass => f.pad("pa"),
        }
    }
}

impl FromStr for Move {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let is_pass = ["pa", "ps", "pass"].iter().any(|word| text.eq_ignore_ascii_case(word));
        if is_pass { Ok(Self::Pass) } else { text.parse().map(Self::Place) }
    }
}
