//! The tables in floating point. They use two lanes of the network's rows for combination codes.

use super::factors::{FIRST_COMBO_ROW, FIRST_HEAD_ROW, USED_ROW_COUNT};
use super::floats::FloatRow;
use super::loss::Loss;
use super::model::{Model, head, head_mut};
use super::samples::Sample;
use crate::board::Combo;
use crate::eval::network::VALUE_BIAS;
use crate::eval::tables::Tables;
use crate::eval::{RatedMove, Score, Weights};

const VALUE_LANE: usize = 0;
const POLICY_LANE: usize = 1;
/// A value is a sum over hundreds of cells, so its weights move in smaller steps.
const VALUE_STEP: f32 = 0.1;
/// From a lane to the stored integer.
const VALUE_ONE: f32 = VALUE_STEP * Score::PER_LOGIT * Tables::VALUE_SCALE as f32;
const POLICY_ONE: f32 = RatedMove::PER_LOGIT;

#[derive(Default)]
pub struct TablesModel {
    logits: Vec<f32>,
}

/// The context, owner and code of each row for a combination code.
fn combo_rows() -> impl Iterator<Item = (usize, (usize, usize, usize))> {
    let place = |n: usize| (n / Combo::CODE_COUNT / 2, n / Combo::CODE_COUNT % 2, n % Combo::CODE_COUNT);
    (FIRST_COMBO_ROW..FIRST_HEAD_ROW).map(move |row| (row, place(row - FIRST_COMBO_ROW)))
}

impl Model for TablesModel {
    const NAME: &str = "tables";

    fn fresh_rows(_rng: &mut fastrand::Rng) -> Vec<FloatRow> {
        vec![FloatRow::ZERO; USED_ROW_COUNT]
    }

    fn import(weights: &Weights) -> Option<Vec<FloatRow>> {
        let Weights::Tables(tables) = weights else { return None };
        let mut rows = vec![FloatRow::ZERO; USED_ROW_COUNT];
        for (row, (context, owner, code)) in combo_rows() {
            rows[row].0[VALUE_LANE] = f32::from(tables.0[context].value[owner][code]) / VALUE_ONE;
            rows[row].0[POLICY_LANE] = f32::from(tables.0[context].policy[owner][code]) / POLICY_ONE;
        }
        for (context, tables) in tables.0.iter().enumerate() {
            let head = head_mut(&mut rows, context);
            head.nearness = tables.nearness.map(|table| table.map(|rating| f32::from(rating) / POLICY_ONE));
            head.biases[VALUE_BIAS] = f32::from(tables.tempo) / Score::PER_LOGIT;
        }
        Some(rows)
    }

    fn export(rows: &[FloatRow]) -> Weights {
        let mut tables: Box<Tables> = bytemuck::zeroed_box();
        for (row, (context, owner, code)) in combo_rows() {
            tables.0[context].value[owner][code] = (rows[row].0[VALUE_LANE] * VALUE_ONE).round() as i16;
            tables.0[context].policy[owner][code] = (rows[row].0[POLICY_LANE] * POLICY_ONE).round() as i16;
        }
        for (context, tables) in tables.0.iter_mut().enumerate() {
            tables.nearness = head(rows, context).quantise().nearness;
            tables.tempo = (head(rows, context).biases[VALUE_BIAS] * Score::PER_LOGIT).round() as i16;
        }
        Weights::Tables(tables.into())
    }

    /// Stones have code 0 too, and the engine's running sum does not count them.
    #[inline(always)]
    fn settle(index: usize, row: &mut FloatRow) {
        if (FIRST_COMBO_ROW..FIRST_HEAD_ROW).contains(&index)
            && (index - FIRST_COMBO_ROW).is_multiple_of(Combo::CODE_COUNT)
        {
            row.0[VALUE_LANE] = 0.0;
        }
    }

    #[inline(always)]
    fn learn(&mut self, sample: &Sample, rows: &[FloatRow], gradient: &mut [FloatRow], loss: &mut Loss) {
        let context = sample.context.index();
        let lane_sums = |lane: usize| {
            sample.cells.iter().map(move |cell| {
                cell.combo_rows(sample.context).iter().map(|&row| rows[row].0[lane]).sum::<f32>()
            })
        };
        let value_logit =
            head(rows, context).biases[VALUE_BIAS] + VALUE_STEP * lane_sums(VALUE_LANE).sum::<f32>();
        let value_slope = loss.judge_value(sample, value_logit);
        head_mut(gradient, context).biases[VALUE_BIAS] += value_slope;
        self.logits.clear();
        self.logits.extend(lane_sums(POLICY_LANE));
        head(rows, context).learn_policy(head_mut(gradient, context), sample, &mut self.logits, loss);
        for (cell, &logit_slope) in sample.cells.iter().zip(&self.logits) {
            for (row, code) in cell.combo_rows(sample.context).into_iter().zip(cell.inputs.codes) {
                gradient[row].0[VALUE_LANE] += if code == 0 { 0.0 } else { VALUE_STEP * value_slope };
                gradient[row].0[POLICY_LANE] += logit_slope;
            }
        }
    }
}
