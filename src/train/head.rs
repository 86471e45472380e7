//! The network's head in floating point: forwards, backwards, and to and from integers.

use super::floats::{FloatRow, add, add_scaled, clipped, dot, unclipped};
use crate::eval::RatedMove;
use crate::eval::features::NEARNESS_COUNT;
use crate::eval::network::*;
use crate::eval::simd::{ByteDense, Dense};

pub const HEAD_ROWS: usize = size_of::<FloatHead>() / size_of::<FloatRow>();
const LIMIT: f32 = UNIT_LIMIT as f32 / UNIT_ONE as f32;
/// From a sum of activations to an input of the head.
const SUM_SCALE: f32 = ROW_ONE as f32 / UNIT_ONE as f32;
const BIAS_ONE: f32 = (UNIT_ONE * WEIGHT_ONE) as f32;
/// A cell's activations and its surroundings.
const FORCING_INPUTS: usize = 2 * CHANNELS;

/// The weights from each input, and then the biases.
type Layer<const ROWS: usize, const OUT: usize> = [[f32; OUT]; ROWS];

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct FloatHead {
    pub regions: [Layer<{ CHANNELS + 1 }, REGION_UNITS>; REGION_KINDS],
    /// Of the value and the doubt; the rest fill a row.
    pub biases: [f32; 16],
    pub trunk: Layer<{ POOLED_UNITS + 1 }, HIDDEN_UNITS>,
    pub value_hidden: Layer<{ HIDDEN_UNITS + 1 }, HIDDEN_UNITS>,
    pub policy: Layer<{ HIDDEN_UNITS + 1 }, CHANNELS>,
    pub policy_around: Layer<{ HIDDEN_UNITS + 1 }, CHANNELS>,
    pub forcing: [Layer<{ FORCING_INPUTS + 1 }, FORCING_UNITS>; 2],
    pub value: [f32; HIDDEN_UNITS],
    pub doubt: [f32; HIDDEN_UNITS],
    pub nearness: [[f32; NEARNESS_COUNT]; 2],
}

pub type RegionSums = [[f32; CHANNELS]; REGION_COUNT];

/// A cell where a side would make an open three or more.
pub struct ForcingCell {
    /// 0 for the mover and 1 for the enemy.
    pub owner: usize,
    pub place: u16,
    /// Its activations and its surroundings.
    pub inputs: [f32; FORCING_INPUTS],
    /// Set on the way forwards.
    pub units: [f32; FORCING_UNITS],
}

/// Everything that the way forwards computed.
pub struct Trace {
    pub forcing: Vec<ForcingCell>,
    pub inputs: RegionSums,
    pub regions: [[f32; REGION_UNITS]; REGION_COUNT],
    pub pooled: [f32; POOLED_UNITS],
    pub trunk: [f32; HIDDEN_UNITS],
    pub value_hidden: [f32; HIDDEN_UNITS],
    /// For a move's activations, and for its surroundings.
    pub policy_vectors: [[f32; CHANNELS]; 2],
    pub value_logit: f32,
    /// In logits.
    pub doubt: f32,
}

#[inline(always)]
fn forward<const OUT: usize>(layer: &[[f32; OUT]], inputs: &[f32], floor: f32) -> [f32; OUT] {
    let mut sums = layer[inputs.len()];
    for (weights, &input) in layer.iter().zip(inputs) {
        add_scaled(&mut sums, input, weights);
    }
    clipped(sums, floor, LIMIT)
}

/// Adds to the layer's gradient, and returns the slopes of its inputs.
#[inline(always)]
fn backward<const IN: usize, const OUT: usize>(
    layer: &[[f32; OUT]],
    gradient: &mut [[f32; OUT]],
    inputs: &[f32; IN],
    slopes: [f32; OUT],
) -> [f32; IN] {
    add(&mut gradient[IN], &slopes);
    let mut input_slopes = [0.0; IN];
    for i in 0..IN {
        add_scaled(&mut gradient[i], inputs[i], &slopes);
        input_slopes[i] = dot(&layer[i], &slopes);
        // Or the compiler vectorises across inputs, with gathers and scatters that cost many times more.
        std::hint::black_box(());
    }
    input_slopes
}

impl FloatHead {
    pub fn random(rng: &mut fastrand::Rng) -> Self {
        let mut head: Self = bytemuck::Zeroable::zeroed();
        let mut fill =
            |weights: &mut [f32], spread: f32| weights.fill_with(|| (2.0 * rng.f32() - 1.0) * spread);
        head.regions.iter_mut().for_each(|layer| fill(layer.as_flattened_mut(), 0.25));
        head.forcing.iter_mut().for_each(|layer| fill(layer.as_flattened_mut(), 0.2));
        fill(head.trunk.as_flattened_mut(), 0.12);
        fill(head.value_hidden.as_flattened_mut(), 0.3);
        fill(head.policy[HIDDEN_UNITS].as_mut_slice(), 0.6);
        fill(&mut head.value, 0.15);
        head.biases[DOUBT_BIAS] = USUAL_DOUBT;
        head
    }

