//! The layers that rate moves. Only a cell that is an option gets a logit that means anything.

use super::cells::CELL_BLOCK;
use super::largest::Largest;
use crate::eval::features::NEARNESS_COUNT;
use crate::eval::network::POLICY_REACH;
use crate::game::Size;
use crate::train::graph::floats::{LANES, add, add_scaled, dot, product, sum, total};
use crate::train::graph::layer::{Given, Layer, Slopes, Value};
use crate::train::graph::matrix::Matrix;

/// Room for the largest board.
pub const POLICY_WIDTH: usize = Size::MAX_AREA.next_multiple_of(LANES);

/// A cell's activations times one vector, plus its surroundings times another.
#[derive(Clone)]
pub struct CellPolicy {
    pub cells: Value,
    pub own_vector: Value,
    pub around_vector: Value,
}

impl Layer for CellPolicy {
    fn width(&self) -> usize {
        POLICY_WIDTH
    }

    #[inline(always)]
    fn forward(&self, given: Given, output: &mut Matrix) {
        output.reshape_to_zeros(1, POLICY_WIDTH);
        let (largest, logits) = (Largest::new(given, self.cells), output.floats_mut());
        let activations = given.values[self.cells].blocks::<CELL_BLOCK>();
        for block in 0..largest.stride {
            let own_vector = given.values[self.own_vector].blocks()[block];
            let around_vector = given.values[self.around_vector].blocks()[block];
            for (index, cell) in given.sample.cells.iter().enumerate() {
                if cell.is_option {
                    let own = product(activations[index * largest.stride + block], own_vector);
                    let others = given.sample.geometry.surroundings(index, POLICY_REACH as usize);
                    let around = product(largest.among(others, block), around_vector);
                    let [low, high]: [[f32; LANES]; 2] = bytemuck::cast(sum(own, around));
                    logits[index] += total(sum(low, high));
                }
            }
        }
    }

    #[inline(always)]
    fn backward(&self, given: Given, _output: &Matrix, output_slopes: &Matrix, slopes: Slopes) {
        let largest = Largest::new(given, self.cells);
        let activations = given.values[self.cells].blocks::<CELL_BLOCK>();
        for block in 0..largest.stride {
            let own_vector = given.values[self.own_vector].blocks()[block];
            let around_vector = given.values[self.around_vector].blocks()[block];
            let (mut own_slopes, mut around_slopes) = ([0.0; CELL_BLOCK], [0.0; CELL_BLOCK]);
            let cell_slopes = slopes.values[self.cells].blocks_mut();
            for (index, &slope) in output_slopes.floats()[..given.sample.cells.len()].iter().enumerate() {
                if slope == 0.0 {
                    continue;
                }
                let (at, slope) = (index * largest.stride + block, [slope; CELL_BLOCK]);
                own_slopes = sum(own_slopes, product(slope, activations[at]));
                cell_slopes[at] = sum(cell_slopes[at], product(slope, own_vector));
                let others = given.sample.geometry.surroundings(index, POLICY_REACH as usize);
                let around = largest.among(others, block);
                around_slopes = sum(around_slopes, product(slope, around));
                largest.pass_back((others, block), around, product(slope, around_vector), cell_slopes);
            }
            add(&mut slopes.values[self.own_vector].blocks_mut::<CELL_BLOCK>()[block], &own_slopes);
            add(&mut slopes.values[self.around_vector].blocks_mut::<CELL_BLOCK>()[block], &around_slopes);
        }
    }
}

/// Adds a forcing cell's units times its owner's half of a vector.
#[derive(Clone)]
pub struct ForcingPolicy {
    pub logits: Value,
    pub units: Value,
    pub vector: Value,
}

impl Layer for ForcingPolicy {
    fn width(&self) -> usize {
        POLICY_WIDTH
    }

    #[inline(always)]
    fn forward(&self, Given { sample, values, .. }: Given, output: &mut Matrix) {
        output.reshape(1, POLICY_WIDTH);
        let (logits, width) = (output.floats_mut(), self.units.width);
        logits.copy_from_slice(values[self.logits].floats());
        for (row, forcing) in sample.forcing.iter().enumerate() {
            let vector = &values[self.vector].floats()[forcing.owner * width..][..width];
            logits[usize::from(forcing.cell)] += dot(values[self.units].row(row), vector);
        }
    }

    #[inline(always)]
    fn backward(
        &self,
        Given { sample, values, .. }: Given,
        _output: &Matrix,
        output_slopes: &Matrix,
        slopes: Slopes,
    ) {
        add(slopes.values[self.logits].floats_mut(), output_slopes.floats());
        for (row, forcing) in sample.forcing.iter().enumerate() {
            let slope = output_slopes.floats()[usize::from(forcing.cell)];
            let half = forcing.owner * self.units.width..(forcing.owner + 1) * self.units.width;
            add_scaled(
                slopes.values[self.units].row_mut(row),
                slope,
                &values[self.vector].floats()[half.clone()],
            );
            add_scaled(
                &mut slopes.values[self.vector].floats_mut()[half],
                slope,
                values[self.units].row(row),
            );
        }
    }
}

/// Adds a term for a move's offset from the last move, and one for that from the move before.
#[derive(Clone)]
pub struct NearnessPolicy {
    pub logits: Value,
}

impl Layer for NearnessPolicy {
    fn width(&self) -> usize {
        POLICY_WIDTH
    }

    fn weight_count(&self) -> usize {
        2 * NEARNESS_COUNT
    }

    #[inline(always)]
    fn forward(&self, given: Given, output: &mut Matrix) {
        output.reshape(1, POLICY_WIDTH);
        output.floats_mut().copy_from_slice(given.values[self.logits].floats());
        for (logit, cell) in output.floats_mut().iter_mut().zip(&given.sample.cells) {
            let [last, earlier] = cell.nearness;
            *logit += given.weights[usize::from(last)] + given.weights[NEARNESS_COUNT + usize::from(earlier)];
        }
    }

    #[inline(always)]
    fn backward(&self, given: Given, _output: &Matrix, output_slopes: &Matrix, slopes: Slopes) {
        add(slopes.values[self.logits].floats_mut(), output_slopes.floats());
        for (&slope, cell) in output_slopes.floats().iter().zip(&given.sample.cells) {
            if slope != 0.0 {
                let [last, earlier] = cell.nearness;
                slopes.weights[usize::from(last)] += slope;
                slopes.weights[NEARNESS_COUNT + usize::from(earlier)] += slope;
            }
        }
    }
}
