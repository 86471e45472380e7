//! Which moves have lately caused cut-offs.

use super::correction::Correction;
use super::depth::Depth;
use crate::board::{Board, Cell, Threat};
use crate::game::Side;

const LIMIT: i32 = 8192;

pub struct History {
    /// By side, by whether the move attacks, and by cell.
    records: [[[i16; Cell::COUNT]; 2]; 2],
    /// By side, and by the move that they answered.
    replies: [[Cell; Cell::COUNT]; 2],
    pub correction: Correction,
}

impl Default for History {
    fn default() -> Self {
        Self {
            records: [[[0; Cell::COUNT]; 2]; 2],
            replies: [[Cell::NONE; Cell::COUNT]; 2],
            correction: Correction::default(),
        }
    }
}

impl History {
    #[inline(always)]
    fn kind(board: &Board, side: Side, cell: Cell) -> usize {
        usize::from(board.threat(side, cell) >= Threat::Three)
    }

    /// From `-weight` to `weight`.
    #[inline(always)]
    pub fn rating(&self, board: &Board, side: Side, cell: Cell, weight: i32) -> i32 {
        let record = self.records[side.index()][Self::kind(board, side, cell)][cell.index()];
        (i32::from(record) * weight) >> LIMIT.ilog2()
    }

    /// What refuted the last move when it was played before.
    #[inline(always)]
    pub fn reply(&self, board: &Board) -> Cell {
        self.replies[board.to_move().index()][board.last_move().index()]
    }

    /// Rewards a move that cut a node off, or punishes one that was tried before it.
    #[inline(always)]
    pub fn record(&mut self, board: &Board, cell: Cell, depth: Depth, did_cut: bool) {
        let side = board.to_move();
        let slot = &mut self.records[side.index()][Self::kind(board, side, cell)][cell.index()];
        let step = depth.times(120).min(LIMIT / 6);
        let goal = if did_cut { LIMIT } else { -LIMIT };
        *slot += ((goal - i32::from(*slot)) * step / LIMIT) as i16;
        if did_cut {
            self.replies[side.index()][board.last_move().index()] = cell;
        }
    }
}
