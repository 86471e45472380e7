//! What goes into a search, and what comes out.

use std::time::Duration;

use super::Handle;
use crate::eval::Score;
use crate::game::{Point, Position};

/// When a search ends. With no limit, it runs until it is stopped or the result is certain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
    /// What a typical move should take; the search stretches or shrinks it, up to `time`.
    pub pace: Option<Duration>,
    /// End as soon as only one move can avoid a loss, at the price of a rough score.
    pub stop_when_forced: bool,
}

#[derive(Clone)]
pub struct Request<'a> {
    pub position: &'a Position,
    /// The moves that led here, as far as they are known. The last two guide move order.
    pub recent: &'a [Point],
    pub limits: Limits,
    pub handle: Handle,
    /// Moves not to consider at the root.
    pub excluded: &'a [Point],
    /// How many of the best moves get a line of their own.
    pub lines: usize,
    /// The game is drawn once this many stones are down.
    pub draw_at_stones: Option<usize>,
}

impl<'a> Request<'a> {
    pub fn new(position: &'a Position, limits: Limits) -> Self {
        Self {
            position,
            recent: &[],
            limits,
            handle: Handle::default(),
            excluded: &[],
            lines: 1,
            draw_at_stones: None,
        }
    }
}

/// A move and the play expected after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub score: Score,
    /// Never empty.
    pub moves: Vec<Point>,
}

/// A move that was searched at the root, whether or not it got a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate {
    pub point: Point,
    /// Only an upper bound, unless the move was the best.
    pub score: Score,
    /// Points by which that fell short of the best score in the same iteration.
    pub shortfall: i32,
    /// Spent on it, over all iterations.
    pub nodes: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The last finished iteration.
    pub depth: u32,
    /// The longest line that was looked at.
    pub selective_depth: u32,
    /// One for every position visited, by any thread.
    pub nodes: u64,
    pub elapsed: Duration,
    /// Best first. Empty only if every point is taken, excluded or a foul.
    pub lines: Vec<Line>,
}

impl Report {
    pub fn best_move(&self) -> Option<Point> {
        self.lines.first().map(|line| line.moves[0])
    }
}
