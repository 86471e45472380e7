//! A fully connected layer, applied to each row of its input.

use super::grouping::Grouping;
use crate::train::graph::floats::{Block, Clip, LANES, end_turn, product, sum, totals};
use crate::train::graph::layer::{Given, Layer, Slopes, Value};
use crate::train::graph::matrix::Matrix;
use crate::train::graph::stack::Placed;

#[derive(Clone)]
pub struct Dense {
    pub input: Value,
    pub units: usize,
    /// Each group of rows has weights of its own.
    pub grouping: Grouping,
    pub clip: Clip,
}

impl Dense {
    /// A group's weights are those of each unit in turn, and then the biases.
    #[inline(always)]
    fn group_length(&self) -> usize {
        self.units * (self.input.width + 1)
    }

    /// One group's weights and biases, out of the layer's.
    #[inline(always)]
    fn group<'a>(&self, all: &'a [f32], group: usize) -> (&'a [f32], &'a [f32]) {
        all[group * self.group_length()..][..self.group_length()].split_at(self.units * self.input.width)
    }

    #[inline(always)]
    fn group_mut<'a>(&self, all: &'a mut [f32], group: usize) -> (&'a mut [f32], &'a mut [f32]) {
        all[group * self.group_length()..][..self.group_length()].split_at_mut(self.units * self.input.width)
    }
}

impl Placed<Dense> {
    /// One group's weights and biases, out of a whole head's.
    pub fn group_in<'a>(&self, head: &'a mut [f32], group: usize) -> (&'a mut [f32], &'a mut [f32]) {
        self.layer.group_mut(&mut head[self.weights.clone()], group)
    }
}

impl Layer for Dense {
    fn width(&self) -> usize {
        self.units
    }

    fn weight_count(&self) -> usize {
        self.grouping.count() * self.group_length()
    }

    #[inline(always)]
    fn forward(&self, given: Given, output: &mut Matrix) {
        let input = &given.values[self.input];
        output.reshape(input.row_count(), self.units);
        for row in 0..input.row_count() {
            let (weights, biases) = self.group(given.weights, self.grouping.of(given.sample, row));
            let (inputs, biases) = (input.row(row).as_chunks().0, biases.as_chunks().0);
            for (block, units) in output.row_mut(row).as_chunks_mut().0.iter_mut().enumerate() {
                let weights = &weights.as_chunks().0[block * LANES * inputs.len()..];
                *units = self.clip.apply(sum(dots(inputs, weights), biases[block]));
                end_turn();
            }
        }
    }

    #[inline(always)]
    fn backward(&self, given: Given, output: &Matrix, output_slopes: &Matrix, slopes: Slopes) {
        let input = &given.values[self.input];
        for row in 0..input.row_count() {
            let group = self.grouping.of(given.sample, row);
            let (weights, _) = self.group(given.weights, group);
            let (weight_slopes, bias_slopes) = self.group_mut(slopes.weights, group);
            let (weights, weight_slopes) = (weights.as_chunks::<LANES>().0, weight_slopes.as_chunks_mut().0);
            let inputs = input.row(row).as_chunks().0;
            let input_slopes = slopes.values[self.input].row_mut(row).as_chunks_mut().0;
            let (values, unit_slopes) = (output.row(row).as_chunks().0, output_slopes.row(row).as_chunks().0);
            for (block, bias_slopes) in bias_slopes.as_chunks_mut().0.iter_mut().enumerate() {
                let passed: Block = self.clip.pass_back(unit_slopes[block], values[block]);
                *bias_slopes = sum(*bias_slopes, passed);
                let sloping = lanes_other_than_zero(passed);
                for (part, (&input, input_slope)) in inputs.iter().zip(&mut *input_slopes).enumerate() {
                    let (mut gathered, mut left) = (*input_slope, sloping);
                    while left != 0 {
                        let lane = left.trailing_zeros() as usize;
                        left &= left - 1;
                        let (at, slope) =
                            ((block * LANES + lane) * inputs.len() + part, [passed[lane]; LANES]);
                        weight_slopes[at] = sum(weight_slopes[at], product(slope, input));
                        gathered = sum(gathered, product(slope, weights[at]));
                        end_turn();
                    }
                    *input_slope = gathered;
                }
            }
        }
    }
}

/// A bit for each. Most units are clipped, and their weights need not be read on the way back.
#[inline(always)]
fn lanes_other_than_zero(block: Block) -> u16 {
    let mut bits = 0;
    for (lane, &number) in block.iter().enumerate() {
        bits |= u16::from(number != 0.0) << lane;
    }
    bits
}

/// The dot products of `inputs` with the first rows of `weights`, which lie end to end.
#[inline(always)]
fn dots(inputs: &[Block], weights: &[Block]) -> Block {
    let (weights, mut lanes) = (&weights[..LANES * inputs.len()], [[0.0; LANES]; LANES]);
    for (part, &input) in inputs.iter().enumerate() {
        for (row, lanes) in lanes.iter_mut().enumerate() {
            *lanes = sum(*lanes, product(input, weights[row * inputs.len() + part]));
        }
        end_turn();
    }
    totals(lanes)
}
