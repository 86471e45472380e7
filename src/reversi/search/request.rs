//! What a search is asked, and what it answers.

use std::time::Duration;

use crate::reversi::eval::Score;
use crate::reversi::rules::Move;

/// Asked every few thousand nodes, from any of the search's threads.
pub type ShouldStop<'a> = &'a (dyn Fn() -> bool + Sync);

/// With the default, a search goes on until it has solved the position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// In plies. Passes do not count.
    pub depth: Option<u32>,
    /// With no more empty squares than this, `depth` does not apply.
    pub solve_within: u32,
    pub time: Option<Duration>,
    /// No iteration starts after this long.
    pub pace: Option<Duration>,
    pub nodes: Option<u64>,
    /// How many of the best moves get a score.
    pub lines: usize,
}

impl Limits {
    /// A depth, and solved endings that cost about as much.
    pub fn to_depth(depth: u32) -> Self {
        Self { depth: Some(depth), solve_within: depth.saturating_add(depth.min(6)), ..Self::default() }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self { depth: None, solve_within: 0, time: None, pace: None, nodes: None, lines: 1 }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// A move, and the play that is expected after it.
    pub moves: Vec<Move>,
    pub score: Score,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Analysis {
    /// Best first. Empty only if the game is over.
    pub lines: Vec<Line>,
    /// Of the last whole iteration.
    pub depth: u32,
    /// The scores are the results of perfect play.
    pub is_exact: bool,
    pub nodes: u64,
    pub time: Duration,
}

impl Analysis {
    pub fn best_move(&self) -> Move {
        self.lines.first().map_or(Move::Pass, |line| line.moves[0])
    }

    pub fn score(&self) -> Option<Score> {
        self.lines.first().map(|line| line.score)
    }
}
