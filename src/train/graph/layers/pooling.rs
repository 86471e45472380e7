//! Layers without weights that gather many rows into few.

use super::grouping::Grouping;
use crate::train::graph::floats::{Clip, LANES, add, end_turn, product, sum};
use crate::train::graph::layer::{Given, Layer, Slopes, Value};
use crate::train::graph::matrix::Matrix;

/// A row for each group: the scaled sum of its rows.
#[derive(Clone)]
pub struct Pool {
    pub input: Value,
    pub grouping: Grouping,
    pub scale: f32,
    pub clip: Clip,
}

impl Layer for Pool {
    fn width(&self) -> usize {
        self.input.width
    }

    #[inline(always)]
    fn forward(&self, given: Given, output: &mut Matrix) {
        let (input, stride) = (&given.values[self.input], self.input.width / LANES);
        output.reshape_to_zeros(self.grouping.count(), self.input.width);
        let (inputs, sums) = (input.blocks::<LANES>(), output.blocks_mut());
        self.grouping.for_each_run(
            given.sample,
            input.row_count(),
            #[inline(always)]
            |group, rows| {
                for block in 0..stride {
                    let mut total = sums[group * stride + block];
                    for row in rows.clone() {
                        total = sum(total, inputs[row * stride + block]);
                        end_turn();
                    }
                    sums[group * stride + block] = total;
                }
            },
        );
        for block in sums {
            *block = self.clip.apply(product(*block, [self.scale; LANES]));
        }
    }

    #[inline(always)]
    fn backward(&self, given: Given, output: &Matrix, output_slopes: &Matrix, slopes: Slopes) {
        let (row_count, stride) = (given.values[self.input].row_count(), self.input.width / LANES);
        let (sums, sum_slopes) = (output.blocks::<LANES>(), output_slopes.blocks());
        let input_slopes = slopes.values[self.input].blocks_mut();
        self.grouping.for_each_run(
            given.sample,
            row_count,
            #[inline(always)]
            |group, rows| {
                for block in 0..stride {
                    let at = group * stride + block;
                    let passed = product(self.clip.pass_back(sum_slopes[at], sums[at]), [self.scale; LANES]);
                    for row in rows.clone() {
                        let target = &mut input_slopes[row * stride + block];
                        *target = sum(*target, passed);
                        end_turn();
                    }
                }
            },
        );
    }
}

/// One row that holds all the rows of some pools, end to end.
#[derive(Clone)]
pub struct Join {
    /// Each with its number of rows.
    pub inputs: Vec<(Value, usize)>,
}

impl Layer for Join {
    fn width(&self) -> usize {
        self.inputs.iter().map(|(input, row_count)| input.width * row_count).sum()
    }

    #[inline(always)]
    fn forward(&self, given: Given, output: &mut Matrix) {
        output.reshape(1, self.width());
        let mut start = 0;
        for &(input, _) in &self.inputs {
            let floats = given.values[input].floats();
            output.floats_mut()[start..][..floats.len()].copy_from_slice(floats);
            start += floats.len();
        }
    }

    #[inline(always)]
    fn backward(&self, _given: Given, _output: &Matrix, output_slopes: &Matrix, slopes: Slopes) {
        let mut start = 0;
        for &(input, _) in &self.inputs {
            let target = slopes.values[input].floats_mut();
            add(target, &output_slopes.floats()[start..][..target.len()]);
            start += target.len();
        }
    }
}
