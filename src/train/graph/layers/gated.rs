//! Units that are multiplied by others.

use crate::train::graph::floats::{Clip, LANES, end_turn, product, sum};
use crate::train::graph::layer::{Given, Layer, Slopes, Value};
use crate::train::graph::matrix::Matrix;

/// The clipped product of two values of one shape, number by number.
#[derive(Clone)]
pub struct Gated {
    pub units: Value,
    pub gate: Value,
    pub clip: Clip,
}

impl Layer for Gated {
    fn width(&self) -> usize {
        self.units.width
    }

    #[inline(always)]
    fn forward(&self, Given { values, .. }: Given, output: &mut Matrix) {
        output.reshape(values[self.units].row_count(), self.width());
        let (units, gate) = (values[self.units].blocks(), values[self.gate].blocks());
        for (at, block) in output.blocks_mut::<LANES>().iter_mut().enumerate() {
            *block = self.clip.apply(product(units[at], gate[at]));
            end_turn();
        }
    }

    #[inline(always)]
    fn backward(&self, Given { values, .. }: Given, output: &Matrix, output_slopes: &Matrix, slopes: Slopes) {
        for at in 0..output.blocks::<LANES>().len() {
            let passed = self.clip.pass_back::<LANES>(output_slopes.blocks()[at], output.blocks()[at]);
            for (factor, other) in [(self.units, self.gate), (self.gate, self.units)] {
                let target = &mut slopes.values[factor].blocks_mut()[at];
                *target = sum(*target, product(passed, values[other].blocks()[at]));
            }
            end_turn();
        }
    }
}
