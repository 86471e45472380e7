//! Which moves have lately caused cut-offs.

use super::depth::Depth;
use crate::board::{Board, Cell, Threat};

const LIMIT: i32 = 8192;

/// By side, by whether the move attacks, and by cell.
pub struct History([[[i16; Cell::COUNT]; 2]; 2]);

impl Default for History {
    fn default() -> Self {
        Self([[[0; Cell::COUNT]; 2]; 2])
    }
}

impl History {
    #[inline(always)]
    fn locate(board: &Board, cell: Cell) -> (usize, usize) {
        (board.to_move().index(), usize::from(board.threat(board.to_move(), cell) >= Threat::Three))
    }

    /// From `-weight` to `weight`.
    #[inline(always)]
    pub fn rating(&self, board: &Board, cell: Cell, weight: i32) -> i32 {
        let (side, kind) = Self::locate(board, cell);
        (i32::from(self.0[side][kind][cell.index()]) * weight) >> LIMIT.ilog2()
    }

    /// Rewards a move that cut a node off, or punishes one that was tried before it.
    #[inline(always)]
    pub fn record(&mut self, board: &Board, cell: Cell, depth: Depth, did_cut: bool) {
        let (side, kind) = Self::locate(board, cell);
        let slot = &mut self.0[side][kind][cell.index()];
        let step = depth.times(120).min(LIMIT / 6);
        let goal = if did_cut { LIMIT } else { -LIMIT };
        *slot += ((goal - i32::from(*slot)) * step / LIMIT) as i16;
    }
}
