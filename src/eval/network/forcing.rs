//! The layers for forcing cells: those where a side would make an open three or more, and those where
//! the mover would prepare two such moves.
//!
//! An attack goes on at the follow-ups on the lines that such a move builds, and each kind of line
//! wants other company. So each line is read apart, with the weights for what the move makes there.
//! The first step reads the cells' activations. The second reads what the first made of the follow-ups
//! that are forcing cells too, and so sees a move further into the attack.

use bytemuck::Zeroable;

use super::accumulator::Accumulator;
use super::inputs::{LINE_KINDS, THREAT_KINDS, forcing_cells, is_built, line_kind, threat_kind};
use super::{ByLine, FORCING_REACH, FORCING_UNITS, Head, ROW_ONE};
use crate::board::{Board, Cell, Direction, FOLLOW_UPS};
use crate::eval::simd::{Activations, Kernels};
use crate::game::Size;

/// [`ROW_ONE`] squared stands for 1.
pub type Units = [i32; FORCING_UNITS];

/// Every cell can be forcing for both sides.
const MAX_CELLS: usize = 2 * Size::MAX_AREA;

#[derive(Clone, Copy)]
pub struct ForcingCell {
    pub cell: Cell,
    /// 0 for the mover and 1 for the enemy.
    pub owner: usize,
    /// Which of a step's `by_threat` serves it.
    group: usize,
    /// Its units before they are clipped at zero.
    sums: Units,
}

impl ForcingCell {
    #[inline(always)]
    pub fn units(&self) -> Units {
        larger(self.sums, [0; FORCING_UNITS])
    }
}

/// Small, because it is written for every line of a forcing cell.
#[derive(Clone, Copy, Zeroable)]
struct BuiltLine {
    /// The cell's place among the forcing cells.
    forcing: u16,
    /// Its place in [`Direction::ALL`].
    direction: u8,
    /// Which of a step's `by_line` serves it.
    group: u8,
    follow_ups: [Cell; FOLLOW_UPS],
}

/// What the head learns of the forcing cells, each for the mover and the enemy.
#[derive(Clone, Copy, Default)]
pub struct Summary {
    pub totals: [Units; 2],
    pub totals_after_first_step: [Units; 2],
    pub largest: [Units; 2],
}

/// Both sides' forcing cells in one position.
pub struct Forcing {
    pub cells: Vec<ForcingCell>,
    pub summary: Summary,
    /// Only the first `line_count` are in use.
    lines: Box<[BuiltLine]>,
    line_count: usize,
    /// By cell, the mover's units after the first step and then the enemy's. All zero between two refreshes.
    messages: Box<[Activations; Cell::COUNT]>,
}

impl Default for Forcing {
    fn default() -> Self {
        Self {
            cells: Vec::with_capacity(MAX_CELLS),
            summary: Summary::default(),
            lines: bytemuck::zeroed_slice_box(Direction::ALL.len() * MAX_CELLS),
            line_count: 0,
            messages: bytemuck::zeroed_box(),
        }
    }
}

impl Forcing {
    /// `view` must have caught up with `board`.
    #[inline(always)]
    pub fn refresh(&mut self, kernels: impl Kernels, head: &Head, view: &Accumulator, board: &Board) {
        self.list_cells_and_lines(board);
        self.summary = Summary::default();
        self.take_first_step(kernels, head, view);
        self.take_second_step(kernels, head);
    }

