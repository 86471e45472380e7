//! Between the floats of a network in the engine's shape, and the engine's integers.

use super::network::NetworkLayers;
use crate::eval::RatedMove;
use crate::eval::network::{
    DOUBT_BIAS, HIDDEN_UNITS, Head, Network, ROW_ONE, Top, UNIT_ONE, VALUE_BIAS, WEIGHT_ONE,
};
use crate::eval::simd::{self, BYTE_UNITS, ByteDense};
use crate::train::graph::layers::Dense;
use crate::train::graph::{Parameters, Placed};

/// How an integer stands for a float: it is the float times `one`, plus `offset`.
#[derive(Clone, Copy)]
struct Scale {
    one: f32,
    offset: i32,
}

const BYTE: Scale = Scale { one: ROW_ONE as f32, offset: 0 };
const BYTE_BIAS: Scale = Scale { one: (ROW_ONE * ROW_ONE) as f32, offset: 0 };
const WEIGHT: Scale = Scale { one: WEIGHT_ONE as f32, offset: 0 };
const OUTPUT_BIAS: Scale = Scale { one: (UNIT_ONE * WEIGHT_ONE) as f32, offset: 0 };
/// With half of a unit's last place, so that the engine's shift rounds to nearest.
const UNIT_BIAS: Scale = Scale { offset: WEIGHT_ONE / 2, ..OUTPUT_BIAS };
const RATING: Scale = Scale { one: RatedMove::PER_LOGIT, offset: 0 };

/// One of the engine's integers.
enum Slot<'a> {
    Byte(&'a mut i8),
    Short(&'a mut i16),
    Word(&'a mut i32),
}

impl Slot<'_> {
    fn read(self, scale: Scale) -> f32 {
        let integer = match self {
            Self::Byte(byte) => (*byte).into(),
            Self::Short(short) => (*short).into(),
            Self::Word(word) => *word,
        };
        integer.saturating_sub(scale.offset) as f32 / scale.one
    }

    /// Saturates at what the integer holds.
    fn write(self, scale: Scale, float: f32) {
        let number = (float * scale.one).round() + scale.offset as f32;
        match self {
            Self::Byte(byte) => *byte = number as i8,
            Self::Short(short) => *short = number as i16,
            Self::Word(word) => *word = number as i32,
        }
    }
}

/// Is shown each float with its integer, and copies one to the other.
type Copier<'a> = &'a dyn Fn(&mut f32, Slot, Scale);

pub fn export(layers: &NetworkLayers, weights: &Parameters) -> Box<Network> {
    let mut network = bytemuck::zeroed_box();
    pair_up(layers, &mut weights.clone(), &mut network, &|float, slot, scale| slot.write(scale, *float));
    network
}

pub fn import(layers: &NetworkLayers, weights: &mut Parameters, network: &Network) {
    let mut copy: Box<Network> = bytemuck::zeroed_box();
    bytemuck::bytes_of_mut(&mut *copy).copy_from_slice(bytemuck::bytes_of(network));
    pair_up(layers, weights, &mut copy, &|float, slot, scale| *float = slot.read(scale));
}

fn pair_up(layers: &NetworkLayers, weights: &mut Parameters, network: &mut Network, copy: Copier) {
    let rows = network.lines.iter_mut().chain(network.combos.as_flattened_mut().as_flattened_mut());
    for (float, byte) in weights.table.floats_mut().iter_mut().zip(rows.flat_map(|row| &mut row.0)) {
        copy(float, Slot::Byte(byte), BYTE);
    }
    for (context, head) in network.heads.iter_mut().enumerate() {
        pair_up_head(layers, weights.heads.row_mut(context), head, copy);
    }
}

/// A group's weights, unit by unit, and its biases.
type Group<'a> = (&'a mut [f32], &'a mut [f32]);

fn pair_up_head(layers: &NetworkLayers, floats: &mut [f32], head: &mut Head, copy: Copier) {
    for (kind, stored) in head.regions.iter_mut().enumerate() {
        pair_up_dense(layers.regions.group_in(floats, kind), stored, copy);
    }
    pair_up_groups(&layers.first_step.by_threat, floats, &mut head.first_step.by_threat, copy);
    pair_up_groups(&layers.first_step.by_line, floats, &mut head.first_step.by_line, copy);
    pair_up_groups(&layers.second_step.by_threat, floats, &mut head.second_step.by_threat, copy);
    pair_up_groups(&layers.second_step.by_line, floats, &mut head.second_step.by_line, copy);
    for (situation, top) in head.tops.iter_mut().enumerate() {
        pair_up_top(layers, floats, situation, top, copy);
    }
    for (float, short) in
        floats[layers.nearness.weights.clone()].iter_mut().zip(head.nearness.as_flattened_mut())
    {
        copy(float, Slot::Short(short), RATING);
    }
}

fn pair_up_top(layers: &NetworkLayers, floats: &mut [f32], situation: usize, top: &mut Top, copy: Copier) {
    pair_up_dense(layers.trunk.group_in(floats, situation), &mut top.trunk, copy);
    for (placed, stored) in [
        (&layers.value_hidden, &mut top.value_hidden),
        (&layers.value_gate, &mut top.value_gate),
        (&layers.own_vector, &mut top.policy),
        (&layers.around_vector, &mut top.policy_around),
        (&layers.forcing_vector, &mut top.policy_forcing),
    ] {
        pair_up_dense(placed.group_in(floats, situation), stored, copy);
    }
    let (weights, biases) = layers.judgement.group_in(floats, situation);
    for (unit, stored) in [(VALUE_BIAS, &mut top.value), (DOUBT_BIAS, &mut top.doubt)] {
        for (float, short) in weights[unit * HIDDEN_UNITS..].iter_mut().zip(stored) {
            copy(float, Slot::Short(short), WEIGHT);
        }
        copy(&mut biases[unit], Slot::Word(&mut top.biases[unit]), OUTPUT_BIAS);
    }
}

fn pair_up_dense<const PAIRS: usize, const OUT: usize>(
    (weights, biases): Group,
    stored: &mut simd::Dense<PAIRS, OUT>,
    copy: Copier,
) {
    for (unit, weights) in weights.chunks_mut(2 * PAIRS).enumerate() {
        for (input, float) in weights.iter_mut().enumerate() {
            copy(float, Slot::Short(&mut stored.weights[input / 2][unit][input % 2]), WEIGHT);
        }
        copy(&mut biases[unit], Slot::Word(&mut stored.biases[unit]), UNIT_BIAS);
    }
}

fn pair_up_groups<const ROWS: usize>(
    placed: &Placed<Dense>,
    floats: &mut [f32],
    groups: &mut [ByteDense<ROWS>],
    copy: Copier,
) {
    for (index, stored) in groups.iter_mut().enumerate() {
        pair_up_bytes(placed.group_in(floats, index), stored, copy);
    }
}

fn pair_up_bytes<const ROWS: usize>((weights, biases): Group, stored: &mut ByteDense<ROWS>, copy: Copier) {
    let input_count = weights.len() / BYTE_UNITS;
    for (unit, weights) in weights.chunks_mut(input_count).enumerate() {
        for (input, float) in weights.iter_mut().enumerate() {
            copy(float, Slot::Byte(&mut stored.weights.as_flattened_mut()[input / 4][unit][input % 4]), BYTE);
        }
        copy(&mut biases[unit], Slot::Word(&mut stored.biases[unit]), BYTE_BIAS);
    }
}
