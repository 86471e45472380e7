//! The layers of the tables, which read two numbers from the row of each combination code.

use super::policy::POLICY_WIDTH;
use crate::train::graph::floats::LANES;
use crate::train::graph::layer::{Given, Layer, Slopes};
use crate::train::graph::matrix::Matrix;

pub const VALUE_LANE: usize = 0;
pub const POLICY_LANE: usize = 1;
/// A value is a sum over hundreds of cells, so its weights move in smaller steps.
pub const VALUE_STEP: f32 = 0.1;

/// The first number of its row is a bias, its first weight, plus the worth of every cell's codes.
#[derive(Clone)]
pub struct CodeValue;

/// Stones have code 0 too, and the engine's running sum does not count them.
#[inline(always)]
fn for_each_counted_row(Given { sample, .. }: Given, mut visit: impl FnMut(usize)) {
    for cell in &sample.cells {
        for (row, code) in sample.combo_rows(cell).into_iter().zip(cell.inputs.codes) {
            if code != 0 {
                visit(row);
            }
        }
    }
}

impl Layer for CodeValue {
    fn width(&self) -> usize {
        LANES
    }

    fn weight_count(&self) -> usize {
        LANES
    }

    #[inline(always)]
    fn forward(&self, given: Given, output: &mut Matrix) {
        let mut worth = 0.0;
        for_each_counted_row(given, |row| worth += given.table.row(row)[VALUE_LANE]);
        output.reshape_to_zeros(1, LANES);
        output.floats_mut()[0] = given.weights[0] + VALUE_STEP * worth;
    }

    #[inline(always)]
    fn backward(&self, given: Given, _output: &Matrix, output_slopes: &Matrix, slopes: Slopes) {
        let slope = output_slopes.floats()[0];
        slopes.weights[0] += slope;
        for_each_counted_row(given, |row| {
            slopes.table.row_mut(row)[VALUE_LANE] += VALUE_STEP * slope;
            slopes.is_row_used[row] = true;
        });
    }
}

/// A move's logit is the sum for the two codes of its cell.
#[derive(Clone)]
pub struct CodePolicy;

impl Layer for CodePolicy {
    fn width(&self) -> usize {
        POLICY_WIDTH
    }

    #[inline(always)]
    fn forward(&self, Given { sample, table, .. }: Given, output: &mut Matrix) {
        output.reshape_to_zeros(1, POLICY_WIDTH);
        for (logit, cell) in output.floats_mut().iter_mut().zip(&sample.cells) {
            let [own, enemy] = sample.combo_rows(cell);
            *logit = table.row(own)[POLICY_LANE] + table.row(enemy)[POLICY_LANE];
        }
    }

    #[inline(always)]
    fn backward(
        &self,
        Given { sample, .. }: Given,
        _output: &Matrix,
        output_slopes: &Matrix,
        slopes: Slopes,
    ) {
        for (&slope, cell) in output_slopes.floats().iter().zip(&sample.cells) {
            for row in sample.combo_rows(cell) {
                slopes.table.row_mut(row)[POLICY_LANE] += slope;
                slopes.is_row_used[row] = true;
            }
        }
    }
}
