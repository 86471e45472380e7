//! Networks as release 0.1.0 saved them. Converted, they give the same scores and ratings as they did.

use bytemuck::{Pod, Zeroable};

use super::inputs::{LINE_ROW_COUNT, THREAT_KINDS, THREATENING_KINDS};
use super::{Network, Top, UNIT_ONE, WEIGHT_ONE};
use crate::board::Combo;
use crate::eval::features::Context;
use crate::eval::simd::{ByteDense, Dense, Row};

/// Its sizes are numbers, so that they stay when today's shape changes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct FirstHead {
    regions: [Dense<16, 16>; 3],
    /// For the first of today's pooled inputs.
    trunk: Dense<56, 32>,
    value_hidden: Dense<16, 32>,
    policy: Dense<16, 32>,
    value: [i16; 32],
    nearness: [[i16; 32]; 2],
    biases: [i32; 16],
    doubt: [i16; 32],
    policy_around: Dense<16, 32>,
    /// The mover's and the enemy's, for every threat alike.
    forcing: [ByteDense<2>; 2],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct FirstNetwork {
    heads: [FirstHead; Context::COUNT],
    lines: [Row; LINE_ROW_COUNT],
    combos: [[[Row; Combo::CODE_COUNT]; 2]; Context::COUNT],
}

impl FirstNetwork {
    /// The weights that it lacks change nothing: they are zeros, and the gate is always open.
    pub fn converted(&self) -> Box<Network> {
        let mut network: Box<Network> = bytemuck::zeroed_box();
        network.lines.copy_from_slice(&self.lines);
        network.combos.copy_from_slice(&self.combos);
        for (head, first) in network.heads.iter_mut().zip(&self.heads) {
            head.regions = first.regions;
            head.nearness = first.nearness;
            head.tops.fill(first.top());
            for (layers, weights) in head.first_step.by_threat.chunks_mut(THREAT_KINDS).zip(first.forcing) {
                layers[THREATENING_KINDS].fill(weights);
            }
        }
        network
    }
}

impl FirstHead {
    fn top(&self) -> Top {
        Top {
            trunk: widened(&self.trunk),
            value_hidden: widened(&self.value_hidden),
            // Always 1.
            value_gate: Dense { biases: [UNIT_ONE * WEIGHT_ONE; _], ..Dense::zeroed() },
            value: self.value,
            doubt: self.doubt,
            biases: self.biases,
            policy: widened(&self.policy),
            policy_around: widened(&self.policy_around),
            policy_forcing: Dense::zeroed(),
        }
    }
}

/// With more inputs and units, which come last.
fn widened<const OLD_PAIRS: usize, const PAIRS: usize, const OUT: usize>(
    old: &Dense<OLD_PAIRS, 32>,
) -> Dense<PAIRS, OUT> {
    let mut layer = Dense { weights: [[[0; 2]; OUT]; PAIRS], biases: [0; OUT] };
    for (weights, old) in layer.weights.iter_mut().zip(&old.weights) {
        weights[..old.len()].copy_from_slice(old);
    }
    layer.biases[..old.biases.len()].copy_from_slice(&old.biases);
    layer
}
