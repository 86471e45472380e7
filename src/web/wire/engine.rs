//! What the engine has to say: analysis, reviews and puzzles.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::board::Board;
use super::game::Decided;
use super::library::EntryId;
use crate::game::Point;
use crate::record::NodeId;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Candidate {
    pub moves: Vec<Point>,
    /// For the side to move.
    pub chance: f64,
    /// Plies to a forced win, or minus the plies to a forced loss.
    pub forced: Option<i64>,
    /// In Reversi, by how many discs the side to move should win.
    pub discs: Option<f64>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Analysis {
    pub node: NodeId,
    pub depth: u32,
    pub candidates: Vec<Candidate>,
    pub finished: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Judgement {
    Inaccuracy,
    Mistake,
    Blunder,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct ReviewedMove {
    pub node: NodeId,
    /// Black's, after the move.
    pub chance: f64,
    pub judgement: Option<Judgement>,
    /// What to play in its place, from the node before.
    pub better: Option<Point>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct ReviewedDecision {
    pub decision: Decided,
    pub judgement: Option<Judgement>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Review {
    /// Black's win chance before the first move.
    pub start: f64,
    pub moves: Vec<ReviewedMove>,
    pub decisions: Vec<ReviewedDecision>,
    pub lost_at: Option<NodeId>,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct Progress {
    pub done: usize,
    pub total: usize,
}

/// The side to move has a forced win.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Puzzle {
    pub id: u32,
    pub board: Board,
    /// The game in which the win was missed.
    pub entry: Option<EntryId>,
    pub solved: bool,
    pub total: u32,
    pub solved_total: u32,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct PuzzleTry {
    /// The solver's moves and the replies so far, ending with the move to judge.
    pub moves: Vec<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum TryResult {
    Solved,
    /// The move keeps the win, and the board holds the reply.
    Wins,
    Fails,
    /// The solver ran out of nodes.
    Unknown,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct PuzzleVerdict {
    pub verdict: TryResult,
    pub board: Board,
    /// A winning move, after a miss.
    pub solution: Option<Point>,
}
