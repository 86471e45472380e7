//! Points and stones as the wire gives them.

use std::fmt;

use crate::game::Point;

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

/// Writes points as `7,7 8,8`.
pub(super) fn spell_coords(points: &[Point]) -> String {
    points.iter().map(|&point| Coord::from(point).to_string()).collect::<Vec<_>>().join(" ")
}

/// Writes a command's first line, then a line for each point, then the word that ends the list.
pub(super) fn spell_listing(heading: &str, points: &[Point], end: &str) -> String {
    let lines: String = points.iter().map(|&point| format!("{}\n", Coord::from(point))).collect();
    format!("{heading}\n{lines}{end}\n")
}
