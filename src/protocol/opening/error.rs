//! What can be wrong with an engine's answer.

use thiserror::Error;

use crate::game::Point;
use crate::protocol::coord::Coord;
use crate::protocol::words::Excerpt;

/// It reads on from the engine's name.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum AnswerError {
    #[error("answered with {given} in place of {expected}")]
    Unexpected { given: String, expected: &'static str },
    #[error("played {0}, but the point is off the board")]
    OffBoard(Coord),
}

impl AnswerError {
    pub(super) fn line(line: &str, expected: &'static str) -> Self {
        Self::Unexpected { given: Excerpt::of(line).to_string(), expected }
    }
}

pub(super) fn point_at(x: i64, y: i64) -> Result<Point, AnswerError> {
    Point::new(x, y).ok_or(AnswerError::OffBoard(Coord { x, y }))
}
