//! A fully connected layer, applied to each row of its input.

use super::grouping::Grouping;
use crate::train::graph::floats::{Clip, LANES, add_scaled, dot};
use crate::train::graph::layer::{Given, Layer, Slopes, Value};
use crate::train::graph::matrix::Matrix;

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
            for unit in 0..self.units {
                units[unit] = biases[unit] + dot(&weights[unit * width..][..width], inputs);
            }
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
            for (unit, (&value, &slope)) in output.row(row).iter().zip(output_slopes.row(row)).enumerate() {
                let [slope] = self.clip.pass_back([slope], [value]);
                if slope != 0.0 {
                    bias_slopes[unit] += slope;
                    add_scaled(&mut weight_slopes[unit * width..][..width], slope, inputs);
                    add_scaled(input_slopes, slope, &weights[unit * width..][..width]);
                }
            }
        }
    }
}
