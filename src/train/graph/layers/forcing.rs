//! The layers that read forcing cells, and the lines that they build.

use super::surroundings::Surroundings;
use crate::eval::network::FORCING_REACH;
use crate::train::graph::floats::{Clip, LANES, add, end_turn};
use crate::train::graph::layer::{Given, Layer, Slopes, Value};
use crate::train::graph::matrix::Matrix;

type ForcingSurroundings<'a> = Surroundings<'a, { FORCING_REACH as usize }>;

/// A row for each forcing cell: its activations, and then its surroundings.
#[derive(Clone)]
pub struct ForcingCells {
    pub cells: Value,
}

impl Layer for ForcingCells {
    fn width(&self) -> usize {
        2 * self.cells.width
    }

    #[inline(always)]
    fn forward(&self, given: Given, output: &mut Matrix) {
        let surroundings = ForcingSurroundings::new(given, self.cells);
        output.reshape(given.sample.forcing.len(), self.width());
        for (row, forcing) in given.sample.forcing.iter().enumerate() {
            let (own, around) = output.row_mut(row).split_at_mut(self.cells.width);
            own.copy_from_slice(given.values[self.cells].row(forcing.cell));
            for (block, largest) in around.as_chunks_mut().0.iter_mut().enumerate() {
                *largest = surroundings.largest(surroundings.all_lines(forcing.cell), block);
            }
        }
    }

    #[inline(always)]
    fn backward(&self, given: Given, output: &Matrix, output_slopes: &Matrix, slopes: Slopes) {
        let surroundings = ForcingSurroundings::new(given, self.cells);
        let cell_slopes = &mut slopes.values[self.cells];
        for (row, forcing) in given.sample.forcing.iter().enumerate() {
            let (own, around) = output_slopes.row(row).split_at(self.cells.width);
            add(cell_slopes.row_mut(forcing.cell), own);
            let largest = output.row(row)[self.cells.width..].as_chunks().0;
            let others = surroundings.all_lines(forcing.cell);
            for (block, &around) in around.as_chunks().0.iter().enumerate() {
                surroundings.pass_back((others, block), largest[block], around, cell_slopes.blocks_mut());
            }
        }
    }
}

/// A row for each line that a forcing cell builds: the cell's surroundings along that line alone.
#[derive(Clone)]
pub struct BuiltLines {
    pub cells: Value,
}

impl Layer for BuiltLines {
    fn width(&self) -> usize {
        self.cells.width
    }

    #[inline(always)]
    fn forward(&self, given: Given, output: &mut Matrix) {
        let surroundings = ForcingSurroundings::new(given, self.cells);
        output.reshape(given.sample.built_lines.len(), self.width());
        for (row, line) in given.sample.built_lines.iter().enumerate() {
            let others = surroundings.one_line(given.sample.forcing[line.forcing].cell, line.direction);
            for (block, largest) in output.row_mut(row).as_chunks_mut().0.iter_mut().enumerate() {
                *largest = surroundings.largest(others.as_flattened(), block);
            }
        }
    }

    #[inline(always)]
    fn backward(&self, given: Given, output: &Matrix, output_slopes: &Matrix, slopes: Slopes) {
        let surroundings = ForcingSurroundings::new(given, self.cells);
        let cell_slopes = slopes.values[self.cells].blocks_mut();
        for (row, line) in given.sample.built_lines.iter().enumerate() {
            let others = surroundings.one_line(given.sample.forcing[line.forcing].cell, line.direction);
            let largest = output.row(row).as_chunks().0;
            for (block, &along) in output_slopes.row(row).as_chunks().0.iter().enumerate() {
                surroundings.pass_back((others.as_flattened(), block), largest[block], along, cell_slopes);
            }
        }
    }
}

/// A row for each forcing cell: the clipped sum of its own row and those of the lines that it builds.
#[derive(Clone)]
pub struct ForcingUnits {
    pub by_cell: Value,
    pub by_line: Value,
    pub clip: Clip,
}

impl Layer for ForcingUnits {
    fn width(&self) -> usize {
        self.by_cell.width
    }

    #[inline(always)]
    fn forward(&self, given: Given, output: &mut Matrix) {
        output.reshape(given.sample.forcing.len(), self.width());
        output.floats_mut().copy_from_slice(given.values[self.by_cell].floats());
        for (row, line) in given.sample.built_lines.iter().enumerate() {
            add(output.row_mut(line.forcing), given.values[self.by_line].row(row));
        }
        for block in output.blocks_mut::<LANES>() {
            *block = self.clip.apply(*block);
            end_turn();
        }
    }

    #[inline(always)]
    fn backward(&self, given: Given, output: &Matrix, output_slopes: &Matrix, slopes: Slopes) {
        for forcing in 0..output.row_count() {
            self.pass_back(output, output_slopes, forcing, slopes.values[self.by_cell].row_mut(forcing));
        }
        for (row, line) in given.sample.built_lines.iter().enumerate() {
            self.pass_back(output, output_slopes, line.forcing, slopes.values[self.by_line].row_mut(row));
        }
    }
}

impl ForcingUnits {
    /// Adds the slopes that one row had before it was clipped to `targets`.
    #[inline(always)]
    fn pass_back(&self, output: &Matrix, output_slopes: &Matrix, row: usize, targets: &mut [f32]) {
        let (units, unit_slopes) = (output.row(row).as_chunks().0, output_slopes.row(row).as_chunks().0);
        for (block, target) in targets.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
            add(target, &self.clip.pass_back::<LANES>(unit_slopes[block], units[block]));
        }
    }
}
