//! A finished game, as the journal and `results.json` hold it.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize, Serializer};
use serde_with::{DeserializeFromStr, SerializeDisplay, skip_serializing_none};

use super::units::Bytes;
use crate::game::{Point, Side};
use crate::round::{Action, Reason};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayedGame {
    pub number: usize,
    pub black: String,
    pub white: String,
    pub winner: Option<Side>,
    pub ending: Reason,
    /// The ending in words, with what the loser of a forfeit did.
    pub reason: String,
    /// The point of an illegal move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refused: Option<Point>,
    /// At the end of a game of Reversi.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub discs: Option<BySide<usize>>,
    /// The prepared stones, or those placed under the opening rule.
    pub opening: Vec<Point>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub opening_steps: Vec<OpeningStep>,
    /// Reversi's passes are left out, as in a transcript.
    pub moves: Vec<PlayedMove>,
    pub usage: BySide<Usage>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub swap2: Option<Swap2>,
    /// Version 1 kept no dates.
    pub finished: Option<Timestamp>,
}

impl PlayedGame {
    pub fn name(&self, side: Side) -> &str {
        match side {
            Side::Black => &self.black,
            Side::White => &self.white,
        }
    }

    /// The side of one of the game's two engines.
    pub fn side_of(&self, name: &str) -> Side {
        if self.black == name { Side::Black } else { Side::White }
    }

    pub fn was_forfeited_by(&self, side: Side) -> bool {
        self.ending.is_forfeit() && self.winner != Some(side)
    }

    /// 2 for a win, 1 for a draw, 0 for a loss.
    pub fn half_points(&self, side: Side) -> usize {
        self.winner.map_or(1, |winner| if winner == side { 2 } else { 0 })
    }

    pub fn stones(&self) -> impl Iterator<Item = Point> {
        self.opening.iter().copied().chain(self.moves.iter().map(|played| played.at))
    }
}

/// One decision under an opening rule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OpeningStep {
    pub by: String,
    /// How many were on the board before it.
    pub stones: usize,
    #[serde(flatten)]
    pub action: Action,
}

impl OpeningStep {
    /// An action, worded to follow its player's name.
    pub fn describe(action: Action) -> String {
        match action {
            Action::Place { point } => format!("played {point}"),
            Action::Pass => "passed".to_owned(),
            Action::Swap => "swapped colours".to_owned(),
            Action::Stay => "kept its colour".to_owned(),
            Action::Detour => "chose neither colour".to_owned(),
            Action::Count { count } => format!("named a count of {count}"),
            Action::Offer { point } => format!("offered {point}"),
            Action::Keep { point } => format!("kept the offer {point}"),
            _ => "did what no opening asks for".to_owned(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayedMove {
    pub at: Point,
    pub ms: Millis,
    #[serde(flatten)]
    pub thought: Thought,
}

/// The last depth and score that a player mentioned.
#[skip_serializing_none]
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Thought {
    pub depth: Option<u32>,
    pub score: Option<Score>,
    /// The distance to a forced end, negative when the mover loses.
    pub mate: Option<i32>,
}

impl Thought {
    /// The score, with a forced end as an infinite one.
    pub fn lead(self) -> Option<f64> {
        match self.mate {
            Some(distance) if distance != 0 => Some(f64::INFINITY.copysign(distance.into())),
            _ => self.score.map(|score| score.0),
        }
    }
}

/// In the mover's own units, from its side.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct Score(pub f64);

impl Serialize for Score {
    /// A whole number is written as one.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let whole = self.0 as i64;
        if whole as f64 == self.0 {
            serializer.serialize_i64(whole)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}

/// A moment, written as `2027-01-31T12:00:00Z`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, SerializeDisplay, DeserializeFromStr)]
pub struct Timestamp(pub SystemTime);

impl Timestamp {
    /// Such as `2027-01-31`, in UTC.
    pub fn date(self) -> String {
        self.to_string()[..10].to_owned()
    }
}

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        humantime::format_rfc3339_seconds(self.0).fmt(f)
    }
}

impl FromStr for Timestamp {
    type Err = humantime::TimestampError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        humantime::parse_rfc3339(text).map(Self)
    }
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
    /// Answered requests, the opening's included.
    pub moves: u32,
    pub ms: Millis,
    pub longest_ms: Millis,
    /// Answers that came after the limit, but within its tolerance.
    #[serde(default)]
    pub late: u32,
    pub peak_memory: Option<Bytes>,
    /// Launches or `START`s that went unanswered before the game began.
    pub failed_starts: u32,
}

impl Usage {
    pub fn add_answer(&mut self, elapsed: Duration, is_late: bool) {
        self.moves += 1;
        self.ms = (Duration::from(self.ms) + elapsed).into();
        self.longest_ms = Duration::from(self.longest_ms).max(elapsed).into();
        self.late += u32::from(is_late);
    }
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

impl Swap2 {
    pub fn new(proposer: String, chooser: String, steps: &[OpeningStep]) -> Self {
        let choice = steps.iter().find_map(|step| match step.action {
            Action::Swap => Some(Choice::Black),
            Action::Stay => Some(Choice::White),
            Action::Detour => Some(Choice::TwoStones),
            _ => None,
        });
        Self { proposer, chooser, choice }
    }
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
