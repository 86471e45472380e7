//! What the trainer needs of the tables and of the network.

use super::conditioning::Conditioning;
use super::factors::head_rows;
use super::floats::FloatRow;
use super::head::FloatHead;
use super::loss::Loss;
use super::samples::Sample;
use crate::eval::Weights;

/// A model's weights are [`super::factors::USED_ROW_COUNT`] rows, laid out as `factors` says.
pub trait Model: Default {
    const NAME: &str;

    /// Weights to start from when there are none.
    fn fresh_rows(rng: &mut fastrand::Rng) -> Vec<FloatRow>;

    /// `None` if the weights are of another model.
    fn import(weights: &Weights) -> Option<Vec<FloatRow>>;

    fn export(rows: &[FloatRow]) -> Weights;

    /// Makes a row what it will be after export, where the difference is worth learning around.
    fn settle(index: usize, row: &mut FloatRow);

    /// Readies the heads for a run on positions like `samples`.
    fn condition(&mut self, _samples: &[Sample], _rows: &mut [FloatRow], _seed: u64) -> Conditioning {
        Conditioning::default()
    }

    /// Adds a position to `loss`, and its slopes to `gradient`.
    fn learn(&mut self, sample: &Sample, rows: &[FloatRow], gradient: &mut [FloatRow], loss: &mut Loss);
}

#[inline(always)]
pub fn head(rows: &[FloatRow], context: usize) -> &FloatHead {
    bytemuck::from_bytes(bytemuck::cast_slice(&rows[head_rows(context)]))
}

#[inline(always)]
pub fn head_mut(rows: &mut [FloatRow], context: usize) -> &mut FloatHead {
    bytemuck::from_bytes_mut(bytemuck::cast_slice_mut(&mut rows[head_rows(context)]))
}

impl FloatHead {
    /// Turns `logits`, one for each cell, into their slopes, after adding the terms for nearness.
    #[inline(always)]
    pub fn learn_policy(&self, gradient: &mut Self, sample: &Sample, logits: &mut [f32], loss: &mut Loss) {
        let Some(best) = sample.best else { return logits.fill(0.0) };
        for (logit, cell) in logits.iter_mut().zip(&sample.cells) {
            let [last, earlier] = cell.nearness.map(usize::from);
            *logit = if cell.is_option {
                *logit + self.nearness[0][last] + self.nearness[1][earlier]
            } else {
                f32::NEG_INFINITY
            };
        }
        loss.judge_policy(best, logits);
        for (&slope, cell) in logits.iter().zip(&sample.cells).filter(|&(&slope, _)| slope != 0.0) {
            gradient.nearness[0][usize::from(cell.nearness[0])] += slope;
            gradient.nearness[1][usize::from(cell.nearness[1])] += slope;
        }
    }
}
