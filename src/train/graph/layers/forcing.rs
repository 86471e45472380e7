//! The layers that read forcing cells, and the lines that they build.

use super::surroundings::Surroundings;
use crate::eval::network::FORCING_REACH;
use crate::train::graph::floats::add;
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

/// A row for each line that a forcing cell builds: the largest of each channel at its follow-ups.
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
            for (block, largest) in output.row_mut(row).as_chunks_mut().0.iter_mut().enumerate() {
                *largest = surroundings.largest(&line.follow_ups, block);
            }
        }
    }

    #[inline(always)]
    fn backward(&self, given: Given, output: &Matrix, output_slopes: &Matrix, slopes: Slopes) {
        let surroundings = ForcingSurroundings::new(given, self.cells);
        let cell_slopes = slopes.values[self.cells].blocks_mut();
        for (row, line) in given.sample.built_lines.iter().enumerate() {
            let largest = output.row(row).as_chunks().0;
            for (block, &along) in output_slopes.row(row).as_chunks().0.iter().enumerate() {
                surroundings.pass_back((&line.follow_ups, block), largest[block], along, cell_slopes);
            }
        }
    }
}

/// A row for each forcing cell: its row of a value that has one for every cell.
#[derive(Clone)]
pub struct AtForcingCells {
    pub cells: Value,
}

impl Layer for AtForcingCells {
    fn width(&self) -> usize {
        self.cells.width
    }

    #[inline(always)]
    fn forward(&self, given: Given, output: &mut Matrix) {
        output.reshape(given.sample.forcing.len(), self.width());
        for (row, forcing) in given.sample.forcing.iter().enumerate() {
            output.row_mut(row).copy_from_slice(given.values[self.cells].row(forcing.cell));
        }
    }

    #[inline(always)]
    fn backward(&self, given: Given, _output: &Matrix, output_slopes: &Matrix, slopes: Slopes) {
        for (row, forcing) in given.sample.forcing.iter().enumerate() {
            add(slopes.values[self.cells].row_mut(forcing.cell), output_slopes.row(row));
        }
    }
}
