//! A starting position, as files and people give it.

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::grid::Side;
use super::play::{MoveError, Position};
use super::point::{Point, Size};
use super::rule::Rule;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Setup {
    pub black: Vec<Point>,
    pub white: Vec<Point>,
    pub to_move: Side,
}

#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("set-up stone {point}: {cause}")]
pub struct SetupError {
    pub point: Point,
    pub cause: MoveError,
}

impl Setup {
    /// A position's black and white stones.
    pub fn of(position: &Position) -> Self {
        let stones_of = |side: Side| {
            let stones = position.grid.stones().filter(|&(_, stone)| stone == side.into());
            stones.map(|(point, _)| point).collect()
        };
        Self { black: stones_of(Side::Black), white: stones_of(Side::White), to_move: position.to_move }
    }

    pub fn position(&self, rule: Rule, size: Size) -> Result<Position, SetupError> {
        let mut position = Position { to_move: self.to_move, ..Position::empty(rule, size) };
        for (side, points) in [(Side::Black, &self.black), (Side::White, &self.white)] {
            for &point in points {
                position.check_free(point).map_err(|cause| SetupError { point, cause })?;
                position.grid.set(point, Some(side.into()));
            }
        }
        Ok(position)
    }
}
