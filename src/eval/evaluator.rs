//! What the search asks of an evaluation.

use super::Score;
use super::simd::Kernels;
use crate::board::{Board, Cell};

/// What a position seems to be worth, and how far a short search is likely to move that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Estimate {
    pub score: Score,
    pub doubt: Doubt,
}

/// An expected error, in steps that fit the hash table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Doubt(u8);

impl Doubt {
    pub const BITS: u32 = 5;
    const STEP: i32 = 8;
    /// For an evaluation that cannot tell.
    pub const USUAL: Self = Self::from_points(96);

    #[inline(always)]
    pub const fn from_points(points: i32) -> Self {
        let (steps, most) = (points.saturating_add(Self::STEP / 2) / Self::STEP, (1 << Self::BITS) - 1);
        Self(if steps < 0 {
            0
        } else if steps > most {
            most
        } else {
            steps
        } as u8)
    }

    #[inline(always)]
    pub const fn points(self) -> i32 {
        self.0 as i32 * Self::STEP
    }

    #[inline(always)]
    pub fn to_bits(self) -> u64 {
        self.0.into()
    }

    #[inline(always)]
    pub fn from_bits(bits: u64) -> Self {
        Self((bits % (1 << Self::BITS)) as u8)
    }
}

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

    fn evaluate(&mut self, board: &Board) -> Estimate;

    /// Adds the policy's opinion to each move's rating.
    fn rate_moves(&mut self, board: &Board, moves: &mut [RatedMove]);
}
