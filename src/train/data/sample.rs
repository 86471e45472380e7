//! One position as a model sees it, and what the model should say about it.

use super::geometry::Geometry;
use crate::board::{Board, Cell, Combo, Direction, FOLLOW_UPS};
use crate::eval::features::{Context, Nearness};
use crate::eval::network::inputs::{
    CellInputs, LINE_ROW_COUNT, forcing_cells, is_built, line_kind, situation, threat_kind,
};
use crate::game::Point;

/// A model's table has the line rows, and then the rows for combination codes.
pub const FIRST_COMBO_ROW: usize = LINE_ROW_COUNT;
pub const ROW_COUNT: usize = FIRST_COMBO_ROW + Context::COUNT * 2 * Combo::CODE_COUNT;

/// `owner` is 0 for the mover's code and 1 for the enemy's.
#[inline(always)]
pub fn combo_row(context: usize, owner: usize, code: usize) -> usize {
    FIRST_COMBO_ROW + (context * 2 + owner) * Combo::CODE_COUNT + code
}

#[derive(Clone, Copy)]
pub struct SampleCell {
    pub inputs: CellInputs,
    /// Whether the policy chooses among this cell and others.
    pub is_option: bool,
    pub nearness: [u8; 2],
}

/// See [`forcing_cells`].
#[derive(Clone, Copy)]
pub struct ForcingCell {
    pub cell: u16,
    /// 0 for the mover and 1 for the enemy.
    pub owner: usize,
    /// See [`threat_kind`].
    pub kind: usize,
}

/// A line of a forcing cell that [`is_built`].
#[derive(Clone, Copy)]
pub struct BuiltLine {
    /// The cell's place among the forcing cells.
    pub forcing: usize,
    /// See [`Board::follow_ups`].
    pub follow_ups: [u16; FOLLOW_UPS],
    /// See [`line_kind`].
    pub kind: usize,
}

pub struct Target {
    /// The expected result, from 0 to 1.
    pub value: f32,
    /// The score of this position's own search.
    pub searched_logit: f32,
    /// Moves and their weights, the best first. Empty where there is nothing to choose.
    pub moves: Vec<(Point, f32)>,
}

/// A position as the side to move sees it.
pub struct Sample {
    /// See [`Context::index`].
    pub context: usize,
    /// See [`situation`].
    pub situation: usize,
    pub geometry: &'static Geometry,
    pub cells: Vec<SampleCell>,
    pub forcing: Vec<ForcingCell>,
    pub built_lines: Vec<BuiltLine>,
    /// Its moves are options, and their weights add up to 1.
    pub target: Target,
}

impl Sample {
    pub fn new(board: &Board, mut target: Target) -> Self {
        let (side, nearness, geometry) = (board.to_move(), Nearness::new(board), Geometry::of(board.size()));
        let options = board.forced_replies().unwrap_or_else(|| board.empty_cells());
        let mut cells = Vec::with_capacity(board.size().area());
        for cell in board.cells().iter() {
            cells.push(SampleCell {
                inputs: CellInputs::new(board, cell, side),
                is_option: options.contains(cell) && !board.is_foul(side, cell),
                nearness: nearness.of(cell).map(|index| index as u8),
            });
        }
        let (forcing, built_lines) = list_cells_and_lines(board, geometry);
        target.moves.retain(|&(point, _)| options.len() > 1 && cells[geometry.cell(point)].is_option);
        let total: f32 = target.moves.iter().map(|(_, weight)| weight).sum();
        for (_, weight) in &mut target.moves {
            *weight /= total;
        }
        Self {
            context: Context::new(board.rule(), side).index(),
            situation: situation(board),
            geometry,
            cells,
            forcing,
            built_lines,
            target,
        }
    }

    /// A cell's rows for what the mover and the enemy would make there.
    #[inline(always)]
    pub fn combo_rows(&self, cell: &SampleCell) -> [usize; 2] {
        let [own, enemy] = cell.inputs.codes;
        [combo_row(self.context, 0, own.into()), combo_row(self.context, 1, enemy.into())]
    }

    /// All six rows of a cell.
    #[inline(always)]
    pub fn rows(&self, cell: &SampleCell) -> [usize; 6] {
        let ([a, b, c, d], [own, enemy]) = (cell.inputs.lines, self.combo_rows(cell));
        [a.into(), b.into(), c.into(), d.into(), own, enemy]
    }
}

fn list_cells_and_lines(board: &Board, geometry: &Geometry) -> (Vec<ForcingCell>, Vec<BuiltLine>) {
    let (sides, by_owner) = ([board.to_move(), !board.to_move()], forcing_cells(board));
    let count = by_owner[0].len() + by_owner[1].len();
    let (mut cells, mut lines) =
        (Vec::with_capacity(count), Vec::with_capacity(Direction::ALL.len() * count));
    let number = |cell: Cell| geometry.cell(cell.point()) as u16;
    for (owner, side) in sides.into_iter().enumerate() {
        for cell in by_owner[owner].iter() {
            let potential = board.potential(cell);
            for direction in Direction::ALL {
                if is_built(potential, side, direction) {
                    lines.push(BuiltLine {
                        forcing: cells.len(),
                        follow_ups: board.follow_ups(side, cell, direction).map(number),
                        kind: line_kind(potential, side, direction),
                    });
                }
            }
            cells.push(ForcingCell { cell: number(cell), owner, kind: threat_kind(potential, side) });
        }
    }
    (cells, lines)
}
