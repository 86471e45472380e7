//! Weights as sums of factors, and Adam over those factors.

use rayon::prelude::*;

use super::factors::Factors;
use crate::train::graph::Matrix;
use crate::train::graph::floats::{LANES, add, end_turn, vectorised};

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
                        row.copy_from_slice(self.origin.row(index));
                        for &part in self.factors.parts.of(index) {
                            add(row, self.trained.row(part as usize));
                        }
                        settle(row);
                    }
                },
            );
        });
    }

    /// Takes one step with every factor of a used row.
    pub fn update(&mut self, slopes: &Matrix, is_used: &[bool], rate: f32) {
        let (count, width, factors) = (self.rows_in_run(), slopes.width(), &self.factors);
        let runs = (
            self.trained.par_runs_mut(count),
            self.mean.par_runs_mut(count),
            self.variance.par_runs_mut(count),
        );
        runs.into_par_iter().enumerate().for_each(|(run, (weights, means, variances))| {
            let mut total = vec![0.0; width];
            vectorised(
                #[inline(always)]
                || {
                    for (start, factor) in (0..weights.len()).step_by(width).zip(run * count..) {
                        let mut is_touched = false;
                        for &user in factors.users.of(factor) {
                            if is_used[user as usize] {
                                add(&mut total, slopes.row(user as usize));
                                is_touched = true;
                            }
                        }
                        if is_touched {
                            let (row, temper) = (start..start + width, factors.tempers[factor]);
                            let moments = (&mut means[row.clone()], &mut variances[row.clone()]);
                            adam(&mut weights[row], moments, &total, rate * temper.rate, temper.decay);
                            total.fill(0.0);
                        }
                    }
                },
            );
        });
    }
}

#[inline(always)]
fn adam(
    weights: &mut [f32],
    (means, variances): (&mut [f32], &mut [f32]),
    slopes: &[f32],
    rate: f32,
    decay: f32,
) {
    let (weights, slopes) = (weights.as_chunks_mut::<LANES>().0, slopes.as_chunks::<LANES>().0);
    let (means, variances) = (means.as_chunks_mut::<LANES>().0, variances.as_chunks_mut::<LANES>().0);
    for block in 0..weights.len() {
        let (mut weight, mut mean, mut variance) = (weights[block], means[block], variances[block]);
        for i in 0..LANES {
            let slope = slopes[block][i] + TRICKLE;
            mean[i] += (1.0 - MOMENTUM) * (slope - mean[i]);
            variance[i] += (1.0 - VARIANCE_MEMORY) * (slope * slope - variance[i]);
            weight[i] -= rate * (mean[i] / (variance[i].sqrt() + SLOPE_FLOOR) + decay * weight[i]);
        }
        (weights[block], means[block], variances[block]) = (weight, mean, variance);
        end_turn();
    }
}
