//! Weights as sums of factors, and Adam over those factors.

use rayon::prelude::*;

use super::factors::Factors;
use crate::train::graph::Matrix;
use crate::train::graph::floats::{Block, LANES, end_turn, sum, vectorised};

const MOMENTUM: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.995;
/// About the slope from one position, so that a row seen once takes a small step, not a full one.
const SLOPE_FLOOR: f32 = 0.01;
/// Keeps the moments of a sleeping channel from decaying into slow subnormal numbers.
const TRICKLE: f32 = 1e-15;
/// A thread takes about this many numbers at a time.
const RUN_FLOATS: usize = 1 << 15;

pub struct Factored {
    factors: Factors,
    /// What the factors are added to.
    origin: Matrix,
    /// These three have a row for each factor.
    trained: Matrix,
    mean: Matrix,
    variance: Matrix,
}

impl Factored {
    pub fn new(origin: Matrix, factors: Factors) -> Self {
        let trained = Matrix::zeros(factors.tempers.len(), origin.width());
        Self { factors, origin, mean: trained.clone(), variance: trained.clone(), trained }
    }

    /// All that training changes.
    pub fn state_mut(&mut self) -> [&mut Matrix; 3] {
        [&mut self.trained, &mut self.mean, &mut self.variance]
    }

    fn rows_in_run(&self) -> usize {
        RUN_FLOATS.div_ceil(self.origin.width())
    }

    /// Writes the sums to `used`, passing each row to `settle`.
    pub fn compose(&self, used: &mut Matrix, settle: impl Fn(&mut [f32]) + Sync) {
        let (count, width) = (self.rows_in_run(), used.width());
        used.par_runs_mut(count).enumerate().for_each(|(run, rows)| {
            vectorised(
                #[inline(always)]
                || {
                    for (row, index) in rows.chunks_mut(width).zip(run * count..) {
                        let (origin, parts) =
                            (self.origin.row(index).as_chunks().0, self.factors.parts.of(index));
                        for (block, target) in row.as_chunks_mut().0.iter_mut().enumerate() {
                            *target = add_rows(origin[block], &self.trained, parts, block);
                        }
                        settle(row);
                    }
                },
            );
        });
    }

    /// Takes one step with every factor of a used row.
    pub fn update(&mut self, slopes: &Matrix, is_used: &[bool], rate: f32) {
        let (count, stride, factors) = (self.rows_in_run(), slopes.width() / LANES, &self.factors);
        let runs = (
            self.trained.par_runs_mut(count),
            self.mean.par_runs_mut(count),
            self.variance.par_runs_mut(count),
        );
        runs.into_par_iter().enumerate().for_each(|(run, (weights, means, variances))| {
            let mut room = Vec::new();
            let (weights, means, variances) =
                (weights.as_chunks_mut().0, means.as_chunks_mut().0, variances.as_chunks_mut().0);
            vectorised(
                #[inline(always)]
                || {
                    for (start, factor) in (0..weights.len()).step_by(stride).zip(run * count..) {
                        let users = used_among(factors.users.of(factor), is_used, &mut room);
                        if users.is_empty() {
                            continue;
                        }
                        let temper = factors.tempers[factor];
                        for block in 0..stride {
                            let (at, total) = (start + block, add_rows([0.0; LANES], slopes, users, block));
                            let moments = (&mut means[at], &mut variances[at]);
                            adam(&mut weights[at], moments, total, rate * temper.rate, temper.decay);
                            end_turn();
                        }
                    }
                },
            );
        });
    }
}

/// `total` plus one block of each of some rows.
#[inline(always)]
fn add_rows(mut total: Block, matrix: &Matrix, rows: &[u32], block: usize) -> Block {
    let (blocks, stride) = (matrix.blocks(), matrix.width() / LANES);
    for &row in rows {
        total = sum(total, blocks[row as usize * stride + block]);
        end_turn();
    }
    total
}

/// Picks without a branch, since which rows a batch uses cannot be foreseen.
#[inline(always)]
fn used_among<'a>(rows: &[u32], is_used: &[bool], room: &'a mut Vec<u32>) -> &'a [u32] {
    if room.len() < rows.len() {
        room.resize(rows.len(), 0);
    }
    let mut count = 0;
    for &row in rows {
        room[count] = row;
        count += usize::from(is_used[row as usize]);
    }
    &room[..count]
}

#[inline(always)]
fn adam(
    weights: &mut Block,
    (means, variances): (&mut Block, &mut Block),
    slopes: Block,
    rate: f32,
    decay: f32,
) {
    let (mut weight, mut mean, mut variance) = (*weights, *means, *variances);
    for i in 0..LANES {
        let slope = slopes[i] + TRICKLE;
        mean[i] += (1.0 - MOMENTUM) * (slope - mean[i]);
        variance[i] += (1.0 - VARIANCE_MEMORY) * (slope * slope - variance[i]);
        weight[i] -= rate * (mean[i] / (variance[i].sqrt() + SLOPE_FLOOR) + decay * weight[i]);
    }
    (*weights, *means, *variances) = (weight, mean, variance);
}
