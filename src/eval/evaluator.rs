//! What the search asks of an evaluation.

use super::Score;
use super::simd::Kernels;
use crate::board::{Board, Cell};

/// A move and how promising it looks, ordered by the latter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RatedMove(i32);

impl RatedMove {
    /// Rating points for each unit of the log of a move's probability.
    pub const PER_LOGIT: f32 = 128.0;

    #[inline(always)]
    pub fn new(cell: Cell, rating: i32) -> Self {
        Self(rating.wrapping_mul(Cell::COUNT as i32) | cell.index() as i32)
    }

    #[inline(always)]
    pub fn cell(self) -> Cell {
        Cell::from_index(self.0 as usize)
    }

    #[inline(always)]
    pub fn rating(self) -> i32 {
        self.0 >> Cell::COUNT.ilog2()
    }

    #[inline(always)]
    pub fn raised(self, points: i32) -> Self {
        Self::new(self.cell(), self.rating() + points)
    }
}

/// Follows one board from its set-up, through every move made and taken back.
pub trait Evaluator {
    type Kernels: Kernels;

    /// The instructions that the search around this evaluator is compiled for.
    fn kernels(&self) -> Self::Kernels;

    /// Called just after [`Board::play`].
    fn played(&mut self, board: &Board);

    /// Called just after [`Board::undo`].
    fn undone(&mut self, board: &Board);

    /// Warns that several moves from this position are about to be tried.
    fn will_branch(&mut self, _board: &Board) {}

    fn evaluate(&mut self, board: &Board) -> Score;

    /// Adds the policy's opinion to each move's rating.
    fn rate_moves(&mut self, board: &Board, moves: &mut [RatedMove]);
}
