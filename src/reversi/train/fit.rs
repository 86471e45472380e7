//! Fits the weights to samples by least squares, with the method of conjugate gradients.
//!
//! Most entries of the large tables are seen rarely. Three penalties lend them what is known
//! elsewhere: a weight should be small, near its value at the next knots, and near the opposite of
//! its twin with the colours swapped.

use rayon::prelude::*;

use super::shard::Sample;
use crate::reversi::eval::patterns::{Indexer, SHARING, Table, colour_twins, new_table};
use crate::reversi::eval::{KNOTS, SETS, Score, Weights, blend};
use crate::reversi::kernels::{Kernels, Simd, Task};

/// Each is worth as much as that many samples.
struct Penalties {
    size: f32,
    roughness: f32,
    colour: f32,
}

fn penalties(set: usize) -> Penalties {
    if set < KNOTS {
        Penalties { size: 6.0, roughness: 70.0, colour: 25.0 }
    } else {
        Penalties { size: 300.0, roughness: 1000.0, colour: 0.0 }
    }
}

/// Samples by their number of empty squares.
pub struct Samples(Vec<Vec<Sample>>);

impl Default for Samples {
    fn default() -> Self {
        Self(vec![Vec::new(); 65])
    }
}

impl Samples {
    pub fn extend(&mut self, samples: Vec<Sample>) {
        for sample in samples {
            self.0[sample.board.empty_count() as usize].push(sample);
        }
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }

    /// The root of the mean squared error of `weights`, in discs.
    pub fn error(&self, weights: &Weights) -> f64 {
        let squared_error = |sample: &Sample| {
            let estimate =
                Score::from_eighths(weights.evaluate(sample.board, sample.mobility.map(u32::from)));
            f64::from(estimate.discs() - sample.target).powi(2)
        };
        (self.0.iter().flatten().map(squared_error).sum::<f64>() / self.count().max(1) as f64).sqrt()
    }
}

/// The state of a fit. Vectors hold one set of weights after another, in discs.
pub struct Fit<'a> {
    problem: Problem<'a>,
    weights: Vec<f32>,
    /// The downhill slope of the loss.
    residual: Vec<f32>,
    /// Scales each weight's slope by how often it is seen.
    preconditioner: Vec<f32>,
    direction: Vec<f32>,
    /// The residual's squared length under that scaling.
    progress_left: f64,
}

impl<'a> Fit<'a> {
    pub fn new(samples: &'a Samples, start: Option<&Weights>) -> Self {
        let problem = Problem { samples, indexer: Indexer::default(), twins: colour_twins() };
        let weights = match start {
            Some(start) => {
                start.values().iter().map(|&value| Score::from_eighths(value.into()).discs()).collect()
            }
            None => vec![0.0; SETS * SHARING.weights],
        };
        let mut residual = problem.slope(&weights, Pass::Error);
        residual.iter_mut().for_each(|slope| *slope = -*slope);
        let preconditioner = problem.curvatures().iter().map(|curvature| curvature.recip()).collect();
        let direction = vec![0.0; weights.len()];
        let mut fit =
            Self { problem, weights, residual, preconditioner, direction, progress_left: f64::INFINITY };
        fit.turn();
        fit
    }

    /// One pass over the samples.
    pub fn step(&mut self) {
        let change = self.problem.slope(&self.direction, Pass::Estimate);
        let curvature: f64 = self.direction.iter().zip(&change).map(|(&a, &b)| f64::from(a * b)).sum();
        if curvature <= 0.0 {
            return;
        }
        let length = (self.progress_left / curvature) as f32;
        add_scaled(&mut self.weights, &self.direction, length);
        add_scaled(&mut self.residual, &change, -length);
        self.turn();
    }

    /// Picks the next direction, conjugate to those before it.
    fn turn(&mut self) {
        let scaled = || self.residual.iter().zip(&self.preconditioner).map(|(slope, scale)| slope * scale);
        let progress_left: f64 = scaled().zip(&self.residual).map(|(a, &b)| f64::from(a * b)).sum();
        let momentum = (progress_left / self.progress_left) as f32;
        for (direction, downhill) in self.direction.iter_mut().zip(scaled()) {
            *direction = downhill + momentum * *direction;
        }
        self.progress_left = progress_left;
    }

    pub fn weights(&self) -> Weights {
        let quantise = |discs: &f32| (discs * Score::EIGHTHS_PER_DISC as f32).round() as i8;
        Weights::new(self.weights.iter().map(quantise).collect())
    }
}

fn add_scaled(sums: &mut [f32], values: &[f32], factor: f32) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += factor * value;
    }
}

/// What each sample adds to its entries.
#[derive(Clone, Copy, PartialEq)]
enum Pass {
    Count,
    Estimate,
    Error,
}

