//! A game that is played here.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::board::{Board, Line};
use crate::game::{Point, Side};
use crate::player::Level;
use crate::record::NodeId;
use crate::round::{Action, OpeningRule, Prompt, Reason, Seat};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Player {
    /// Null for a person.
    #[ts(type = "number | null")]
    pub level: Option<Level>,
    pub name: Option<String>,
}

impl Player {
    /// What a file calls this player.
    pub fn full_name(&self) -> Option<String> {
        self.name.clone().or(self.level.map(|level| format!("Fivefold level {level}")))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Players {
    pub black: Player,
    pub white: Player,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct TimeLimit {
    pub total_ms: u32,
    pub increment_ms: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct GameEnd {
    /// Null for a draw.
    pub winner: Option<Side>,
    pub reason: Reason,
}

/// What two people on a site have agreed, besides the rules and the clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct TableTerms {
    pub rated: bool,
    pub public: bool,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct NewGame {
    /// Empty, under an opening rule.
    pub line: Line,
    pub opening: OpeningRule,
    /// Holds black at the start.
    pub first: Player,
    pub second: Player,
    pub limit: Option<TimeLimit>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SeatView {
    pub player: Player,
    pub side: Side,
    /// What is left under a limit, else what was used, at the moment of sending.
    pub clock_ms: u64,
}

/// A swap, a stay, a detour, a count, an offer or the keeping of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Decided {
    pub seat: Seat,
    /// How many moves came before it.
    pub moves: usize,
    pub action: Action,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Pause {
    ByChoice,
    /// Nobody was looking, or the server restarted.
    Away,
    /// The computer's move could not be searched for, or not be stored.
    NoEngine,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct GameView {
    /// Grows with every change but a pause or a proposal. A command names the version that it is meant for.
    pub version: u32,
    pub board: Board,
    pub first: SeatView,
    pub second: SeatView,
    /// Null once the game is over.
    pub prompt: Option<Prompt>,
    /// Whose clock is counting now.
    pub running: Option<Seat>,
    pub paused: Option<Pause>,
    /// The number of fifth moves that was named.
    pub count: Option<u8>,
    /// The fifth moves on offer now.
    pub offers: Vec<Point>,
    pub decisions: Vec<Decided>,
    /// Milliseconds for each move.
    pub times: Vec<u64>,
    pub can_undo: bool,
    pub can_redo: bool,
    /// The game's last move in the tree.
    pub node: NodeId,
}
