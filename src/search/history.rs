//! Which moves have lately caused cut-offs.

use super::correction::Correction;
use super::depth::Depth;
use super::params::Params;
use crate::board::{Board, Cell, Threat};
use crate::game::Side;

const LIMIT: i32 = 8192;
const SITUATION_SLOTS: usize = 1 << 14;
/// How much faster a record in each situation is learnt than a plain one, since it sees fewer cases.
const SITUATION_RATES: [i32; 3] = [4, 4, 3];

pub struct History {
    /// By side, by whether the move attacks, and by cell.
    records: [[[i16; Cell::COUNT]; 2]; 2],
    /// By side, and as in [`History::situations`].
    situated: Box<[[[i16; SITUATION_SLOTS]; 3]; 2]>,
    /// By side, and by the move that they answered.
    replies: [[Cell; Cell::COUNT]; 2],
    pub correction: Correction,
}

impl Default for History {
    fn default() -> Self {
        Self {
            records: [[[0; Cell::COUNT]; 2]; 2],
            situated: bytemuck::zeroed_box(),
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

    /// Slots for a cell after the last move, after the one before, and with what both sides would make there.
    #[inline(always)]
    fn situations(board: &Board, cell: Cell) -> [usize; 3] {
        let [black, white] = Side::BOTH.map(|side| board.potential(cell).combo(side).code());
        let keys = [board.last_move().index(), board.move_before_last().index(), black + 787 * white];
        // Neighbouring cells get neighbouring slots, to share cache lines.
        keys.map(|key| (key * 2531 + cell.index()) % SITUATION_SLOTS)
    }

    /// Rating points for the side to move's playing at a cell.
    #[inline(always)]
    pub fn rating(&self, board: &Board, cell: Cell, params: &Params) -> i32 {
        let us = board.to_move();
        let plain =
            |side: Side| i32::from(self.records[side.index()][Self::kind(board, side, cell)][cell.index()]);
        let slots = Self::situations(board, cell);
        let situated = |index: usize| i32::from(self.situated[us.index()][index][slots[index]]);
        let sum = plain(us) * params.history_weight
            + plain(!us) * params.enemy_history_weight
            + situated(0) * params.answer_weight
            + situated(1) * params.follow_up_weight
            + situated(2) * params.pattern_weight;
        sum >> LIMIT.ilog2()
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
        let step = depth.times(120).min(LIMIT / 6);
        let goal = if did_cut { LIMIT } else { -LIMIT };
        let learn = |record: &mut i16, rate: i32| {
            *record += ((goal - i32::from(*record)) * step * rate / LIMIT) as i16
        };
        learn(&mut self.records[side.index()][Self::kind(board, side, cell)][cell.index()], 1);
        for (index, slot) in Self::situations(board, cell).into_iter().enumerate() {
            learn(&mut self.situated[side.index()][index][slot], SITUATION_RATES[index]);
        }
        if did_cut {
            self.replies[side.index()][board.last_move().index()] = cell;
        }
    }
}
