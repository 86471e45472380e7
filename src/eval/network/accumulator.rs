//! One side's view of the board: every cell's activations, and their sums by region.
//!
//! It follows the board lazily. Moves are applied, and taken back, only when it is asked to catch up.

use super::inputs::{CellInputs, LINE_ROW_COUNT, codes, line_row, region};
use super::{Network, REGION_COUNT};
use crate::board::{Board, Cell, Combo, Direction, unrolled};
use crate::eval::features::Context;
use crate::eval::simd::{Activations, CHANNELS, Kernels, Row, Sums};
use crate::game::{Rule, Side, Size};

const NO_REGION: u8 = u8::MAX;
/// The most cells that a move recomputes: ten on each line, and its own.
const CELLS_PER_MOVE: usize = 41;

/// A cell as it was before a change.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
struct Saved {
    activations: Activations,
    inputs: CellInputs,
    cell: Cell,
}

/// The state after one catching-up.
#[derive(Clone, Copy)]
struct Version {
    sums: [Sums; REGION_COUNT],
    ply: usize,
    /// How much of the log belongs to earlier versions.
    log_start: usize,
}

pub struct Accumulator<'a> {
    lines: &'a [Row; LINE_ROW_COUNT],
    combos: &'a [[Row; Combo::CODE_COUNT]; 2],
    viewer: Side,
    regions: [u8; Cell::COUNT],
    inputs: Box<[CellInputs; Cell::COUNT]>,
    activations: Box<[Activations; Cell::COUNT]>,
    /// The set-up, then one for each catching-up on the current line.
    versions: Vec<Version>,
    /// Lengthened ahead of each move, so that saving a cell is a plain store.
    log: Vec<Saved>,
    logged: usize,
    /// Versions beyond this ply describe moves that were taken back.
    valid_ply: usize,
}

impl<'a> Accumulator<'a> {
    /// `board` must be freshly set up.
    #[inline(always)]
    pub fn new(kernels: impl Kernels, network: &'a Network, board: &Board, viewer: Side) -> Self {
        let mut this = Self {
            lines: &network.lines,
            combos: &network.combos[Context::new(board.rule(), viewer).index()],
            viewer,
            regions: [NO_REGION; Cell::COUNT],
            inputs: Box::new([CellInputs::default(); Cell::COUNT]),
            activations: Box::new([Activations([0; CHANNELS]); Cell::COUNT]),
            versions: Vec::with_capacity(Size::MAX_AREA + 1),
            log: Vec::with_capacity(Size::MAX_AREA * CELLS_PER_MOVE),
            logged: 0,
            valid_ply: 0,
        };
        let mut sums = [Sums([0; CHANNELS]); REGION_COUNT];
        for point in board.size().points() {
            let cell = Cell::from(point);
            this.regions[cell.index()] = region(board.size(), point);
            this.inputs[cell.index()] = CellInputs::new(board, cell, viewer);
            this.activate(kernels, cell, &mut sums);
        }
        this.versions.push(Version { sums, ply: 0, log_start: 0 });
        this
    }

    #[inline(always)]
    pub fn note_undo(&mut self, board: &Board) {
        self.valid_ply = self.valid_ply.min(board.ply());
    }

    /// Valid after [`Self::catch_up`].
    #[inline(always)]
    pub fn sums(&self) -> &[Sums; REGION_COUNT] {
        &self.latest().sums
    }

    /// Valid after [`Self::catch_up`].
    #[inline(always)]
    pub fn activations(&self, cell: Cell) -> &Activations {
        &self.activations[cell.index()]
    }

    #[inline(always)]
    fn latest(&self) -> &Version {
        self.versions.last().expect("the set-up is never dropped")
    }

    #[inline(always)]
    pub fn catch_up(&mut self, kernels: impl Kernels, board: &Board) {
        while self.latest().ply > self.valid_ply {
            self.drop_version();
        }
        self.valid_ply = board.ply();
        let ply = self.latest().ply;
        if ply == board.ply() {
            return;
        }
        // Rows are fetched in a tight loop of their own, so that their cache misses overlap.
        let log_start = self.logged;
        for later in ply + 1..=board.ply() {
            self.update_inputs(board, board.move_at(later));
        }
        let mut sums = self.latest().sums;
        for index in log_start..self.logged {
            self.activate(kernels, self.log[index].cell, &mut sums);
        }
        self.versions.push(Version { sums, ply: board.ply(), log_start });
    }

    #[inline(always)]
    fn drop_version(&mut self) {
        let log_start = self.latest().log_start;
        for saved in self.log[log_start..self.logged].iter().rev() {
            self.activations[saved.cell.index()] = saved.activations;
            self.inputs[saved.cell.index()] = saved.inputs;
        }
        self.logged = log_start;
        self.versions.pop();
    }

    /// Refreshes the inputs that one move touched. It reads today's board, so a cell that a later
    /// move touches too is finished along with that move.
    #[inline(always)]
    fn update_inputs(&mut self, board: &Board, centre: Cell) {
        if self.log.len() < self.logged + CELLS_PER_MOVE {
            self.log.resize(self.logged + CELLS_PER_MOVE, Saved::default());
        }
        let viewer = self.viewer;
        self.set_inputs(centre, CellInputs::new(board, centre, viewer));
        for direction in Direction::ALL {
            let line = board.window(centre, direction);
            unrolled!(for steps in [-4, -3, -2, -1, 1, 2, 3, 4] {
                let cell = centre.along(direction, steps);
                if self.regions[cell.index()] != NO_REGION {
                    let inputs = self.inputs[cell.index()]
                        .with_line(direction, line_row(line.slide(steps), direction, viewer));
                    self.set_inputs(cell, inputs.with_codes(codes(board, cell, viewer)));
                }
            });
        }
        if board.rule() != Rule::Freestyle {
            for direction in Direction::ALL {
                // A stone five steps away is out of the line rows' sight, but can change a code.
                for cell in [centre.along(direction, -5), centre.along(direction, 5)] {
                    let (old, codes) = (self.inputs[cell.index()], codes(board, cell, viewer));
                    if codes != old.codes() {
                        self.set_inputs(cell, old.with_codes(codes));
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn set_inputs(&mut self, cell: Cell, inputs: CellInputs) {
        let saved = &mut self.log[self.logged];
        (saved.activations, saved.cell) = (self.activations[cell.index()], cell);
        saved.inputs = std::mem::replace(&mut self.inputs[cell.index()], inputs);
        self.logged += 1;
    }

    #[inline(always)]
    fn activate(&mut self, kernels: impl Kernels, cell: Cell, sums: &mut [Sums; REGION_COUNT]) {
        let (inputs, lines, combos) = (self.inputs[cell.index()], self.lines, self.combos);
        let ([a, b, c, d], [own, enemy]) = (inputs.lines(), inputs.codes());
        let rows = [&lines[a], &lines[b], &lines[c], &lines[d], &combos[0][own], &combos[1][enemy]];
        kernels.activate(
            rows,
            &mut self.activations[cell.index()],
            &mut sums[usize::from(self.regions[cell.index()])],
        );
    }
}
