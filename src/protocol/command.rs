//! What a manager can ask for.

use std::time::Duration;

use thiserror::Error;

use super::coord::{Coord, Owner};
use super::lines::MAX_LINE_BYTES;
use super::setting::Setting;
use super::words::Excerpt;
use super::yixin::{Dialect, YixinCommand};
use crate::game::{Size, SizeError};
use crate::round::{Action, OpeningRule, OpeningRuleError};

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
    /// OPENING: every action of the opening so far.
    Opening(OpeningRule, Vec<Action>),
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
            Self::Begin | Self::Turn(_) | Self::Board(_) | Self::Swap2(_) | Self::Opening(..) => true,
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

    /// How many stones or actions it lists.
    pub fn item_count(&self) -> usize {
        use YixinCommand::{Block, Board, Soosorv, Unblock};
        match self {
            Self::Board(stones) | Self::Yixin(Board(stones)) => stones.len(),
            Self::Swap2(coords) | Self::Yixin(Block(coords) | Unblock(coords) | Soosorv(_, coords)) => {
                coords.len()
            }
            Self::Opening(_, actions) => actions.len(),
            _ => 0,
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
    #[error(transparent)]
    OpeningRule(#[from] OpeningRuleError),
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
