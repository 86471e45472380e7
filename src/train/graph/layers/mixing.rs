//! Mixes each channel along a cell's four lines.

use super::cells::{ACTIVATION_RANGE, CELL_BLOCK, CellBlock};
use crate::train::graph::floats::{product, sum};
use crate::train::graph::layer::{Given, Layer, Slopes, Value};
use crate::train::graph::matrix::Matrix;

/// Adds to a cell its neighbours up to `reach` steps away. A channel has one weight for each distance
/// on the straight lines and one on the diagonals, which keeps the board's symmetries.
#[derive(Clone)]
pub struct LineMixing {
    pub cells: Value,
    pub reach: usize,
}

impl LineMixing {
    /// A cell's neighbours in fours that share a weight.
    #[inline(always)]
    fn fours<'a>(&self, given: Given<'a>, cell: usize) -> &'a [[u16; 4]] {
        given.sample.geometry.rings[cell][..self.reach].as_flattened().as_chunks().0
    }
}

#[inline(always)]
fn sum_of_four(cells: &[CellBlock], stride: usize, block: usize, four: [u16; 4]) -> CellBlock {
    let cell = |which: usize| cells[usize::from(four[which]) * stride + block];
    sum(sum(cell(0), cell(1)), sum(cell(2), cell(3)))
}

impl Layer for LineMixing {
    fn width(&self) -> usize {
        self.cells.width
    }

    fn weight_count(&self) -> usize {
        2 * self.reach * self.cells.width
    }

    #[inline(always)]
    fn forward(&self, given: Given, output: &mut Matrix) {
        let (cell_count, stride) = (given.sample.cells.len(), self.cells.width / CELL_BLOCK);
        let (inputs, weights) = (given.values[self.cells].blocks(), given.weights.as_chunks().0);
        output.reshape(cell_count + 1, self.cells.width);
        output.row_mut(cell_count).fill(0.0);
        let outputs = output.blocks_mut();
        for block in 0..stride {
            for cell in 0..cell_count {
                let mut mixed = inputs[cell * stride + block];
                for (kind, &four) in self.fours(given, cell).iter().enumerate() {
                    let neighbours = sum_of_four(inputs, stride, block, four);
                    mixed = sum(mixed, product(weights[kind * stride + block], neighbours));
                }
                outputs[cell * stride + block] = ACTIVATION_RANGE.apply(mixed);
            }
        }
    }

    #[inline(always)]
    fn backward(&self, given: Given, output: &Matrix, output_slopes: &Matrix, slopes: Slopes) {
        let (cell_count, stride) = (given.sample.cells.len(), self.cells.width / CELL_BLOCK);
        let (inputs, weights) = (given.values[self.cells].blocks(), given.weights.as_chunks().0);
        let (input_slopes, weight_slopes) =
            (slopes.values[self.cells].blocks_mut(), slopes.weights.as_chunks_mut().0);
        for block in 0..stride {
            for cell in 0..cell_count {
                let at = cell * stride + block;
                let passed = ACTIVATION_RANGE.pass_back(output_slopes.blocks()[at], output.blocks()[at]);
                input_slopes[at] = sum(input_slopes[at], passed);
                for (kind, &four) in self.fours(given, cell).iter().enumerate() {
                    let (weight, neighbours) =
                        (kind * stride + block, sum_of_four(inputs, stride, block, four));
                    weight_slopes[weight] = sum(weight_slopes[weight], product(passed, neighbours));
                    let share = product(passed, weights[weight]);
                    for other in four {
                        let target = &mut input_slopes[usize::from(other) * stride + block];
                        *target = sum(*target, share);
                    }
                }
            }
        }
    }
}
