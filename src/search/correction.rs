//! Learns during a search how the evaluation errs after certain moves.

use super::depth::Depth;
use crate::board::{Board, Cell};

/// Slots for each side: the last move, the one before, and hashed pairs of them.
const PAIR_SLOTS: usize = 8192;
const SLOTS: usize = 2 * Cell::COUNT + PAIR_SLOTS;
/// A slot counts in these parts of a point.
const GRAIN: i32 = 32;
/// A forced result counts as an error of this many points.
const LARGEST_ERROR: i32 = 400;
const DEEPEST_LESSON: Depth = Depth::plies(8);

pub struct Correction(Box<[[i16; SLOTS]; 2]>);

impl Default for Correction {
    fn default() -> Self {
        Self(bytemuck::zeroed_box())
    }
}

impl Correction {
    #[inline(always)]
    fn slots(board: &Board) -> [usize; 3] {
        let (last, earlier) = (board.last_move().index(), board.move_before_last().index());
        [last, Cell::COUNT + earlier, 2 * Cell::COUNT + (last * 2531 + earlier) % PAIR_SLOTS]
    }

    /// Points to add to the evaluation; `weights` are in 64ths.
    #[inline(always)]
    pub fn points(&self, board: &Board, weights: [i32; 3]) -> i32 {
        let table = &self.0[board.to_move().index()];
        let terms = Self::slots(board).into_iter().zip(weights);
        terms.map(|(slot, weight)| i32::from(table[slot]) * weight).sum::<i32>() / (64 * GRAIN)
    }

    /// Takes how far a search ended above the corrected evaluation; `rate` is in 1024ths for each ply.
    #[inline(always)]
    pub fn record(&mut self, board: &Board, error: i32, depth: Depth, rate: i32) {
        let share = (depth + Depth::PLY).min(DEEPEST_LESSON).times(rate);
        let goal = error.clamp(-LARGEST_ERROR, LARGEST_ERROR) * GRAIN;
        for slot in Self::slots(board) {
            let slot = &mut self.0[board.to_move().index()][slot];
            *slot += ((goal - i32::from(*slot)) * share / 1024) as i16;
        }
    }
}
