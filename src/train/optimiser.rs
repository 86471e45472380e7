//! Adam over the factors, touching only the rows that a batch uses.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::conditioning::Conditioning;
use super::factors::{FIRST_HEAD_ROW, Factors, USED_ROW_COUNT};
use super::floats::{FloatRow, add};
use super::loss::Loss;
use super::model::{Model, head_mut};
use super::samples::Sample;
use crate::eval::Weights;
use crate::eval::features::Context;
use crate::eval::network::CHANNELS;
use crate::eval::simd::{Kernels, Simd, Task};

const MOMENTUM: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.995;
/// About the slope from one position, so that a row seen once takes a small step, not a full one.
const SLOPE_FLOOR: f32 = 0.01;

/// One trained row and its optimiser state.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Trained {
    weights: FloatRow,
    mean: FloatRow,
    variance: FloatRow,
}

/// Row numbers, each listed once.
struct Marks {
    is_marked: Vec<bool>,
}

impl Marks {
    fn new(count: usize) -> Self {
        Self { is_marked: vec![false; count] }
    }

    /// The marked rows in order; none is marked afterwards.
    fn take(&mut self) -> Vec<usize> {
        let rows = (0..self.is_marked.len()).filter(|&row| self.is_marked[row]).collect();
        self.is_marked.fill(false);
        rows
    }
}

pub struct Optimiser<M> {
    model: M,
    factors: Factors,
    conditioning: Conditioning,
    /// What the factors are added to, with its heads centred.
    origin: Vec<FloatRow>,
    pub trained: Vec<Trained>,
    trained_gradient: Vec<FloatRow>,
    trained_marks: Marks,
    used: Vec<FloatRow>,
    used_gradient: Vec<FloatRow>,
    used_marks: Marks,
}

const HEAD_RANGE: Range<usize> = FIRST_HEAD_ROW..USED_ROW_COUNT;

impl<M: Model> Optimiser<M> {
    /// `samples` stand for the positions to come.
    pub fn new(mut origin: Vec<FloatRow>, samples: &[Sample], seed: u64) -> Self {
        let mut model = M::default();
        let conditioning = model.condition(samples, &mut origin, seed);
        (0..Context::COUNT).for_each(|context| conditioning.centre(head_mut(&mut origin, context)));
        let factors = Factors::build();
        let count = factors.tempers.len();
        Self {
            model,
            conditioning,
            factors,
            used: origin.clone(),
            origin,
            trained: vec![Trained::zeroed(); count],
            trained_gradient: vec![FloatRow::ZERO; count],
            trained_marks: Marks::new(count),
            used_gradient: vec![FloatRow::ZERO; USED_ROW_COUNT],
            used_marks: Marks::new(USED_ROW_COUNT),
        }
    }

    /// Adds a batch to `loss`, and takes one step if given a learning rate.
    pub fn run_batch(&mut self, batch: &[Sample], rate: Option<f32>, loss: &mut Loss) {
        Simd::default().dispatch(Step { optimiser: self, batch, rate, loss });
    }

    pub fn export(&mut self) -> Weights {
        (0..USED_ROW_COUNT).for_each(|row| self.compose(row));
        self.uncentre_heads();
        M::export(&self.used)
    }

    #[inline(always)]
    fn uncentre_heads(&mut self) {
        for context in 0..Context::COUNT {
            self.conditioning.uncentre(head_mut(&mut self.used, context));
        }
    }

    #[inline(always)]
    fn compose(&mut self, row: usize) {
        let mut sum = self.origin[row];
        for &part in &self.factors.parts[row] {
            add(&mut sum.0, &self.trained[part as usize].weights.0);
        }
        M::settle(row, &mut sum);
        self.used[row] = sum;
    }

    #[inline(always)]
    fn step(&mut self, batch: &[Sample], rate: Option<f32>, loss: &mut Loss) {
        self.used_marks.is_marked[HEAD_RANGE].fill(true);
        for sample in batch {
            for cell in &sample.cells {
                for row in cell.rows(sample.context) {
                    self.used_marks.is_marked[row] = true;
                }
            }
        }
        let rows = self.used_marks.take();
        for &row in &rows {
            self.compose(row);
            self.used_gradient[row] = FloatRow::ZERO;
        }
        self.uncentre_heads();
        for sample in batch {
            self.model.learn(sample, &self.used, &mut self.used_gradient, loss);
        }
        let Some(rate) = rate else { return };
        for context in 0..Context::COUNT {
            self.conditioning.centre_slopes(head_mut(&mut self.used_gradient, context));
        }
        for &row in &rows {
            for &part in &self.factors.parts[row] {
                add(&mut self.trained_gradient[part as usize].0, &self.used_gradient[row].0);
                self.trained_marks.is_marked[part as usize] = true;
            }
        }
        for row in self.trained_marks.take() {
            let (temper, slopes) = (
                self.factors.tempers[row],
                std::mem::replace(&mut self.trained_gradient[row], FloatRow::ZERO),
            );
            self.trained[row].update(&slopes, rate * temper.rate, temper.decay);
        }
    }
}

impl Trained {
    #[inline(always)]
    fn update(&mut self, slopes: &FloatRow, rate: f32, decay: f32) {
        // Keeps the moments of a sleeping channel from decaying into slow subnormal numbers.
        const TRICKLE: f32 = 1e-15;
        let Self { mut weights, mut mean, mut variance } = *self;
        for i in 0..CHANNELS {
            let slope = slopes.0[i] + TRICKLE;
            mean.0[i] += (1.0 - MOMENTUM) * (slope - mean.0[i]);
            variance.0[i] += (1.0 - VARIANCE_MEMORY) * (slope * slope - variance.0[i]);
            weights.0[i] -= rate * (mean.0[i] / (variance.0[i].sqrt() + SLOPE_FLOOR) + decay * weights.0[i]);
        }
        *self = Self { weights, mean, variance };
    }
}

struct Step<'a, M> {
    optimiser: &'a mut Optimiser<M>,
    batch: &'a [Sample],
    rate: Option<f32>,
    loss: &'a mut Loss,
}

impl<M: Model> Task for Step<'_, M> {
    type Output = ();

    fn run(self, kernels: impl Kernels) {
        kernels.run(
            #[inline(always)]
            || self.optimiser.step(self.batch, self.rate, self.loss),
        );
    }
}
