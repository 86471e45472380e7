//! Networks as release 0.1.0 saved them. Converted, they give the same scores and ratings as they did.

use bytemuck::{Pod, Zeroable};

use super::Network;
use super::inputs::{LINE_ROW_COUNT, THREAT_KINDS};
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
    /// The weights that it lacks are all zeros, and so add nothing.
    pub fn converted(&self) -> Box<Network> {
        let mut network: Box<Network> = bytemuck::zeroed_box();
        network.lines.copy_from_slice(&self.lines);
        network.combos.copy_from_slice(&self.combos);
        for (head, first) in network.heads.iter_mut().zip(&self.heads) {
            head.regions = first.regions;
            head.trunk.weights[..first.trunk.weights.len()].copy_from_slice(&first.trunk.weights);
            head.trunk.biases = first.trunk.biases;
            head.value_hidden = first.value_hidden;
            head.policy = first.policy;
            head.value = first.value;
            head.nearness = first.nearness;
            head.biases = first.biases;
            head.doubt = first.doubt;
            head.policy_around = first.policy_around;
            for (layers, weights) in head.first_step.by_threat.chunks_mut(THREAT_KINDS).zip(first.forcing) {
                layers.fill(weights);
            }
        }
        network
    }
}
