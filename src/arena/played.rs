//! A finished game, as the journal and `results.json` hold it.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::units::Bytes;
use crate::game::{Point, Side};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayedGame {
    pub number: usize,
    pub black: String,
    pub white: String,
    pub winner: Option<Side>,
    pub ending: Ending,
    /// The ending in words, with what the loser of a forfeit did.
    pub reason: String,
    /// The prepared stones, or those placed during Swap2.
    pub opening: Vec<Point>,
    pub moves: Vec<PlayedMove>,
    pub usage: BySide<Usage>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub swap2: Option<Swap2>,
}

impl PlayedGame {
    pub fn name(&self, side: Side) -> &str {
        match side {
            Side::Black => &self.black,
            Side::White => &self.white,
        }
    }

    /// 2 for a win, 1 for a draw, 0 for a loss.
    pub fn half_points(&self, side: Side) -> usize {
        self.winner.map_or(1, |winner| if winner == side { 2 } else { 0 })
    }

    pub fn stones(&self) -> impl Iterator<Item = Point> {
        self.opening.iter().copied().chain(self.moves.iter().map(|played| played.at))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Five,
    Foul,
    FullBoard,
    Length,
    Adjudication,
    Time,
    Crash,
    IllegalMove,
    Flood,
    Error,
}

impl Ending {
    pub fn is_forfeit(self) -> bool {
        matches!(self, Self::Time | Self::Crash | Self::IllegalMove | Self::Flood | Self::Error)
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayedMove {
    pub at: Point,
    pub ms: Millis,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<u32>,
    /// In the mover's own units, from its side.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<i32>,
    /// The distance to a forced end, negative when the mover loses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mate: Option<i32>,
}

/// Milliseconds, to three decimals.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
pub struct Millis(pub f64);

impl From<Duration> for Millis {
    fn from(time: Duration) -> Self {
        Self(time.as_micros() as f64 / 1000.0)
    }
}

impl From<Millis> for Duration {
    fn from(time: Millis) -> Self {
        Self::from_micros((time.0 * 1000.0).round() as u64)
    }
}

/// What one engine spent on one game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Usage {
    /// Answered requests, Swap2's included.
    pub moves: u32,
    pub ms: Millis,
    pub longest_ms: Millis,
    pub peak_memory: Option<Bytes>,
    /// Launches or `START`s that went unanswered before the game began.
    pub failed_starts: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BySide<T> {
    pub black: T,
    pub white: T,
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::Black => &self.black,
            Side::White => &self.white,
        }
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Black => &mut self.black,
            Side::White => &mut self.white,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Swap2 {
    pub proposer: String,
    pub chooser: String,
    /// None if the game was forfeited before the chooser answered.
    pub choice: Option<Choice>,
}

/// The chooser's answer to the first three stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Choice {
    Black,
    White,
    TwoStones,
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
