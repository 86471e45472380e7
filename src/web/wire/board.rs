//! Lines of moves, and positions to draw.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};
use ts_rs::TS;

use crate::game::{Foul, Pattern, Point, PointError, Rule, RuleError, Setup, Side, Size};
use crate::round::GameKind;

/// What is played: five in a row under one of its rules, or Reversi.
#[derive(Clone, Copy, Debug, PartialEq, Eq, SerializeDisplay, DeserializeFromStr, TS)]
#[ts(type = "Rule | \"reversi\"")]
pub enum Variant {
    Gomoku(Rule),
    Reversi,
}

impl Variant {
    pub fn kind(self) -> GameKind {
        match self {
            Self::Gomoku(_) => GameKind::Gomoku,
            Self::Reversi => GameKind::Reversi,
        }
    }

    pub fn rule(self) -> Option<Rule> {
        match self {
            Self::Gomoku(rule) => Some(rule),
            Self::Reversi => None,
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.rule().map_or("reversi", Rule::name))
    }
}

impl FromStr for Variant {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        if text == "reversi" { Ok(Self::Reversi) } else { text.parse().map(Self::Gomoku) }
    }
}

/// A point, or "pass".
#[derive(Clone, Copy, Debug, PartialEq, Eq, SerializeDisplay, DeserializeFromStr, TS)]
#[ts(type = "string")]
pub struct Move(pub Option<Point>);

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(point) => point.fmt(f),
            None => f.write_str("pass"),
        }
    }
}

impl FromStr for Move {
    type Err = PointError;

    fn from_str(text: &str) -> Result<Self, PointError> {
        Ok(Self(if text == "pass" { None } else { Some(text.parse()?) }))
    }
}

/// Alternating moves from a starting position: what a position link holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Line {
    pub rule: Variant,
    pub size: Size,
    pub setup: Option<Setup>,
    pub moves: Vec<Move>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct PlacedStone {
    pub point: Point,
    pub side: Side,
    /// Null for a set-up stone.
    pub number: Option<usize>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Forbidden {
    pub point: Point,
    pub foul: Foul,
}

/// A position, with the referee's word on it.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Board {
    pub line: Line,
    pub stones: Vec<PlacedStone>,
    pub last: Option<Point>,
    pub to_move: Side,
    pub over: bool,
    /// The winning row, which may be longer than five.
    pub five: Vec<Point>,
    pub forbidden: Vec<Forbidden>,
    pub pattern: Option<Pattern>,
    /// In Reversi, where the side to move may play.
    pub legal: Vec<Point>,
}
