//! The layers that add up forcing cells' units, and pass them on.

use super::cells::ACTIVATION_RANGE;
use super::largest::claim;
use crate::train::graph::floats::{Clip, LANES, add, end_turn, larger, sum};
use crate::train::graph::layer::{Given, Layer, Slopes, Value};
use crate::train::graph::matrix::Matrix;

/// What one step adds to the units: a row for each forcing cell, and one for each built line.
#[derive(Clone, Copy)]
pub struct StepParts {
    pub by_cell: Value,
    pub by_line: Value,
}

/// A row for each forcing cell: the clipped sum, over some steps, of its own row and those of its lines.
#[derive(Clone)]
pub struct ForcingUnits {
    pub steps: Vec<StepParts>,
    pub clip: Clip,
}

impl Layer for ForcingUnits {
    fn width(&self) -> usize {
        self.steps[0].by_cell.width
    }

    #[inline(always)]
    fn forward(&self, given: Given, output: &mut Matrix) {
        output.reshape_to_zeros(given.sample.forcing.len(), self.width());
        for step in &self.steps {
            add(output.floats_mut(), given.values[step.by_cell].floats());
            for (row, line) in given.sample.built_lines.iter().enumerate() {
                add(output.row_mut(line.forcing), given.values[step.by_line].row(row));
            }
        }
        for block in output.blocks_mut::<LANES>() {
            *block = self.clip.apply(*block);
            end_turn();
        }
    }

    #[inline(always)]
    fn backward(&self, given: Given, output: &Matrix, output_slopes: &Matrix, slopes: Slopes) {
        for step in &self.steps {
            let targets = slopes.values[step.by_cell].floats_mut();
            add_unclipped(targets, self.clip, output_slopes.floats(), output.floats());
            for (row, line) in given.sample.built_lines.iter().enumerate() {
                let targets = slopes.values[step.by_line].row_mut(row);
                add_unclipped(targets, self.clip, output_slopes.row(line.forcing), output.row(line.forcing));
            }
        }
    }
}

/// Adds the slopes that `values` had before they were clipped to `targets`.
#[inline(always)]
fn add_unclipped(targets: &mut [f32], clip: Clip, slopes: &[f32], values: &[f32]) {
    let (slopes, values) = (slopes.as_chunks().0, values.as_chunks().0);
    for (block, target) in targets.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
        *target = sum(*target, clip.pass_back(slopes[block], values[block]));
        end_turn();
    }
}

/// A row for every cell: the mover's units there and then the enemy's, in the range of activations.
#[derive(Clone)]
pub struct Messages {
    pub units: Value,
}

impl Layer for Messages {
    fn width(&self) -> usize {
        2 * self.units.width
    }

    #[inline(always)]
    fn forward(&self, given: Given, output: &mut Matrix) {
        let (units, width) = (&given.values[self.units], self.units.width);
        output.reshape_to_zeros(given.sample.cells.len() + 1, self.width());
        for (row, forcing) in given.sample.forcing.iter().enumerate() {
            let message =
                output.row_mut(forcing.cell.into())[forcing.owner * width..].as_chunks_mut::<LANES>().0;
            for (message, &units) in message.iter_mut().zip(units.row(row).as_chunks().0) {
                *message = ACTIVATION_RANGE.apply(units);
                end_turn();
            }
        }
    }

    #[inline(always)]
    fn backward(&self, given: Given, _output: &Matrix, output_slopes: &Matrix, slopes: Slopes) {
        for (row, forcing) in given.sample.forcing.iter().enumerate() {
            let message_slopes = &output_slopes.row(forcing.cell.into())[forcing.owner * self.units.width..];
            let units = given.values[self.units].row(row);
            add_unclipped(slopes.values[self.units].row_mut(row), ACTIVATION_RANGE, message_slopes, units);
        }
    }
}

/// A row for the mover and one for the enemy: the largest of each unit among its forcing cells, or zero.
#[derive(Clone)]
pub struct LargestUnits {
    pub units: Value,
}

impl Layer for LargestUnits {
    fn width(&self) -> usize {
        self.units.width
    }

    #[inline(always)]
    fn forward(&self, given: Given, output: &mut Matrix) {
        output.reshape_to_zeros(2, self.width());
        for (row, forcing) in given.sample.forcing.iter().enumerate() {
            let units = given.values[self.units].row(row).as_chunks::<LANES>().0;
            for (largest, &units) in output.row_mut(forcing.owner).as_chunks_mut().0.iter_mut().zip(units) {
                *largest = larger(*largest, units);
                end_turn();
            }
        }
    }

    #[inline(always)]
    fn backward(&self, given: Given, output: &Matrix, output_slopes: &Matrix, slopes: Slopes) {
        let stride = self.width() / LANES;
        let (units, unit_slopes) =
            (given.values[self.units].blocks(), slopes.values[self.units].blocks_mut());
        for (at, &largest) in output.blocks::<LANES>().iter().enumerate() {
            let (owner, block, mut unclaimed) = (at / stride, at % stride, output_slopes.blocks()[at]);
            for (row, forcing) in given.sample.forcing.iter().enumerate() {
                if forcing.owner == owner {
                    let place = row * stride + block;
                    unit_slopes[place] =
                        sum(unit_slopes[place], claim(&mut unclaimed, units[place], largest));
                }
            }
        }
    }
}
