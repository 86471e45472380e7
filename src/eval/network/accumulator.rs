//! One side's view of the board: every cell's activations, and their sums by region.
//!
//! It follows the board lazily. Moves are applied, and taken back, only when it is asked to catch up.
//! Walls are computed like any cell, into a region and a cell that nothing reads: that costs less than
//! branching. Their own activations stay zero.

use std::hint::select_unpredictable;

use super::inputs::{CellInputs, LINE_ROW_COUNT, RADIUS, codes, line_row, region};
use super::{Network, REGION_COUNT};
use crate::board::{Board, Cell, Combo, Direction, unrolled};
use crate::eval::features::Context;
use crate::eval::simd::{Activations, CHANNELS, Kernels, Row, Sums, prefetch};
use crate::game::{Rule, Side, Size};

/// Steps to the cells whose line rows a stone changes.
const STEPS: [i32; 2 * RADIUS] = [-4, -3, -2, -1, 1, 2, 3, 4];
/// A stone this far away is out of the line rows' sight, but can change a code.
const FAR_STEPS: [i32; 2] = [-5, 5];

type RegionSums = [Sums; REGION_COUNT + 1];

/// What one move overwrote.
#[derive(Clone, Copy, Default)]
struct Frame {
    near: [[Activations; STEPS.len()]; 4],
    far: [[Activations; FAR_STEPS.len()]; 4],
    centre: Activations,
    near_lines: [[u16; STEPS.len()]; 4],
    centre_lines: [u16; 4],
    cell: Cell,
}

/// The state after one catching-up.
#[derive(Clone, Copy)]
struct Version {
    sums: RegionSums,
    ply: usize,
}

/// Every cell's state.
struct Cells {
    activations: [Activations; Cell::COUNT],
    lines: [[u16; 4]; Cell::COUNT],
    regions: [u8; Cell::COUNT],
}

/// The weights that one side's view uses.
#[derive(Clone, Copy)]
struct Rows<'a> {
    lines: &'a [Row; LINE_ROW_COUNT],
    combos: &'a [[Row; Combo::CODE_COUNT]; 2],
    viewer: Side,
}

pub struct Accumulator<'a> {
    rows: Rows<'a>,
    cells: Box<Cells>,
    /// The set-up, then one for each catching-up on the current line.
    versions: Vec<Version>,
    /// By ply. Never shortened, so that saving a cell is a plain store.
    frames: Vec<Frame>,
    /// Versions beyond this ply describe moves that were taken back.
    valid_ply: usize,
}

impl<'a> Accumulator<'a> {
    /// `board` must be freshly set up.
    #[inline(always)]
    pub fn new(kernels: impl Kernels, network: &'a Network, board: &Board, viewer: Side) -> Self {
        let combos = &network.combos[Context::new(board.rule(), viewer).index()];
        let rows = Rows { lines: &network.lines, combos, viewer };
        let mut cells = Box::new(Cells {
            activations: [Activations::default(); Cell::COUNT],
            lines: [[0; 4]; Cell::COUNT],
            regions: [REGION_COUNT as u8; Cell::COUNT],
        });
        let mut sums = [Sums([0; CHANNELS]); REGION_COUNT + 1];
        for point in board.size().points() {
            let cell = Cell::from(point);
            cells.regions[cell.index()] = region(board.size(), point);
            cells.lines[cell.index()] = CellInputs::new(board, cell, viewer).lines;
            cells.activate(kernels, rows, board, cell, &mut sums);
        }
        let mut versions = Vec::with_capacity(Size::MAX_AREA + 1);
        versions.push(Version { sums, ply: 0 });
        Self { rows, cells, versions, frames: Vec::with_capacity(Size::MAX_AREA), valid_ply: 0 }
    }

    #[inline(always)]
    pub fn note_undo(&mut self, board: &Board) {
        self.valid_ply = self.valid_ply.min(board.ply());
    }

    /// Valid after [`Self::catch_up`].
    #[inline(always)]
    pub fn sums(&self) -> &[Sums] {
        &self.latest().sums[..REGION_COUNT]
    }

    /// By cell. Valid after [`Self::catch_up`].
    #[inline(always)]
    pub fn activations(&self) -> &[Activations; Cell::COUNT] {
        &self.cells.activations
    }

    /// A cell's activations, and its surroundings: the largest of each channel within `REACH` steps
    /// along its lines. Valid after [`Self::catch_up`].
    #[inline(always)]
    pub fn with_surroundings<const REACH: i32>(&self, kernels: impl Kernels, cell: Cell) -> [Activations; 2] {
        // One check of the bounds, and constant offsets from there.
        let first = cell.along(Direction::Diagonal, -REACH).index();
        let (activations, centre) = (&self.cells.activations[first..], Direction::Diagonal.step() * REACH);
        let square = &activations[..=2 * centre as usize];
        let mut largest = Activations::default();
        for direction in Direction::ALL {
            for steps in 1..REACH + 1 {
                let offset = direction.step() * steps;
                let pair =
                    kernels.max(square[(centre - offset) as usize], square[(centre + offset) as usize]);
                largest = kernels.max(largest, pair);
            }
        }
        [square[centre as usize], largest]
    }

