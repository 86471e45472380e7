//! What the rules settle about a position, so that the teacher is asked only about the rest.

use crate::board::{Board, Cell, CellSet, Threat};

/// The most fours to try in one position.
const FOURS_BUDGET: u32 = 60;

pub enum Situation {
    /// This move starts a win by fours.
    Won(Cell),
    Lost,
    Drawn,
    /// Every other move loses at once.
    Forced(Cell),
    Open,
}

impl Situation {
    pub fn of(board: &mut Board) -> Self {
        let mut budget = FOURS_BUDGET;
        if let Some(cell) = win_by_fours(board, &mut budget) {
            return Self::Won(cell);
        }
        let options = options(board);
        let mut cells = options.iter();
        match (cells.next(), cells.next()) {
            (None, _) if board.empty_count() == 0 => Self::Drawn,
            (None, _) => Self::Lost,
            (Some(cell), None) => Self::Forced(cell),
            _ => Self::Open,
        }
    }
}

/// The legal moves that do not lose at once.
pub fn options(board: &Board) -> CellSet {
    let cells = board.forced_replies().unwrap_or_else(|| board.empty_cells());
    cells.iter().filter(|&cell| !board.is_foul(board.to_move(), cell)).collect()
}

fn win_by_fours(board: &mut Board, budget: &mut u32) -> Option<Cell> {
    if let Some(win) = board.quick_win() {
        return Some(win.cell);
    }
    let us = board.to_move();
    let mut fours = *board.fours(us);
    if board.enemy_five().is_some() {
        fours = fours & board.five_blocks();
    }
    for cell in fours.iter() {
        if *budget == 0 || board.threat(us, cell) < Threat::FourPlus || board.is_foul(us, cell) {
            continue;
        }
        *budget -= 1;
        board.play(cell);
        let wins = board.enemy_five().is_some() && every_block_loses(board, budget);
        board.undo();
        if wins {
            return Some(cell);
        }
    }
    None
}

fn every_block_loses(board: &mut Board, budget: &mut u32) -> bool {
    let defender = board.to_move();
    if board.has_at_least(defender, Threat::Five) {
        return false;
    }
    board.five_blocks().iter().all(|block| {
        if board.is_foul(defender, block) {
            return true;
        }
        board.play(block);
        let loses = win_by_fours(board, budget).is_some();
        board.undo();
        loses
    })
}
