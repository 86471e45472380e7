//! The network's shape and its quantised weights.

use bytemuck::{Pod, Zeroable};

use super::inputs::{LINE_KINDS, LINE_ROW_COUNT, SITUATIONS, THREAT_KINDS};
use crate::board::Combo;
use crate::eval::features::{Context, NEARNESS_COUNT};
pub use crate::eval::simd::CHANNELS;
use crate::eval::simd::{BYTE_UNITS, ByteDense, Dense, Row};
use crate::eval::{Doubt, Score};

pub const REGION_COUNT: usize = 9;
/// Corners, edges and the centre.
pub const REGION_KINDS: usize = 3;
/// The kind of each region, row by row.
pub const KIND_OF_REGION: [usize; REGION_COUNT] = [0, 1, 0, 1, 2, 1, 0, 1, 0];
pub const REGION_UNITS: usize = 16;
pub const FORCING_UNITS: usize = BYTE_UNITS;
/// The head's pooled inputs are each kind of region's units, then the sums of the whole board, then three
/// summaries of the forcing cells' units for each side.
pub const FIRST_BOARD_INPUT: usize = REGION_KINDS * REGION_UNITS;
pub const FIRST_FORCING_INPUT: usize = FIRST_BOARD_INPUT + CHANNELS;
pub const POOLED_UNITS: usize = FIRST_FORCING_INPUT + 3 * 2 * FORCING_UNITS;
pub const TRUNK_UNITS: usize = 64;
pub const HIDDEN_UNITS: usize = 32;

/// How far along its lines a forcing cell's surroundings reach, and how far a move's do.
pub const FORCING_REACH: i32 = 3;
pub const POLICY_REACH: i32 = 1;

/// The integer that stands for 1 in a row of weights, a cell's activations and a forcing cell's weights.
pub const ROW_ONE: i32 = 64;
/// The same in the head's inputs and units.
pub const UNIT_ONE: i32 = 256;
/// The same in the head's weights.
pub const WEIGHT_ONE: i32 = 1024;
/// Units are clipped here, so that four of them can be added in 16 bits.
pub const UNIT_LIMIT: i32 = 8191;
/// Regions are divided by this before they are added up, for the same reason.
pub const BOARD_DIVISOR: i32 = 4;
/// And so are the units of forcing cells, by this.
pub const FORCING_DIVISOR: i32 = 2;

pub const VALUE_BIAS: usize = 0;
pub const DOUBT_BIAS: usize = 1;
/// The doubt's bias in a head that has not learnt it, in logits.
pub const USUAL_DOUBT: f32 = Doubt::USUAL.points() as f32 / Score::PER_LOGIT;

/// Weights for a forcing cell, by its owner and then by the kind of threat that it makes.
pub type ByThreat<const ROWS: usize> = [ByteDense<ROWS>; 2 * THREAT_KINDS];
/// Weights for a line that it builds, by its owner and then by the kind of line.
pub type ByLine = [ByteDense<1>; 2 * LINE_KINDS];

/// Reads a forcing cell's activations and surroundings, and the activations of its follow-ups.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct FirstStep {
    pub by_threat: ByThreat<2>,
    pub by_line: ByLine,
}

/// Reads both sides' units after the first step, at the cell and at its follow-ups.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct SecondStep {
    pub by_threat: ByThreat<1>,
    pub by_line: ByLine,
}

/// A layer that reads the trunk.
pub type Branch<const UNITS: usize> = Dense<{ TRUNK_UNITS / 2 }, UNITS>;

/// The layers from the pooled inputs on.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Top {
    pub trunk: Dense<{ POOLED_UNITS / 2 }, TRUNK_UNITS>,
    pub value_hidden: Branch<HIDDEN_UNITS>,
    /// Multiplies `value_hidden`, unit by unit.
    pub value_gate: Branch<HIDDEN_UNITS>,
    pub value: [i16; HIDDEN_UNITS],
    pub doubt: [i16; HIDDEN_UNITS],
    /// See [`VALUE_BIAS`] and [`DOUBT_BIAS`]; the rest keep the next layer aligned.
    pub biases: [i32; 16],
    pub policy: Branch<CHANNELS>,
    /// As `policy`, for a move's surroundings.
    pub policy_around: Branch<CHANNELS>,
    /// As `policy`, for the units of the mover's forcing cells and then of the enemy's.
    pub policy_forcing: Branch<{ 2 * FORCING_UNITS }>,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Head {
    pub regions: [Dense<{ CHANNELS / 2 }, REGION_UNITS>; REGION_KINDS],
    pub first_step: FirstStep,
    pub second_step: SecondStep,
    pub tops: [Top; SITUATIONS],
    /// In rating points.
    pub nearness: [[i16; NEARNESS_COUNT]; 2],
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
