//! The network in floating point.

use super::conditioning::Conditioning;
use super::factors::{FIRST_COMBO_ROW, FIRST_HEAD_ROW, USED_ROW_COUNT};
use super::floats::{FloatRow, add, add_scaled, clipped, dot, unclipped};
use super::head::{FloatHead, ForcingCell, Trace};
use super::loss::Loss;
use super::model::{Model, head, head_mut};
use super::samples::Sample;
use crate::eval::Weights;
use crate::eval::features::Context;
use crate::eval::network::{
    CHANNELS, FORCING_REACH, FORCING_UNITS, Network, POLICY_REACH, REGION_COUNT, ROW_ONE,
};
use crate::eval::simd::Row;

const ONE: f32 = ROW_ONE as f32;
const LOWEST: f32 = i8::MIN as f32 / ONE;
const ACTIVATION_LIMIT: f32 = i8::MAX as f32 / ONE;
/// A move whose logit has a smaller slope teaches its surroundings too little to be worth the time.
const LEAST_SLOPE: f32 = 2e-5;

/// Room for one position's intermediate results.
#[derive(Default)]
pub struct NetworkModel {
    /// By place in the sample's grid.
    activations: Vec<FloatRow>,
    /// The same; only what reaches a cell through forcing cells and surroundings.
    cell_slopes: Vec<FloatRow>,
    logits: Vec<f32>,
}

impl NetworkModel {
    #[inline(always)]
    pub fn forward(&mut self, sample: &Sample, rows: &[FloatRow]) -> Trace {
        let mut sums = [[0.0; CHANNELS]; REGION_COUNT];
        self.activations.clear();
        self.activations.resize(sample.grid.place_count(), FloatRow::ZERO);
        for cell in &sample.cells {
            let activations = &mut self.activations[usize::from(cell.place)];
            let [a, b, c, d, e, f] = cell.rows(sample.context);
            let lines = saturated(saturated(rows[a].0, &rows[b].0), &saturated(rows[c].0, &rows[d].0));
            let total = saturated(lines, &saturated(rows[e].0, &rows[f].0));
            activations.0 = clipped(total, 0.0, ACTIVATION_LIMIT);
            add(&mut sums[usize::from(cell.region)], &activations.0);
        }
        let mut forcing = Vec::with_capacity(sample.forcing.iter().map(Vec::len).sum());
        for (owner, places) in sample.forcing.iter().enumerate() {
            for &place in places {
                let surroundings = sample.grid.surroundings(&self.activations, place, FORCING_REACH);
                let inputs = bytemuck::cast([self.activations[usize::from(place)].0, surroundings]);
                forcing.push(ForcingCell { owner, place, inputs, units: [0.0; FORCING_UNITS] });
            }
        }
        head(rows, sample.context.index()).forward(&sums, forcing)
    }

    /// Leaves the slopes of the cells' logits in `logits`, and returns those of the policy's vectors.
    #[inline(always)]
    fn learn_policy(
        &mut self,
        sample: &Sample,
        [own_vector, around_vector]: &[[f32; CHANNELS]; 2],
        (head, gradient): (&FloatHead, &mut FloatHead),
        loss: &mut Loss,
    ) -> [[f32; CHANNELS]; 2] {
        let Self { activations, cell_slopes, logits } = self;
        logits.resize(sample.cells.len(), 0.0);
        for (logit, cell) in logits.iter_mut().zip(&sample.cells) {
            if cell.is_option {
                *logit = dot(&activations[usize::from(cell.place)].0, own_vector)
                    + dot(&sample.grid.surroundings(activations, cell.place, POLICY_REACH), around_vector);
            }
        }
        head.learn_policy(gradient, sample, logits, loss);
        let mut vector_slopes = [[0.0; CHANNELS]; 2];
        for (&slope, cell) in logits.iter().zip(&sample.cells) {
            add_scaled(&mut vector_slopes[0], slope, &activations[usize::from(cell.place)].0);
            if slope.abs() > LEAST_SLOPE {
                let surroundings = sample.grid.surroundings(activations, cell.place, POLICY_REACH);
                add_scaled(&mut vector_slopes[1], slope, &surroundings);
                let mut slopes = [0.0; CHANNELS];
                add_scaled(&mut slopes, slope, around_vector);
                sample.grid.pass_back(activations, cell.place, POLICY_REACH, slopes, cell_slopes);
            }
        }
        vector_slopes
    }
}

impl Model for NetworkModel {
    const NAME: &str = "network";

