//! Networks as release 0.1.0 saved them. Converted, they give the same scores and ratings as they did.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};

use super::inputs::LINE_ROW_COUNT;
use super::{Head, Network};
use crate::board::Combo;
use crate::eval::features::Context;
use crate::eval::simd::{ByteDense, Row};

const UNCHANGED_BYTES: usize = offset_of!(Head, forcing);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct FirstHead {
    /// The start of a [`Head`].
    unchanged: [u8; UNCHANGED_BYTES],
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
    /// The layers that it lacks are all zeros, and so add nothing.
    pub fn converted(&self) -> Box<Network> {
        let mut network: Box<Network> = bytemuck::zeroed_box();
        network.lines.copy_from_slice(&self.lines);
        network.combos.copy_from_slice(&self.combos);
        for (head, first) in network.heads.iter_mut().zip(&self.heads) {
            bytemuck::bytes_of_mut(head)[..UNCHANGED_BYTES].copy_from_slice(&first.unchanged);
            for (layer, weights) in head.forcing.iter_mut().zip(first.forcing) {
                layer.by_threat.fill(weights);
            }
        }
        network
    }
}