    #[inline(always)]
    fn list_cells_and_lines(&mut self, board: &Board) {
        self.cells.clear();
        let (lines, mut line_count) = (&mut *self.lines, 0);
        let sides = [board.to_move(), !board.to_move()];
        for (owner, (side, cells)) in sides.into_iter().zip(&forcing_cells(board)).enumerate() {
            for cell in cells.iter() {
                let potential = board.potential(cell);
                // Every line is written, and only a built one is kept: no processor foresees which.
                for direction in Direction::ALL {
                    let line = &mut lines[line_count];
                    (line.forcing, line.direction) = (self.cells.len() as u16, direction.index() as u8);
                    line.group = (owner * LINE_KINDS + line_kind(potential, side, direction)) as u8;
                    line_count += usize::from(is_built(potential, side, direction));
                }
                let group = owner * THREAT_KINDS + threat_kind(potential, side);
                self.cells.push(ForcingCell { cell, owner, group, sums: [0; FORCING_UNITS] });
            }
        }
        for line in &mut lines[..line_count] {
            let ForcingCell { cell, owner, .. } = self.cells[usize::from(line.forcing)];
            let direction = Direction::ALL[usize::from(line.direction) % 4];
            line.follow_ups = board.follow_ups(sides[owner % 2], cell, direction);
        }
        self.line_count = line_count;
    }

    #[inline(always)]
    fn take_first_step(&mut self, kernels: impl Kernels, head: &Head, view: &Accumulator) {
        let (step, lines) = (&head.first_step, &self.lines[..self.line_count]);
        read_lines(kernels, &step.by_line, view.activations(), lines, &mut self.cells);
        for forcing in &mut self.cells {
            let inputs = view.with_surroundings::<FORCING_REACH>(kernels, forcing.cell);
            forcing.sums = added(forcing.sums, kernels.byte_dense(&inputs, &step.by_threat[forcing.group]));
            let (units, total) = (forcing.units(), &mut self.summary.totals_after_first_step[forcing.owner]);
            *total = added(*total, units);
            self.messages[forcing.cell.index()].0.as_chunks_mut().0[forcing.owner] = message(units);
        }
    }

    #[inline(always)]
    fn take_second_step(&mut self, kernels: impl Kernels, head: &Head) {
        let (step, lines) = (&head.second_step, &self.lines[..self.line_count]);
        read_lines(kernels, &step.by_line, &self.messages, lines, &mut self.cells);
        let Summary { totals, largest, .. } = &mut self.summary;
        for forcing in &mut self.cells {
            let inputs = std::array::from_ref(&self.messages[forcing.cell.index()]);
            forcing.sums = added(forcing.sums, kernels.byte_dense(inputs, &step.by_threat[forcing.group]));
            totals[forcing.owner] = added(totals[forcing.owner], forcing.units());
            largest[forcing.owner] = larger(largest[forcing.owner], forcing.sums);
        }
        for forcing in &self.cells {
            self.messages[forcing.cell.index()] = Activations::default();
        }
    }
}

/// Adds to each cell's sums what its lines make of the largest of each channel at their follow-ups.
#[inline(always)]
fn read_lines(
    kernels: impl Kernels,
    by_line: &ByLine,
    by_cell: &[Activations; Cell::COUNT],
    lines: &[BuiltLine],
    cells: &mut [ForcingCell],
) {
    for line in lines {
        let mut largest = Activations::default();
        for cell in line.follow_ups {
            largest = kernels.max(largest, by_cell[cell.index()]);
        }
        let sums = &mut cells[usize::from(line.forcing)].sums;
        *sums = added(*sums, kernels.byte_dense(&[largest], &by_line[usize::from(line.group)]));
    }
}

/// Units on the scale of activations, and in their range.
#[inline(always)]
fn message(units: Units) -> [u8; FORCING_UNITS] {
    let mut bytes = [0; FORCING_UNITS];
    for i in 0..FORCING_UNITS {
        bytes[i] = (units[i].wrapping_add(ROW_ONE / 2) >> ROW_ONE.ilog2()).clamp(0, i8::MAX.into()) as u8;
    }
    bytes
}

#[inline(always)]
fn added(mut a: Units, b: Units) -> Units {
    for i in 0..FORCING_UNITS {
        a[i] = a[i].wrapping_add(b[i]);
    }
    a
}

#[inline(always)]
fn larger(mut a: Units, b: Units) -> Units {
    for i in 0..FORCING_UNITS {
        a[i] = a[i].max(b[i]);
    }
    a
}
