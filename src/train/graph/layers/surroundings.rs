//! A cell's surroundings: the largest of each channel up to some steps along its lines.

use super::cells::{CELL_BLOCK, CellBlock};
use crate::eval::network::FORCING_REACH;
use crate::train::data::Geometry;
use crate::train::graph::floats::{add, kept, larger, sum, zip};
use crate::train::graph::layer::{Given, Layer, Slopes, Value};
use crate::train::graph::matrix::Matrix;

/// Reads the surroundings in a value that has a row for each cell.
pub struct Surroundings<'a, const REACH: usize> {
    geometry: &'a Geometry,
    activations: &'a [CellBlock],
    /// Blocks in a row.
    pub stride: usize,
}

impl<'a, const REACH: usize> Surroundings<'a, REACH> {
    #[inline(always)]
    pub fn new(given: Given<'a>, cells: Value) -> Self {
        let activations = given.values[cells].blocks();
        Self { geometry: given.sample.geometry, activations, stride: cells.width / CELL_BLOCK }
    }

    #[inline(always)]
    pub fn of(&self, cell: usize, block: usize) -> CellBlock {
        let mut largest = [0.0; CELL_BLOCK];
        for &other in self.geometry.rings[cell][..REACH].as_flattened() {
            largest = larger(largest, self.activations[usize::from(other) * self.stride + block]);
        }
        largest
    }

    /// Adds each channel's slope to the first cell that gave `largest` its value.
    #[inline(always)]
    pub fn pass_back(
        &self,
        (cell, block): (usize, usize),
        largest: CellBlock,
        mut slopes: CellBlock,
        cell_slopes: &mut [CellBlock],
    ) {
        for &other in self.geometry.rings[cell][..REACH].as_flattened() {
            let at = usize::from(other) * self.stride + block;
            let (values, mut passed) = (self.activations[at], slopes);
            for i in 0..CELL_BLOCK {
                passed[i] = kept(slopes[i], values[i] == largest[i]);
            }
            slopes = zip(slopes, passed, |slope, passed| slope - passed);
            cell_slopes[at] = sum(cell_slopes[at], passed);
        }
    }
}

/// A row for each forcing cell: its activations, and then its surroundings.
#[derive(Clone)]
pub struct ForcingCells {
    pub cells: Value,
}

type ForcingSurroundings<'a> = Surroundings<'a, { FORCING_REACH as usize }>;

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
                *largest = surroundings.of(forcing.cell, block);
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
            for (block, &around) in around.as_chunks().0.iter().enumerate() {
                surroundings.pass_back(
                    (forcing.cell, block),
                    largest[block],
                    around,
                    cell_slopes.blocks_mut(),
                );
            }
        }
    }
}
