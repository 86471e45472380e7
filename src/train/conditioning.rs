//! Keeps the head's units useful.
//!
//! A layer's inputs are all positive and some are large, so a step in its weights mostly shifts its
//! units up or down together. That drowns what tells positions apart, and leaves units below zero for
//! good. So a run starts by waking such units, and trains each bias at the layer's mean input.

use fastrand::Rng;

use super::floats::add_scaled;
use super::head::{FloatHead, Trace};
use crate::eval::network::{FIRST_FORCING_INPUT, FORCING_UNITS, KIND_OF_REGION, REGION_KINDS, REGION_UNITS};

/// A unit that is above zero in a smaller share of positions is asleep.
const LEAST_ACTIVITY: f32 = 0.02;
/// The spread of a woken unit over positions.
const WOKEN_SPREAD: f32 = 0.5;

/// How one layer's inputs and units behave over many positions.
#[derive(Default)]
struct Census {
    means: Vec<f32>,
    spreads: Vec<f32>,
    asleep: Vec<usize>,
}

impl Census {
    fn new<'a>(cases: impl Iterator<Item = (&'a [f32], &'a [f32])>) -> Self {
        let (inputs, units): (Vec<_>, Vec<_>) = cases.unzip();
        if inputs.is_empty() {
            return Self::default();
        }
        let mean = |cases: &[&[f32]], of: &dyn Fn(&[f32]) -> f32| {
            cases.iter().map(|case| of(case)).sum::<f32>() / cases.len() as f32
        };
        let means: Vec<f32> = (0..inputs[0].len()).map(|i| mean(&inputs, &|case| case[i])).collect();
        let spread = |i: usize| mean(&inputs, &|case| (case[i] - means[i]) * (case[i] - means[i])).sqrt();
        let is_asleep = |&i: &usize| mean(&units, &|case| f32::from(case[i] > 0.0)) < LEAST_ACTIVITY;
        let (spreads, asleep) =
            ((0..means.len()).map(spread).collect(), (0..units[0].len()).filter(is_asleep).collect());
        Self { means, spreads, asleep }
    }

    /// Gives each sleeping unit random weights, and a bias that puts it at zero on the mean input.
    fn wake<const OUT: usize>(&self, layer: &mut [[f32; OUT]], rng: &mut Rng) {
        let total_spread = self.spreads.iter().map(|spread| spread * spread).sum::<f32>().sqrt().max(1.0);
        for &unit in &self.asleep {
            let mut at_mean = 0.0;
            for (weights, mean) in layer.iter_mut().zip(&self.means) {
                // Uniform numbers from -1 to 1 have a variance of a third.
                weights[unit] = (2.0 * rng.f32() - 1.0) * 3f32.sqrt() * WOKEN_SPREAD / total_spread;
                at_mean += weights[unit] * mean;
            }
            layer[self.means.len()][unit] = -at_mean;
        }
    }

    #[inline(always)]
    fn shift_biases<const OUT: usize>(&self, layer: &mut [[f32; OUT]], sign: f32) {
        let (biases, weights) = layer.split_last_mut().expect("a layer has biases");
        for (weights, mean) in weights.iter().zip(&self.means) {
            add_scaled(biases, sign * mean, weights);
        }
    }

    #[inline(always)]
    fn centre_slopes<const OUT: usize>(&self, gradient: &mut [[f32; OUT]]) {
        let (biases, weights) = gradient.split_last_mut().expect("a layer has biases");
        for (weights, mean) in weights.iter_mut().zip(&self.means) {
            add_scaled(weights, -mean, biases);
        }
    }
}

/// The default has measured nothing, and changes nothing.
#[derive(Default)]
pub struct Conditioning {
    regions: [Census; REGION_KINDS],
    forcing: [Census; 2],
    trunk: Census,
    value_hidden: Census,
}

impl Conditioning {
    pub fn measure(traces: &[Trace]) -> Self {
        let of_owner = |owner| {
            let cells = traces.iter().flat_map(|trace| &trace.forcing).filter(|cell| cell.owner == owner);
            Census::new(cells.map(|cell| (&cell.inputs[..], &cell.units[..])))
        };
        let of_kind = |kind| {
            Census::new(traces.iter().flat_map(|trace| {
                let regions = (0..KIND_OF_REGION.len()).filter(move |&region| KIND_OF_REGION[region] == kind);
                regions.map(|region| (&trace.inputs[region][..], &trace.regions[region][..]))
            }))
        };
        Self {
            regions: std::array::from_fn(of_kind),
            forcing: std::array::from_fn(of_owner),
            trunk: Census::new(traces.iter().map(|trace| (&trace.pooled[..], &trace.trunk[..]))),
            value_hidden: Census::new(traces.iter().map(|trace| (&trace.trunk[..], &trace.value_hidden[..]))),
        }
    }

    /// Nothing listens to a woken unit yet, so the head's outputs stay nearly as they were.
    pub fn wake(&self, head: &mut FloatHead, rng: &mut Rng) {
        self.value_hidden.wake(&mut head.value_hidden, rng);
        self.trunk.wake(&mut head.trunk, rng);
        for (kind, census) in self.regions.iter().enumerate() {
            census.wake(&mut head.regions[kind], rng);
            census.asleep.iter().for_each(|unit| head.trunk[kind * REGION_UNITS + unit].fill(0.0));
        }
        for (owner, census) in self.forcing.iter().enumerate() {
            census.wake(&mut head.forcing[owner], rng);
            let first = FIRST_FORCING_INPUT + owner * FORCING_UNITS;
            census.asleep.iter().for_each(|unit| head.trunk[first + unit].fill(0.0));
        }
        for &unit in &self.trunk.asleep {
            head.value_hidden[unit].fill(0.0);
            head.policy[unit].fill(0.0);
            head.policy_around[unit].fill(0.0);
        }
        for &unit in &self.value_hidden.asleep {
            (head.value[unit], head.doubt[unit]) = (0.0, 0.0);
        }
    }

    /// Makes each bias its unit's sum at the mean input.
    pub fn centre(&self, head: &mut FloatHead) {
        self.shift_biases(head, 1.0);
    }

    #[inline(always)]
    pub fn uncentre(&self, head: &mut FloatHead) {
        self.shift_biases(head, -1.0);
    }

    #[inline(always)]
    fn shift_biases(&self, head: &mut FloatHead, sign: f32) {
        for (census, layer) in self.regions.iter().zip(&mut head.regions) {
            census.shift_biases(layer, sign);
        }
        for (census, layer) in self.forcing.iter().zip(&mut head.forcing) {
            census.shift_biases(layer, sign);
        }
        self.trunk.shift_biases(&mut head.trunk, sign);
        self.value_hidden.shift_biases(&mut head.value_hidden, sign);
        self.value_hidden.shift_biases(&mut head.policy, sign);
        self.value_hidden.shift_biases(&mut head.policy_around, sign);
    }

    /// Turns a head's gradient into that of the centred head.
    #[inline(always)]
    pub fn centre_slopes(&self, gradient: &mut FloatHead) {
        for (census, layer) in self.regions.iter().zip(&mut gradient.regions) {
            census.centre_slopes(layer);
        }
        for (census, layer) in self.forcing.iter().zip(&mut gradient.forcing) {
            census.centre_slopes(layer);
        }
        self.trunk.centre_slopes(&mut gradient.trunk);
        self.value_hidden.centre_slopes(&mut gradient.value_hidden);
        self.value_hidden.centre_slopes(&mut gradient.policy);
        self.value_hidden.centre_slopes(&mut gradient.policy_around);
    }
}
