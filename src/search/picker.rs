//! Hands out a node's moves, best first, generating no more than it must.

use super::rules::RuleFamily;
use super::worker::Worker;
use crate::board::{Cell, CellSet};
use crate::eval::{Evaluator, RatedMove};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    HashMove,
    Generate,
    Likely,
    /// Reached only while every move so far loses: a loss is claimed against all moves or none.
    Remaining,
}

pub struct Picker {
    stage: Stage,
    hash_move: Cell,
    /// The moves to try first, if not the usual candidates.
    likely: Option<CellSet>,
    /// Whether no move outside `likely` needs trying.
    is_complete: bool,
    /// Where this node's list begins in the worker's.
    start: usize,
    top_rating: i32,
}

#[derive(Clone, Copy)]
pub struct Picked {
    pub cell: Cell,
    /// Rating points below the best-rated move; 0 for the hash move.
    pub gap: i32,
}

impl Picker {
    /// Whether the moves are limited to answers to a threat.
    #[inline(always)]
    pub fn is_forced(&self) -> bool {
        self.is_complete
    }
}

impl<R: RuleFamily, E: Evaluator> Worker<'_, R, E> {
    #[inline(always)]
    pub(super) fn open_picker(&self, hash_move: Cell) -> Picker {
        let is_root = self.board.ply() == 0;
        let likely = if is_root { Some(self.root.likely) } else { self.board.forced_replies() };
        let is_complete = !is_root && likely.is_some();
        Picker {
            stage: Stage::HashMove,
            hash_move,
            likely,
            is_complete,
            start: self.moves.len(),
            top_rating: i32::MIN,
        }
    }

    #[inline(always)]
    pub(super) fn close_picker(&mut self, picker: &Picker) {
        self.moves.truncate(picker.start);
    }

    /// The next legal move. Far-away moves come only if `is_desperate`.
    #[inline(always)]
    pub(super) fn pick(&mut self, picker: &mut Picker, is_desperate: bool) -> Option<Picked> {
        if picker.stage == Stage::HashMove {
            picker.stage = Stage::Generate;
            let cell = picker.hash_move;
            if self.board.is_empty(cell)
                && picker.likely.is_none_or(|set| set.contains(cell))
                && !self.is_foul(cell)
            {
                return Some(Picked { cell, gap: 0 });
            }
            picker.hash_move = Cell::NONE;
        }
        loop {
            match take_best(&mut self.moves, picker.start) {
                Some(best) => {
                    picker.top_rating = picker.top_rating.max(best.rating());
                    if best.cell() != picker.hash_move && !self.is_foul(best.cell()) {
                        return Some(Picked { cell: best.cell(), gap: picker.top_rating - best.rating() });
                    }
                }
                None if picker.stage == Stage::Generate => {
                    picker.stage = Stage::Likely;
                    self.add_moves(&self.likely_cells(picker));
                }
                None if picker.stage == Stage::Likely && is_desperate && !picker.is_complete => {
                    picker.stage = Stage::Remaining;
                    let allowed =
                        if self.board.ply() == 0 { self.root.allowed } else { self.board.empty_cells() };
                    self.add_moves(&allowed.without(self.likely_cells(picker)));
                }
                None => return None,
            }
        }
    }

    #[inline(always)]
    fn likely_cells(&self, picker: &Picker) -> CellSet {
        picker.likely.unwrap_or_else(|| self.board.candidates(self.params.candidate_reach as u32))
    }

    #[inline(always)]
    fn add_moves(&mut self, cells: &CellSet) {
        let (board, history, params) = (&self.board, &*self.history, &self.params);
        let (start, reply) = (self.moves.len(), history.reply(board));
        for cell in cells.iter() {
            let rating = history.rating(board, cell, params) + i32::from(cell == reply) * params.reply_rating;
            self.moves.push(RatedMove::new(cell, rating));
        }
        self.evaluator.rate_moves(&self.board, &mut self.moves[start..]);
    }
}

/// Removes the best move from `start` on. Most nodes take only a few, so sorting would be waste.
#[inline(always)]
fn take_best(moves: &mut Vec<RatedMove>, start: usize) -> Option<RatedMove> {
    let best = moves[start..].iter().copied().max()?;
    let offset = moves[start..].iter().position(|&rated| rated == best)?;
    Some(moves.swap_remove(start + offset))
}
