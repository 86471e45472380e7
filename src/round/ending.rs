//! How a game ended.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::seat::Seat;
use crate::game::Outcome;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(ts_rs::TS))]
pub struct Ending {
    /// `None` for a draw.
    pub winner: Option<Seat>,
    pub reason: Reason,
}

impl Ending {
    pub fn drawn(reason: Reason) -> Self {
        Self { winner: None, reason }
    }

    pub fn lost_by(loser: Seat, reason: Reason) -> Self {
        Self { winner: Some(!loser), reason }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    Five,
    Foul,
    FullBoard,
    /// The stone limit was reached.
    Length,
    /// Two passes in a row.
    Passes,
    /// Reversi: neither side can move, and the discs are counted.
    Discs,
    Agreement,
    Resignation,
    /// Called off before it began. It has no winner, and counts as no result.
    Aborted,
    /// A player left.
    Abandoned,
    /// The arbiter judged the game decided.
    Adjudication,
    /// A file gives the result, and the board does not show why.
    Recorded,
    Time,
    Crash,
    IllegalMove,
    /// An engine wrote more than can be read.
    Flood,
    /// An engine answered with an error.
    Error,
}

impl Reason {
    pub fn is_forfeit(self) -> bool {
        matches!(self, Self::Time | Self::Crash | Self::IllegalMove | Self::Flood | Self::Error)
    }
}

impl From<&Outcome> for Reason {
    fn from(outcome: &Outcome) -> Self {
        match outcome {
            Outcome::Five { .. } => Self::Five,
            Outcome::Foul(_) => Self::Foul,
            Outcome::FullBoard => Self::FullBoard,
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
