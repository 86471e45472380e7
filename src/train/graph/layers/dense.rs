//! A fully connected layer, applied to each row of its input.

use super::grouping::Grouping;
use crate::train::graph::floats::{Clip, LANES, add, add_scaled, dots, nonzero_lanes, sum};
use crate::train::graph::layer::{Given, Layer, Slopes, Value};
use crate::train::graph::matrix::Matrix;

const UNITS_AT_ONCE: usize = 4;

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
    pub fn group<'a>(&self, all: &'a [f32], group: usize) -> (&'a [f32], &'a [f32]) {
        all[group * self.group_length()..][..self.group_length()].split_at(self.units * self.input.width)
    }

    #[inline(always)]
    pub fn group_mut<'a>(&self, all: &'a mut [f32], group: usize) -> (&'a mut [f32], &'a mut [f32]) {
        all[group * self.group_length()..][..self.group_length()].split_at_mut(self.units * self.input.width)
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
        let (input, width) = (&given.values[self.input], self.input.width);
        output.reshape(input.row_count(), self.units);
        for row in 0..input.row_count() {
            let (weights, biases) = self.group(given.weights, self.grouping.of(given.sample, row));
            let (inputs, units) = (input.row(row), output.row_mut(row));
            for (index, units) in units.as_chunks_mut::<UNITS_AT_ONCE>().0.iter_mut().enumerate() {
                *units = dots(inputs, &weights[index * UNITS_AT_ONCE * width..]);
            }
            add(units, biases);
        }
        for block in output.blocks_mut::<LANES>() {
            *block = self.clip.apply(*block);
        }
    }

    #[inline(always)]
    fn backward(&self, given: Given, output: &Matrix, output_slopes: &Matrix, slopes: Slopes) {
        let (input, width) = (&given.values[self.input], self.input.width);
        for row in 0..input.row_count() {
            let group = self.grouping.of(given.sample, row);
            let (weights, _) = self.group(given.weights, group);
            let (weight_slopes, bias_slopes) = self.group_mut(slopes.weights, group);
            let (inputs, input_slopes) = (input.row(row), slopes.values[self.input].row_mut(row));
            let (values, unit_slopes) = (output.row(row).as_chunks().0, output_slopes.row(row).as_chunks().0);
            for (block, bias_slopes) in bias_slopes.as_chunks_mut().0.iter_mut().enumerate() {
                let passed = self.clip.pass_back(unit_slopes[block], values[block]);
                *bias_slopes = sum(*bias_slopes, passed);
                for lane in nonzero_lanes(passed) {
                    let start = (block * LANES + lane) * width;
                    add_scaled(&mut weight_slopes[start..][..width], passed[lane], inputs);
                    add_scaled(input_slopes, passed[lane], &weights[start..][..width]);
                }
            }
        }
    }
}
