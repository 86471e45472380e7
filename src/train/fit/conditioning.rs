//! Keeps the units of dense layers useful.
//!
//! A layer's inputs are all positive and some are large, so a step in its weights mostly shifts its
//! units up or down together. That drowns what tells positions apart, and leaves units below zero for
//! good. So a run starts by waking such units, and trains each bias at the layer's mean input.

use fastrand::Rng;

use crate::train::data::Sample;
use crate::train::graph::floats::{add_scaled, dot};
use crate::train::graph::layers::Dense;
use crate::train::graph::{Matrix, Placed, Trace};
use crate::train::model::Model;

/// The spread of a woken unit over positions.
const WOKEN_SPREAD: f32 = 0.5;

/// How one group of a dense layer behaves over many positions.
struct Census {
    placed: Placed<Dense>,
    group: usize,
    count: usize,
    /// By input.
    means: Vec<f32>,
    mean_squares: Vec<f32>,
    /// By unit: whether it was ever above its floor.
    is_awake: Vec<bool>,
}

impl Census {
    fn new(placed: Placed<Dense>, group: usize) -> Self {
        let (zeros, is_awake) = (vec![0.0; placed.layer.input.width], vec![false; placed.layer.units]);
        Self { placed, group, count: 0, means: zeros.clone(), mean_squares: zeros, is_awake }
    }

    fn take_in(&mut self, inputs: &[f32], units: &[f32]) {
        self.count += 1;
        let count = self.count as f32;
        for ((mean, mean_square), &input) in self.means.iter_mut().zip(&mut self.mean_squares).zip(inputs) {
            *mean += (input - *mean) / count;
            *mean_square += (input * input - *mean_square) / count;
        }
        for (is_awake, &unit) in self.is_awake.iter_mut().zip(units) {
            *is_awake |= unit > self.placed.layer.clip.floor;
        }
    }

    /// The weights of each unit, with its bias.
    fn units<'a>(&self, head: &'a mut [f32]) -> impl Iterator<Item = (&'a mut [f32], &'a mut f32)> {
        let (weights, biases) = self.placed.group_in(head, self.group);
        weights.chunks_mut(self.means.len()).zip(biases)
    }

    /// Makes each sleeping unit always 1, so that the layers that read it show themselves.
    fn hold_sleepers_on(&self, head: &mut [f32]) {
        for ((weights, bias), &is_awake) in self.units(head).zip(&self.is_awake) {
            if !is_awake {
                weights.fill(0.0);
                *bias = 1.0;
            }
        }
    }

    /// Gives each sleeping unit random weights, and a bias that puts it at zero on the mean input.
    /// No unit listens to an input that only `with_sleepers_on` has seen, so waking changes no result.
    fn wake(&self, with_sleepers_on: &Census, head: &mut [f32], rng: &mut Rng) {
        let variance: f32 =
            self.mean_squares.iter().zip(&self.means).map(|(square, mean)| square - mean * mean).sum();
        // Uniform numbers from -1 to 1 have a variance of a third.
        let spread = 3f32.sqrt() * WOKEN_SPREAD / variance.max(1.0).sqrt();
        for ((weights, bias), &is_awake) in self.units(head).zip(&self.is_awake) {
            for (input, weight) in weights.iter_mut().enumerate() {
                let was_silent = self.mean_squares[input] == 0.0;
                if was_silent && with_sleepers_on.mean_squares[input] > 0.0 {
                    *weight = 0.0;
                } else if !was_silent && !is_awake {
                    *weight = (2.0 * rng.f32() - 1.0) * spread;
                }
            }
            if !is_awake {
                *bias = -dot(weights, &self.means);
            }
        }
    }
}

pub struct Conditioning(Vec<Census>);

impl Conditioning {
    /// Wakes the units that sleep in all of `samples`, and measures the mean inputs.
    pub fn prepare(model: &mut Model, samples: &[Sample], seed: u64) -> Self {
        let before = Self::measure(model, samples);
        let contexts = 0..model.weights.heads.row_count();
        for context in contexts.clone() {
            for census in &before.0 {
                census.hold_sleepers_on(model.weights.heads.row_mut(context));
            }
        }
        let with_sleepers_on = Self::measure(model, samples);
        for context in contexts {
            // Alike in every context, since the contexts learn together.
            let mut rng = Rng::with_seed(seed);
            for (census, with_sleepers_on) in before.0.iter().zip(&with_sleepers_on.0) {
                census.wake(with_sleepers_on, model.weights.heads.row_mut(context), &mut rng);
            }
        }
        Self::measure(model, samples)
    }

    fn measure(model: &Model, samples: &[Sample]) -> Self {
        let (layers, mut trace) = (model.dense_layers(), Trace::default());
        let of_groups = |placed: &Placed<Dense>| {
            (0..placed.layer.grouping.count()).map(|group| Census::new(placed.clone(), group)).collect()
        };
        let mut by_layer: Vec<Vec<Census>> = layers.iter().map(of_groups).collect();
        for sample in samples {
            model.graph.forward(&model.weights, sample, &mut trace);
            for (Placed { layer, output, .. }, by_group) in layers.iter().zip(&mut by_layer) {
                let (inputs, units) = (&trace.values[..][layer.input], &trace.values[..][*output]);
                for row in 0..inputs.row_count() {
                    by_group[layer.grouping.of(sample, row)].take_in(inputs.row(row), units.row(row));
                }
            }
        }
        Self(by_layer.into_iter().flatten().filter(|census| census.count > 0).collect())
    }

    /// Makes each bias its unit's sum at the mean input.
    pub fn centre(&self, heads: &mut Matrix) {
        self.for_each_unit(heads, |weights, bias, means| *bias += dot(weights, means));
    }

    pub fn uncentre(&self, heads: &mut Matrix) {
        self.for_each_unit(heads, |weights, bias, means| *bias -= dot(weights, means));
    }

    /// Turns the heads' slopes into those of the centred heads.
    pub fn centre_slopes(&self, slopes: &mut Matrix) {
        self.for_each_unit(slopes, |weights, bias, means| add_scaled(weights, -*bias, means));
    }

    fn for_each_unit(&self, heads: &mut Matrix, change: impl Fn(&mut [f32], &mut f32, &[f32])) {
        for context in 0..heads.row_count() {
            for census in &self.0 {
                for (weights, bias) in census.units(heads.row_mut(context)) {
                    change(weights, bias, &census.means);
                }
            }
        }
    }
}
