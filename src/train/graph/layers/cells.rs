//! Each cell's activations: the clipped sum of its six rows of the table.

use crate::eval::network::ROW_ONE;
use crate::eval::simd::prefetch;
use crate::train::data::Sample;
use crate::train::graph::floats::{Clip, LANES, sum};
use crate::train::graph::layer::{Given, Layer, Slopes};
use crate::train::graph::matrix::Matrix;

/// Channels that are handled together, as in the engine's kernels.
pub const CELL_BLOCK: usize = 32;
pub type CellBlock = [f32; CELL_BLOCK];

/// What one signed byte holds.
pub const STORED_RANGE: Clip =
    Clip { floor: i8::MIN as f32 / ROW_ONE as f32, ceiling: i8::MAX as f32 / ROW_ONE as f32 };
pub const ACTIVATION_RANGE: Clip = Clip { floor: 0.0, ..STORED_RANGE };

#[derive(Clone)]
pub struct Cells {
    pub channels: usize,
}

/// Adds as the kernels do. Partial sums seldom saturate, so the way back ignores that they can.
#[inline(always)]
fn saturated(a: CellBlock, b: CellBlock) -> CellBlock {
    STORED_RANGE.apply(sum(a, b))
}

/// Asks for one block of a later cell's rows. The table is far larger than the cache.
#[inline(always)]
fn fetch_ahead(sample: &Sample, index: usize, table: &[CellBlock], (block, stride): (usize, usize)) {
    const CELLS_AHEAD: usize = 16;
    let Some(cell) = sample.cells.get(index + CELLS_AHEAD) else { return };
    for row in sample.rows(cell) {
        let start = table.as_ptr().wrapping_add(row * stride + block).cast::<f32>();
        prefetch(start);
        prefetch(start.wrapping_add(LANES));
    }
}

impl Layer for Cells {
    fn width(&self) -> usize {
        self.channels
    }

    #[inline(always)]
    fn forward(&self, Given { sample, table, .. }: Given, output: &mut Matrix) {
        output.reshape(sample.cells.len() + 1, self.channels);
        output.row_mut(sample.cells.len()).fill(0.0);
        let (stride, table, output) = (self.channels / CELL_BLOCK, table.blocks(), output.blocks_mut());
        for block in 0..stride {
            for (index, cell) in sample.cells.iter().enumerate() {
                fetch_ahead(sample, index, table, (block, stride));
                let rows = sample.rows(cell);
                let row = |which: usize| table[rows[which] * stride + block];
                let lines = saturated(saturated(row(0), row(1)), saturated(row(2), row(3)));
                output[index * stride + block] =
                    ACTIVATION_RANGE.apply(sum(lines, saturated(row(4), row(5))));
            }
        }
    }

    #[inline(always)]
    fn backward(&self, Given { sample, .. }: Given, output: &Matrix, output_slopes: &Matrix, slopes: Slopes) {
        let (stride, table) = (self.channels / CELL_BLOCK, slopes.table.blocks_mut::<CELL_BLOCK>());
        let (output, output_slopes) = (output.blocks(), output_slopes.blocks());
        for block in 0..stride {
            for (index, cell) in sample.cells.iter().enumerate() {
                fetch_ahead(sample, index, table, (block, stride));
                let at = index * stride + block;
                let passed = ACTIVATION_RANGE.pass_back(output_slopes[at], output[at]);
                for row in sample.rows(cell) {
                    let target = &mut table[row * stride + block];
                    *target = sum(*target, passed);
                    slopes.is_row_used[row] = true;
                }
            }
        }
    }
}
