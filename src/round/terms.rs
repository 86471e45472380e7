//! What is agreed before a game begins.

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::clock::TimeControl;
use super::opening::OpeningRule;
use super::refusal::Refusal;
use super::seat::BySeat;
use crate::game::{IllegalMove, Point, Rule, Setup, SetupError, Size, reversi};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum GameKind {
    /// Under any [`Rule`], renju too.
    #[default]
    Gomoku,
    Reversi,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Terms {
    #[serde(default)]
    pub game: GameKind,
    /// This and `fouls` mean nothing in Reversi.
    pub rule: Rule,
    pub size: Size,
    /// Any but `Free` needs an empty board to start from.
    pub opening_rule: OpeningRule,
    /// Stones that are down from the start.
    pub setup: Option<Setup>,
    /// Moves that are made for the players, after the set-up. They cannot be taken back.
    pub fixed_opening: Vec<Point>,
    /// The game is drawn once this many stones are down.
    pub stone_limit: Option<usize>,
    /// Whether a seat may pass, from the move that the opening rule allows. In Reversi, whether a
    /// seat with no move is asked for its pass, or has it made unasked.
    pub passes: bool,
    pub fouls: Fouls,
    pub clocks: BySeat<TimeControl>,
    /// The clocks start after this many turns. A turn is all that one seat does before the other acts.
    pub untimed_turns: u32,
}

impl Terms {
    /// Free play from the empty board, with no clock, limit or passes. A foul loses.
    pub fn new(rule: Rule, size: Size) -> Self {
        Self {
            game: GameKind::Gomoku,
            rule,
            size,
            opening_rule: OpeningRule::Free,
            setup: None,
            fixed_opening: Vec::new(),
            stone_limit: None,
            passes: false,
            fouls: Fouls::Lose,
            clocks: BySeat::default(),
            untimed_turns: 0,
        }
    }

    /// Reversi from its usual start, with no clock.
    pub fn reversi() -> Self {
        Self { game: GameKind::Reversi, ..Self::new(Rule::Freestyle, reversi::size()) }
    }
}

/// What becomes of a forbidden move in renju.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Fouls {
    Lose,
    /// It is refused, unless every empty point is a foul.
    Refused,
}

#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum TermsError {
    #[error("the opening rule {0} needs a board of at least {side}x{side}", side = .0.least_side())]
    BoardTooSmall(OpeningRule),
    #[error("the opening rule {0} starts from an empty board")]
    BoardNotEmpty(OpeningRule),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    FixedOpening(#[from] IllegalMove),
    #[error("Reversi is played on 8x8, with no opening rule and no stone limit")]
    NotForReversi,
    #[error("move {number}, {point}: {cause}")]
    ReversiOpening { number: usize, point: Point, cause: Refusal },
}

/// Gomocup has no passes, and so draws renju at 200 stones. Engines count on it.
pub fn gomocup_stone_limit(rule: Rule, size: Size) -> Option<usize> {
    (rule == Rule::Renju && size == Size::STANDARD).then_some(200)
}
