//! Games as the page describes them.

use serde::{Deserialize, Serialize};

use super::refusal::Refusal;
use crate::game::{Game, Outcome, Point, Rule, Side, Size};
use crate::record::{self, Record};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Setup {
    pub black: Vec<Point>,
    pub white: Vec<Point>,
    pub to_move: Side,
}

/// Moves from a starting position, not yet judged.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Line {
    pub rule: Rule,
    pub size: Size,
    pub setup: Option<Setup>,
    pub moves: Vec<Point>,
}

impl Line {
    pub fn to_record(&self) -> Record {
        let Self { rule, size, setup, moves } = self.clone();
        let setup = setup.map(|Setup { black, white, to_move }| record::Setup { black, white, to_move });
        Record { rule: Some(rule), size: Some(size), setup, moves, ..Record::default() }
    }

    pub fn replay(&self) -> Result<Game, Refusal> {
        Ok(self.to_record().to_game(self.rule, self.size)?)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    Five,
    Foul,
    FullBoard,
    Resignation,
    Time,
    /// A file gives the result, and the board does not show why.
    Recorded,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Ending {
    pub winner: Option<Side>,
    pub reason: Reason,
}

impl From<&Outcome> for Ending {
    fn from(outcome: &Outcome) -> Self {
        let reason = match outcome {
            Outcome::Five { .. } => Reason::Five,
            Outcome::Foul(_) => Reason::Foul,
            Outcome::FullBoard => Reason::FullBoard,
        };
        Self { winner: outcome.winner(), reason }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Player {
    /// None for a person.
    pub level: Option<crate::player::levels::Level>,
    pub name: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Players {
    pub black: Player,
    pub white: Player,
}

/// What a file or the list of games tells about a game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sheet {
    pub line: Line,
    /// Milliseconds for each move, 0 if unknown.
    pub times: Vec<u32>,
    pub players: Players,
    pub result: Option<Ending>,
}