    #[inline(always)]
    pub fn forward(&self, sums: &RegionSums, mut forcing: Vec<ForcingCell>) -> Trace {
        let (mut inputs, mut regions) =
            ([[0.0; CHANNELS]; REGION_COUNT], [[0.0; REGION_UNITS]; REGION_COUNT]);
        let (mut by_kind, mut whole_board) = ([[0.0; REGION_UNITS]; REGION_KINDS], [0.0; CHANNELS]);
        for (region, kind) in KIND_OF_REGION.into_iter().enumerate() {
            add_scaled(&mut inputs[region], SUM_SCALE, &sums[region]);
            regions[region] = forward(&self.regions[kind], &inputs[region], 0.0);
            add(&mut by_kind[kind], &regions[region]);
            add_scaled(&mut whole_board, 1.0 / BOARD_DIVISOR as f32, &inputs[region]);
        }
        let mut by_owner = [[0.0; FORCING_UNITS]; 2];
        for cell in &mut forcing {
            cell.units = forward(&self.forcing[cell.owner], &cell.inputs, 0.0);
            add_scaled(&mut by_owner[cell.owner], 1.0 / FORCING_DIVISOR as f32, &cell.units);
        }
        let mut pooled = [0.0; POOLED_UNITS];
        pooled[..FIRST_BOARD_INPUT].copy_from_slice(by_kind.as_flattened());
        pooled[FIRST_BOARD_INPUT..FIRST_FORCING_INPUT].copy_from_slice(&whole_board);
        for (input, total) in pooled[FIRST_FORCING_INPUT..].iter_mut().zip(by_owner.as_flattened()) {
            *input = total.min(LIMIT);
        }
        let trunk = forward(&self.trunk, &pooled, 0.0);
        let value_hidden = forward(&self.value_hidden, &trunk, 0.0);
        let policy_vectors =
            [forward(&self.policy, &trunk, -LIMIT), forward(&self.policy_around, &trunk, -LIMIT)];
        let value_logit = self.biases[VALUE_BIAS] + dot(&self.value, &value_hidden);
        let doubt = self.biases[DOUBT_BIAS] + dot(&self.doubt, &value_hidden);
        Trace { forcing, inputs, regions, pooled, trunk, value_hidden, policy_vectors, value_logit, doubt }
    }

    /// Adds to `gradient`, passes on the slopes of each forcing cell's inputs, and returns those of the sums.
    #[inline(always)]
    pub fn backward(
        &self,
        gradient: &mut Self,
        trace: &Trace,
        [value_slope, doubt_slope]: [f32; 2],
        vector_slopes: [[f32; CHANNELS]; 2],
        mut on_forcing: impl FnMut(u16, [[f32; CHANNELS]; 2]),
    ) -> RegionSums {
        gradient.biases[VALUE_BIAS] += value_slope;
        gradient.biases[DOUBT_BIAS] += doubt_slope;
        add_scaled(&mut gradient.doubt, doubt_slope, &trace.value_hidden);
        add_scaled(&mut gradient.value, value_slope, &trace.value_hidden);
        let mut slopes = [0.0; HIDDEN_UNITS];
        add_scaled(&mut slopes, value_slope, &self.value);
        add_scaled(&mut slopes, doubt_slope, &self.doubt);
        let slopes = unclipped(slopes, &trace.value_hidden, 0.0, LIMIT);
        let mut trunk_slopes = backward(&self.value_hidden, &mut gradient.value_hidden, &trace.trunk, slopes);
        let slopes = unclipped(vector_slopes[0], &trace.policy_vectors[0], -LIMIT, LIMIT);
        add(&mut trunk_slopes, &backward(&self.policy, &mut gradient.policy, &trace.trunk, slopes));
        let slopes = unclipped(vector_slopes[1], &trace.policy_vectors[1], -LIMIT, LIMIT);
        add(
            &mut trunk_slopes,
            &backward(&self.policy_around, &mut gradient.policy_around, &trace.trunk, slopes),
        );
        let slopes = unclipped(trunk_slopes, &trace.trunk, 0.0, LIMIT);
        let pooled_slopes = backward(&self.trunk, &mut gradient.trunk, &trace.pooled, slopes);
        let by_kind = pooled_slopes.as_chunks::<REGION_UNITS>().0;
        let whole_board = &pooled_slopes[FIRST_BOARD_INPUT..].as_chunks().0[0];
        let by_owner = pooled_slopes[FIRST_FORCING_INPUT..].as_chunks().0;
        let totals = trace.pooled[FIRST_FORCING_INPUT..].as_chunks().0;
        for &ForcingCell { owner, place, ref inputs, ref units } in &trace.forcing {
            let mut slopes = [0.0; FORCING_UNITS];
            add_scaled(&mut slopes, 1.0 / FORCING_DIVISOR as f32, &by_owner[owner]);
            let slopes = unclipped(unclipped(slopes, &totals[owner], 0.0, LIMIT), units, 0.0, LIMIT);
            on_forcing(
                place,
                bytemuck::cast(backward(&self.forcing[owner], &mut gradient.forcing[owner], inputs, slopes)),
            );
        }
        let mut sum_slopes = [[0.0; CHANNELS]; REGION_COUNT];
        for (region, kind) in KIND_OF_REGION.into_iter().enumerate() {
            let slopes = unclipped(by_kind[kind], &trace.regions[region], 0.0, LIMIT);
            let mut slopes =
                backward(&self.regions[kind], &mut gradient.regions[kind], &trace.inputs[region], slopes);
            add_scaled(&mut slopes, 1.0 / BOARD_DIVISOR as f32, whole_board);
            add_scaled(&mut sum_slopes[region], SUM_SCALE, &slopes);
        }
        sum_slopes
    }

