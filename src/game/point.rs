//! Board sizes, points and their spelling in pos notation (`h8`).

use std::fmt;
use std::str::FromStr;

use serde_with::{DeserializeFromStr, SerializeDisplay};
use thiserror::Error;

/// The width and height of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, SerializeDisplay, DeserializeFromStr)]
#[cfg_attr(feature = "web", derive(ts_rs::TS), ts(type = "string"))]
pub struct Size {
    width: u8,
    height: u8,
}

#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("board size {0:?} is not supported: each side must be from {min} to {max}", min = Size::MIN_SIDE, max = Size::MAX_SIDE)]
pub struct SizeError(String);

impl Size {
    pub const MIN_SIDE: u8 = 5;
    pub const MAX_SIDE: u8 = 22;
    pub const MAX_AREA: usize = Self::MAX_SIDE as usize * Self::MAX_SIDE as usize;
    pub const STANDARD: Self = Self { width: 15, height: 15 };

    pub fn new(width: i64, height: i64) -> Result<Self, SizeError> {
        let side = |n| u8::try_from(n).ok().filter(|n| (Self::MIN_SIDE..=Self::MAX_SIDE).contains(n));
        match (side(width), side(height)) {
            (Some(width), Some(height)) => Ok(Self { width, height }),
            _ => Err(SizeError(format!("{width}x{height}"))),
        }
    }

    pub fn square(side: i64) -> Result<Self, SizeError> {
        Self::new(side, side)
    }

    pub fn width(self) -> u8 {
        self.width
    }

    pub fn height(self) -> u8 {
        self.height
    }

    pub fn area(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    pub fn centre(self) -> Point {
        Point { x: self.width / 2, y: self.height / 2 }
    }

    pub fn contains(self, point: Point) -> bool {
        point.x < self.width && point.y < self.height
    }

    /// The point at column `x` and row `y`, both from 0, if it is on the board.
    pub fn point(self, x: i64, y: i64) -> Option<Point> {
        Point::new(x, y).filter(|&point| self.contains(point))
    }

    /// Every point, row by row.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Point { x, y }))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = SizeError;

    /// Reads `15` or `15x20`.
    fn from_str(text: &str) -> Result<Self, SizeError> {
        let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
        match (width.trim().parse(), height.trim().parse()) {
            (Ok(width), Ok(height)) => Self::new(width, height),
            _ => Err(SizeError(text.chars().take(20).collect())),
        }
    }
}

/// A point of the largest board: `a1` is column 0, row 0.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, SerializeDisplay, DeserializeFromStr)]
#[cfg_attr(feature = "web", derive(ts_rs::TS), ts(type = "string"))]
pub struct Point {
    x: u8,
    y: u8,
}

#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("move {number}, {text:?}, is not a point such as h8")]
pub struct PointError {
    number: usize,
    text: String,
}

impl Point {
    /// A point that some supported board holds. [`Size::point`] checks against one board.
    pub fn new(x: i64, y: i64) -> Option<Self> {
        let coordinate = |n| u8::try_from(n).ok().filter(|&n| n < Size::MAX_SIDE);
        Some(Self { x: coordinate(x)?, y: coordinate(y)? })
    }

    pub fn x(self) -> u8 {
        self.x
    }

    pub fn y(self) -> u8 {
        self.y
    }

    /// The point `dx` columns and `dy` rows away, if it is on a board of this size.
    pub fn offset(self, dx: i64, dy: i64, size: Size) -> Option<Self> {
        size.point(i64::from(self.x) + dx, i64::from(self.y) + dy)
    }

    /// How many king's steps lie between two points.
    pub fn distance(self, other: Self) -> u8 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", char::from(b'a' + self.x), self.y + 1))
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Point {
    type Err = PointError;

    fn from_str(text: &str) -> Result<Self, PointError> {
        parse_point(text.trim(), 1)
    }
}

fn parse_point(text: &str, number: usize) -> Result<Point, PointError> {
    let read = || {
        let (letter, digits) = text.split_at_checked(1)?;
        let column = letter.as_bytes()[0].to_ascii_lowercase().checked_sub(b'a')?;
        let row: u8 = digits.parse().ok().filter(|_| !digits.starts_with('+'))?;
        Point::new(column.into(), i64::from(row) - 1)
    };
    read().ok_or_else(|| PointError { number, text: text.chars().take(12).collect() })
}

/// Reads moves such as `h8i9j10`, in either case, with or without spaces and commas between.
pub fn parse_moves(text: &str) -> Result<Vec<Point>, PointError> {
    let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '\u{feff}');
    let mut moves = Vec::new();
    let mut rest = text.trim_start_matches(is_separator);
    while let Some(letter) = rest.chars().next() {
        let after = rest[letter.len_utf8()..].trim_start_matches(|c: char| c.is_ascii_digit());
        moves.push(parse_point(&rest[..rest.len() - after.len()], moves.len() + 1)?);
        rest = after.trim_start_matches(is_separator);
    }
    Ok(moves)
}

/// Writes moves as `h8i9j10`.
pub fn format_moves(moves: &[Point]) -> String {
    moves.iter().map(Point::to_string).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_read_the_same_however_they_are_typed() {
        let clean = parse_moves("h8i9j10").unwrap();
        assert_eq!(clean[0], Size::STANDARD.centre());
        assert_eq!(parse_moves("\u{feff} H8, i9\tJ10\r\n").unwrap(), clean);
        assert_eq!(format_moves(&clean), "h8i9j10");
    }

    #[test]
    fn a_bad_move_is_named() {
        for (text, culprit) in [("h8i0", "i0"), ("h8z3", "z3"), ("h8é", "é"), ("h8i", "i")] {
            assert_eq!(parse_moves(text), Err(PointError { number: 2, text: culprit.into() }));
        }
    }

    #[test]
    fn symmetries_of_a_rectangle_stay_on_it() {
        let size: Size = "7x12".parse().unwrap();
        assert_eq!(size.symmetries().count(), 4);
        assert!(size.symmetries().all(|s| size.points().all(|p| size.contains(s.apply(p)))));
    }
}