    #[inline(always)]
    fn latest(&self) -> &Version {
        self.versions.last().expect("the set-up is never dropped")
    }

    #[inline(always)]
    pub fn catch_up(&mut self, kernels: impl Kernels, board: &Board) {
        let sees_far = board.rule() != Rule::Freestyle;
        let applied = self.latest().ply;
        while self.latest().ply > self.valid_ply {
            self.versions.pop();
        }
        let kept = self.latest().ply;
        for frame in self.frames[kept..applied].iter().rev() {
            self.cells.restore(frame, sees_far);
        }
        self.valid_ply = board.ply();
        if kept == board.ply() {
            return;
        } else if self.frames.len() < board.ply() {
            self.frames.resize(board.ply(), Frame::default());
        }
        self.versions.extend_from_within(self.versions.len() - 1..);
        let version = self.versions.last_mut().expect("one was just added");
        version.ply = board.ply();
        for (frame, ply) in self.frames[kept..board.ply()].iter_mut().zip(kept + 1..) {
            frame.cell = board.move_at(ply);
            self.cells.apply(kernels, self.rows, board, frame, &mut version.sums, sees_far);
        }
    }
}

impl Cells {
    /// Refreshes the cells that one move touched. It reads today's board, so a cell that a later
    /// move touches too is finished along with that move.
    #[inline(always)]
    fn apply(
        &mut self,
        kernels: impl Kernels,
        rows: Rows,
        board: &Board,
        frame: &mut Frame,
        sums: &mut RegionSums,
        sees_far: bool,
    ) {
        let centre = frame.cell;
        frame.centre_lines = self.lines[centre.index()];
        for direction in Direction::ALL {
            let (line, d) = (board.window(centre, direction), direction.index());
            self.lines[centre.index()][d] = line_row(line, direction, rows.viewer);
            unrolled!(for i in [0, 1, 2, 3, 4, 5, 6, 7] {
                let row = line_row(line.slide(STEPS[i]), direction, rows.viewer);
                prefetch(rows.lines.as_ptr().wrapping_add(row.into()));
                let slot = &mut self.lines[centre.along(direction, STEPS[i]).index()][d];
                frame.near_lines[d][i] = std::mem::replace(slot, row);
            });
        }
        frame.centre = self.activate(kernels, rows, board, centre, sums);
        for (direction, saved) in Direction::ALL.into_iter().zip(&mut frame.near) {
            for (steps, saved) in STEPS.into_iter().zip(saved) {
                *saved = self.activate(kernels, rows, board, centre.along(direction, steps), sums);
            }
        }
        if sees_far {
            for (direction, saved) in Direction::ALL.into_iter().zip(&mut frame.far) {
                for (steps, saved) in FAR_STEPS.into_iter().zip(saved) {
                    *saved = self.activate(kernels, rows, board, centre.along(direction, steps), sums);
                }
            }
        }
    }

    #[inline(always)]
    fn restore(&mut self, frame: &Frame, sees_far: bool) {
        let centre = frame.cell;
        self.activations[centre.index()] = frame.centre;
        self.lines[centre.index()] = frame.centre_lines;
        for direction in Direction::ALL {
            let d = direction.index();
            unrolled!(for i in [0, 1, 2, 3, 4, 5, 6, 7] {
                let index = centre.along(direction, STEPS[i]).index();
                self.activations[index] = frame.near[d][i];
                self.lines[index][d] = frame.near_lines[d][i];
            });
            if sees_far {
                unrolled!(for i in [0, 1] {
                    self.activations[centre.along(direction, FAR_STEPS[i]).index()] = frame.far[d][i];
                });
            }
        }
    }

    /// Returns the activations that it replaces.
    #[inline(always)]
    fn activate(
        &mut self,
        kernels: impl Kernels,
        Rows { lines, combos, viewer }: Rows,
        board: &Board,
        cell: Cell,
        sums: &mut RegionSums,
    ) -> Activations {
        let line = |direction: usize| &lines[usize::from(self.lines[cell.index()][direction])];
        let [own, enemy] = codes(board, cell, viewer);
        let rows = [line(0), line(1), line(2), line(3), &combos[0][own], &combos[1][enemy]];
        let (old, region) = (self.activations[cell.index()], usize::from(self.regions[cell.index()]));
        let target = select_unpredictable(region == REGION_COUNT, Cell::NONE, cell);
        kernels.activate(rows, &mut self.activations[target.index()], &mut sums[region]);
        old
    }
}