    pub fn quantise(&self) -> Head {
        Head {
            regions: self.regions.each_ref().map(|layer| quantise_layer(layer)),
            trunk: quantise_layer(&self.trunk),
            value_hidden: quantise_layer(&self.value_hidden),
            policy: quantise_layer(&self.policy),
            policy_around: quantise_layer(&self.policy_around),
            forcing: self.forcing.each_ref().map(quantise_bytes),
            value: self.value.map(quantise_weight),
            nearness: self
                .nearness
                .map(|table| table.map(|logit| (logit * RatedMove::PER_LOGIT).round() as i16)),
            doubt: self.doubt.map(quantise_weight),
            biases: self.biases.map(|bias| (bias * BIAS_ONE).round() as i32),
        }
    }

    pub fn from_quantised(head: &Head) -> Self {
        Self {
            regions: head.regions.each_ref().map(widen_layer),
            trunk: widen_layer(&head.trunk),
            value_hidden: widen_layer(&head.value_hidden),
            policy: widen_layer(&head.policy),
            policy_around: widen_layer(&head.policy_around),
            forcing: head.forcing.each_ref().map(widen_bytes),
            value: head.value.map(|weight| f32::from(weight) / WEIGHT_ONE as f32),
            nearness: head.nearness.map(|table| table.map(|rating| f32::from(rating) / RatedMove::PER_LOGIT)),
            doubt: head.doubt.map(|weight| f32::from(weight) / WEIGHT_ONE as f32),
            biases: head.biases.map(|bias| bias as f32 / BIAS_ONE),
        }
    }
}

/// Half of a unit's last place, so that the engine's shift rounds to nearest.
const ROUNDING: i32 = WEIGHT_ONE / 2;

fn quantise_weight(weight: f32) -> i16 {
    (weight * WEIGHT_ONE as f32).round() as i16
}

fn quantise_layer<const PAIRS: usize, const OUT: usize>(layer: &[[f32; OUT]]) -> Dense<PAIRS, OUT> {
    let pair =
        |pair: usize| std::array::from_fn(|out| [0, 1].map(|i| quantise_weight(layer[2 * pair + i][out])));
    let biases = layer[2 * PAIRS].map(|bias| ((bias * BIAS_ONE).round() as i32).saturating_add(ROUNDING));
    Dense { weights: std::array::from_fn(pair), biases }
}

fn widen_layer<const PAIRS: usize, const ROWS: usize, const OUT: usize>(
    layer: &Dense<PAIRS, OUT>,
) -> Layer<ROWS, OUT> {
    std::array::from_fn(|row| match layer.weights.get(row / 2) {
        Some(pairs) => pairs.map(|pair| f32::from(pair[row % 2]) / WEIGHT_ONE as f32),
        None => layer.biases.map(|bias| bias.saturating_sub(ROUNDING) as f32 / BIAS_ONE),
    })
}

const BYTE_ONE: f32 = ROW_ONE as f32;

fn quantise_bytes(layer: &Layer<{ FORCING_INPUTS + 1 }, FORCING_UNITS>) -> ByteDense {
    let four = |four: usize| {
        std::array::from_fn(|out| [0, 1, 2, 3].map(|i| (layer[4 * four + i][out] * BYTE_ONE).round() as i8))
    };
    let biases = layer[FORCING_INPUTS].map(|bias| (bias * BYTE_ONE * BYTE_ONE).round() as i32);
    ByteDense { weights: std::array::from_fn(four), biases }
}

fn widen_bytes(layer: &ByteDense) -> Layer<{ FORCING_INPUTS + 1 }, FORCING_UNITS> {
    std::array::from_fn(|row| match layer.weights.get(row / 4) {
        Some(fours) => fours.map(|four| f32::from(four[row % 4]) / BYTE_ONE),
        None => layer.biases.map(|bias| bias as f32 / (BYTE_ONE * BYTE_ONE)),
    })
}
