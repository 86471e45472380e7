//! The layer for forcing cells: those where a side would make an open three or more.
//!
//! An attack goes on along the lines that such a move builds, and each kind of line wants other
//! company. So each of them is read apart, with the weights for what the move makes there.

use super::accumulator::Accumulator;
use super::inputs::{built_lines, line_kind, threat_kind};
use super::{FORCING_REACH, FORCING_UNITS, ForcingLayer};
use crate::board::{Board, Cell};
use crate::eval::simd::Kernels;
use crate::game::{Side, Size};

/// [`ROW_ONE`](super::ROW_ONE) squared stands for 1.
pub type Units = [i32; FORCING_UNITS];

/// One side's forcing cells in one position.
pub struct ForcingCells {
    pub cells: Vec<(Cell, Units)>,
    pub totals: Units,
}

impl Default for ForcingCells {
    fn default() -> Self {
        Self { cells: Vec::with_capacity(Size::MAX_AREA), totals: [0; FORCING_UNITS] }
    }
}

impl ForcingCells {
    /// `view` must have caught up with `board`.
    #[inline(always)]
    pub fn refresh(
        &mut self,
        kernels: impl Kernels,
        layer: &ForcingLayer,
        view: &Accumulator,
        board: &Board,
        owner: Side,
    ) {
        self.cells.clear();
        let mut totals = [0; FORCING_UNITS];
        for cell in board.forcing(owner).iter() {
            let (potential, around) = (board.potential(cell), view.around::<FORCING_REACH>(kernels, cell));
            let by_threat = &layer.by_threat[threat_kind(potential, owner)];
            let mut units = kernels.byte_dense(&around.with_surroundings(kernels), by_threat);
            for direction in built_lines(potential, owner) {
                let by_line = &layer.by_line[line_kind(potential, owner, direction)];
                let line = std::array::from_ref(&around.lines[direction.index()]);
                units = added(units, kernels.byte_dense(line, by_line));
            }
            for unit in &mut units {
                *unit = (*unit).max(0);
            }
            totals = added(totals, units);
            self.cells.push((cell, units));
        }
        self.totals = totals;
    }
}

#[inline(always)]
fn added(mut a: Units, b: Units) -> Units {
    for i in 0..FORCING_UNITS {
        a[i] = a[i].wrapping_add(b[i]);
    }
    a
}
