//! Estimates of the final disc difference.

mod classic;
pub mod patterns;
mod score;
mod weights;

use std::sync::Arc;

use patterns::Indices;
pub use score::Score;
use weights::Phase;
pub use weights::{KNOTS, SETS, Weights, blend};

use super::kernels::Kernels;
use super::rules::{Board, Square};

#[derive(Clone)]
pub enum Evaluation {
    /// Hand-set terms: squares, mobility, stable discs, parity and edges.
    Classic,
    Patterns(Arc<Weights>),
}

impl Evaluation {
    /// The score for the mover. It is exact if the game is over.
    pub fn evaluate(&self, kernels: impl Kernels, board: Board) -> Score {
        kernels.run(
            #[inline(always)]
            || {
                let (board, mobility, sign) = match mobility(kernels, board, kernels.moves(board)) {
                    [0, 0] => return Score::from_discs(board.final_margin()),
                    [0, other] => (board.passed(), [other, 0], -1),
                    mobility => (board, mobility, 1),
                };
                let eighths = match self {
                    Self::Classic => classic::evaluate(board, mobility),
                    Self::Patterns(weights) => weights.evaluate(board, mobility),
                };
                Score::estimate(sign * eighths)
            },
        )
    }

    /// Prepares to evaluate the positions one move after `parent`, which has an empty square.
    #[inline(always)]
    pub fn siblings(&self, parent: Board) -> Siblings<'_> {
        let patterns = match self {
            Self::Classic => None,
            Self::Patterns(weights) => {
                let phase = weights.phase(parent.empty_count() - 1);
                Some((phase, phase.indexer.indices(parent.passed())))
            }
        };
        Siblings { evaluation: self, parent, patterns }
    }
}

/// Evaluates the children of one position, by updating its indices rather than starting afresh.
pub struct Siblings<'a> {
    evaluation: &'a Evaluation,
    parent: Board,
    patterns: Option<(Phase<'a>, Indices)>,
}

impl Siblings<'_> {
    /// The score of the `child` that `square` leads to, whose mover has `moves`.
    #[inline(always)]
    pub fn evaluate(&self, kernels: impl Kernels, square: Square, child: Board, moves: u64) -> Score {
        match &self.patterns {
            Some((phase, indices)) if moves != 0 => {
                let indices = phase.indexer.after_move(*indices, square, child.own ^ self.parent.other);
                Score::estimate(phase.sum(&indices, mobility(kernels, child, moves)))
            }
            _ => self.evaluation.evaluate(kernels, child),
        }
    }
}

/// The number of moves of the mover and of the opponent.
#[inline(always)]
fn mobility(kernels: impl Kernels, board: Board, moves: u64) -> [u32; 2] {
    [moves.count_ones(), kernels.moves(board.passed()).count_ones()]
}

impl Default for Evaluation {
    fn default() -> Self {
        Self::Patterns(Weights::embedded())
    }
}