struct Problem<'a> {
    samples: &'a Samples,
    indexer: Indexer,
    twins: Vec<u32>,
}

impl Problem<'_> {
    /// Half the gradient of the loss at `weights`; with [`Pass::Estimate`], as if all targets were 0.
    fn slope(&self, weights: &[f32], pass: Pass) -> Vec<f32> {
        let mut slope = self.sum_over_samples(weights, pass);
        let sets: Vec<&[f32]> = weights.chunks(SHARING.weights).collect();
        for (set, slope) in slope.chunks_mut(SHARING.weights).enumerate() {
            let penalties = penalties(set);
            add_scaled(slope, sets[set], penalties.size + penalties.colour);
            for (slope, &twin) in slope.iter_mut().zip(&self.twins) {
                *slope += penalties.colour * sets[set][twin as usize];
            }
            for neighbour in neighbours(set) {
                add_scaled(slope, sets[set], penalties.roughness);
                add_scaled(slope, sets[neighbour], -penalties.roughness);
            }
        }
        slope
    }

    /// How fast each weight's slope grows with the weight itself.
    fn curvatures(&self) -> Vec<f32> {
        let mut curvatures = self.sum_over_samples(&vec![0.0; SETS * SHARING.weights], Pass::Count);
        for (set, curvatures) in curvatures.chunks_mut(SHARING.weights).enumerate() {
            let Penalties { size, roughness, colour } = penalties(set);
            let penalty = size + colour + roughness * neighbours(set).count() as f32;
            curvatures.iter_mut().for_each(|curvature| *curvature += penalty);
        }
        curvatures
    }

    /// Sums are taken in a fixed order, so the result does not depend on the number of threads.
    fn sum_over_samples(&self, weights: &[f32], pass: Pass) -> Vec<f32> {
        let mut total = vec![0.0; weights.len()];
        let phases: Vec<u32> =
            (0..=64).filter(|&empties| !self.samples.0[empties as usize].is_empty()).collect();
        for batch in phases.chunks(rayon::current_num_threads()) {
            let sums: Vec<_> =
                batch.par_iter().map(|&empties| self.sum_over_phase(weights, empties, pass)).collect();
            for (&empties, sums) in batch.iter().zip(sums) {
                for (set, share) in blend(empties) {
                    let factor = if pass == Pass::Count { share * share } else { share };
                    add_scaled(&mut total[set * SHARING.weights..], &sums, factor);
                }
            }
        }
        total
    }

    fn sum_over_phase(&self, weights: &[f32], empties: u32, pass: Pass) -> Vec<f32> {
        let mut blended = vec![0.0; SHARING.weights];
        for (set, share) in blend(empties) {
            add_scaled(&mut blended, &weights[set * SHARING.weights..], share);
        }
        let mut cells = new_table::<[f32; 2]>();
        for (cell, &weight) in cells.iter_mut().zip(&SHARING.weight_of_entry) {
            cell[0] = blended[weight as usize];
        }
        let samples = &self.samples.0[empties as usize];
        Simd::default().dispatch(Sweep { indexer: &self.indexer, samples, cells: &mut cells, pass });

        let mut sums = blended;
        sums.fill(0.0);
        for (cell, &weight) in cells.iter().zip(&SHARING.weight_of_entry) {
            sums[weight as usize] += cell[1];
        }
        sums
    }
}

/// The sets of the same kind at the knots before and after.
fn neighbours(set: usize) -> impl Iterator<Item = usize> {
    [set.wrapping_sub(1), set + 1].into_iter().filter(move |other| other / KNOTS == set / KNOTS)
}

struct Sweep<'a> {
    indexer: &'a Indexer,
    samples: &'a [Sample],
    /// Each entry's value and its sum, side by side so that they share a cache line.
    cells: &'a mut Table<[f32; 2]>,
    pass: Pass,
}

impl Task for Sweep<'_> {
    type Output = ();

    fn run(self, kernels: impl Kernels) {
        let Self { indexer, samples, cells, pass } = self;
        kernels.run(
            #[inline(always)]
            || {
                for sample in samples {
                    let (indices, mobility) = (indexer.indices(sample.board), sample.mobility.map(u32::from));
                    // Four sums in turn, since one would wait on each addition.
                    let mut sums = [0.0; 4];
                    indices.for_each_entry(mobility, |entry| {
                        sums = [sums[1], sums[2], sums[3], sums[0] + cells[entry][0]]
                    });
                    let estimate: f32 = sums.iter().sum();
                    let amount = match pass {
                        Pass::Count => 1.0,
                        Pass::Estimate => estimate,
                        Pass::Error => estimate - sample.target,
                    };
                    indices.for_each_entry(mobility, |entry| cells[entry][1] += amount);
                }
            },
        );
    }
}