    fn fresh_rows(rng: &mut fastrand::Rng) -> Vec<FloatRow> {
        let mut rows = vec![FloatRow::ZERO; USED_ROW_COUNT];
        // Every channel starts just awake, and the random head drives them apart.
        rows[..FIRST_COMBO_ROW].fill(FloatRow([1.0 / ONE; CHANNELS]));
        let random = FloatHead::random(rng);
        (0..Context::COUNT).for_each(|context| *head_mut(&mut rows, context) = random);
        rows
    }

    fn import(weights: &Weights) -> Option<Vec<FloatRow>> {
        let Weights::Network(network) = weights else { return None };
        let stored = network.lines.iter().chain(network.combos.as_flattened().as_flattened());
        let mut rows: Vec<FloatRow> =
            stored.map(|row| FloatRow(row.0.map(|weight| f32::from(weight) / ONE))).collect();
        rows.resize(USED_ROW_COUNT, FloatRow::ZERO);
        for (context, stored) in network.heads.iter().enumerate() {
            *head_mut(&mut rows, context) = FloatHead::from_quantised(stored);
        }
        Some(rows)
    }

    fn export(rows: &[FloatRow]) -> Weights {
        let mut network: Box<Network> = bytemuck::zeroed_box();
        let stored = network.lines.iter_mut().chain(network.combos.as_flattened_mut().as_flattened_mut());
        stored
            .zip(rows)
            .for_each(|(stored, row)| *stored = Row(row.0.map(|weight| (weight * ONE).round() as i8)));
        network.heads = std::array::from_fn(|context| head(rows, context).quantise());
        Weights::Network(network.into())
    }

    #[inline(always)]
    fn settle(index: usize, row: &mut FloatRow) {
        if index < FIRST_HEAD_ROW {
            for weight in &mut row.0 {
                *weight = (*weight * ONE).clamp(i8::MIN.into(), i8::MAX.into()).round_ties_even() / ONE;
            }
        }
    }

    fn condition(&mut self, samples: &[Sample], rows: &mut [FloatRow], seed: u64) -> Conditioning {
        let mut measure = |rows: &[FloatRow]| {
            Conditioning::measure(
                &samples.iter().map(|sample| self.forward(sample, rows)).collect::<Vec<_>>(),
            )
        };
        let before = measure(rows);
        // Alike in every context, since the contexts learn together.
        (0..Context::COUNT)
            .for_each(|context| before.wake(head_mut(rows, context), &mut fastrand::Rng::with_seed(seed)));
        measure(rows)
    }

    #[inline(always)]
    fn learn(&mut self, sample: &Sample, rows: &[FloatRow], gradient: &mut [FloatRow], loss: &mut Loss) {
        let (context, trace) = (sample.context.index(), self.forward(sample, rows));
        let value_slope = loss.judge_value(sample, trace.value_logit);
        let doubt_slope = loss.judge_doubt(sample, trace.value_logit, trace.doubt);

        self.cell_slopes.clear();
        self.cell_slopes.resize(self.activations.len(), FloatRow::ZERO);
        let (head, head_gradient) = (head(rows, context), head_mut(gradient, context));
        let vector_slopes = self.learn_policy(sample, &trace.policy_vectors, (head, head_gradient), loss);
        let Self { activations, cell_slopes, logits } = self;
        let sum_slopes = head.backward(
            head_gradient,
            &trace,
            [value_slope, doubt_slope],
            vector_slopes,
            #[inline(always)]
            |place, [own, around]| {
                add(&mut cell_slopes[usize::from(place)].0, &own);
                sample.grid.pass_back(activations, place, FORCING_REACH, around, cell_slopes);
            },
        );
        for (cell, &logit_slope) in sample.cells.iter().zip(&*logits) {
            let (place, mut slopes) = (usize::from(cell.place), sum_slopes[usize::from(cell.region)]);
            add(&mut slopes, &cell_slopes[place].0);
            add_scaled(&mut slopes, logit_slope, &trace.policy_vectors[0]);
            let slopes = unclipped(slopes, &activations[place].0, 0.0, ACTIVATION_LIMIT);
            for row in cell.rows(sample.context) {
                add(&mut gradient[row].0, &slopes);
            }
        }
    }
}

/// Adds as the kernels do. Partial sums seldom saturate, so the way back ignores that they can.
#[inline(always)]
fn saturated(mut sum: [f32; CHANNELS], term: &[f32; CHANNELS]) -> [f32; CHANNELS] {
    add(&mut sum, term);
    clipped(sum, LOWEST, ACTIVATION_LIMIT)
}
