//! The network's shape and its quantised weights.

use bytemuck::{Pod, Zeroable};

use super::inputs::LINE_ROW_COUNT;
use crate::board::Combo;
use crate::eval::features::{Context, NEARNESS_COUNT};
pub use crate::eval::simd::CHANNELS;
use crate::eval::simd::{Dense, Row};
use crate::eval::{Doubt, Score};

pub const REGION_COUNT: usize = 9;
/// Corners, edges and the centre.
pub const REGION_KINDS: usize = 3;
/// The kind of each region, row by row.
pub const KIND_OF_REGION: [usize; REGION_COUNT] = [0, 1, 0, 1, 2, 1, 0, 1, 0];
pub const REGION_UNITS: usize = 16;
/// Each kind of region's units, then the sums of the whole board.
pub const POOLED_UNITS: usize = REGION_KINDS * REGION_UNITS + CHANNELS;
pub const HIDDEN_UNITS: usize = 32;

/// The integer that stands for 1 in a row of weights and in a cell's activations.
pub const ROW_ONE: i32 = 64;
/// The same in the head's inputs and units.
pub const UNIT_ONE: i32 = 256;
/// The same in the head's weights.
pub const WEIGHT_ONE: i32 = 1024;
/// Units are clipped here, so that four of them can be added in 16 bits.
pub const UNIT_LIMIT: i32 = 8191;
/// Regions are divided by this before they are added up, for the same reason.
pub const BOARD_DIVISOR: i32 = 4;

pub const VALUE_BIAS: usize = 0;
pub const DOUBT_BIAS: usize = 1;
/// The doubt's bias in a head that has not learnt it, in logits.
pub const USUAL_DOUBT: f32 = Doubt::USUAL.points() as f32 / Score::PER_LOGIT;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Head {
    pub regions: [Dense<{ CHANNELS / 2 }, REGION_UNITS>; REGION_KINDS],
    pub trunk: Dense<{ POOLED_UNITS / 2 }, HIDDEN_UNITS>,
    pub value_hidden: Dense<{ HIDDEN_UNITS / 2 }, HIDDEN_UNITS>,
    pub policy: Dense<{ HIDDEN_UNITS / 2 }, CHANNELS>,
    pub value: [i16; HIDDEN_UNITS],
    /// In rating points.
    pub nearness: [[i16; NEARNESS_COUNT]; 2],
    /// See [`VALUE_BIAS`] and [`DOUBT_BIAS`]; the rest keep the next head aligned.
    pub biases: [i32; 16],
    pub doubt: [i16; HIDDEN_UNITS],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Network {
    pub heads: [Head; Context::COUNT],
    /// Shared by every rule.
    pub lines: [Row; LINE_ROW_COUNT],
    /// By context, own or enemy, and combination code.
    pub combos: [[[Row; Combo::CODE_COUNT]; 2]; Context::COUNT],
}

impl Network {
    /// The bytes of a network whose heads end before their doubt, with the usual doubt added.
    pub fn add_doubt(bytes: &[u8]) -> Vec<u8> {
        const KEPT: usize = std::mem::offset_of!(Head, doubt);
        let (heads, rows) = bytes.split_at_checked(Context::COUNT * KEPT).unwrap_or_default();
        let mut whole = Vec::with_capacity(size_of::<Self>());
        for kept in heads.chunks(KEPT) {
            let mut head = Head::zeroed();
            bytemuck::bytes_of_mut(&mut head)[..KEPT].copy_from_slice(kept);
            head.biases[DOUBT_BIAS] = (USUAL_DOUBT * (UNIT_ONE * WEIGHT_ONE) as f32) as i32;
            whole.extend_from_slice(bytemuck::bytes_of(&head));
        }
        whole.extend_from_slice(rows);
        whole
    }
}
