//! How wrong a model is about a position, and which way its outputs should move.

use std::fmt;
use std::ops::AddAssign;

use crate::train::data::Sample;

/// The policy's loss counts this much beside the value's. They share the cells' channels, and play depends
/// far more on the value.
const POLICY_WEIGHT: f32 = 0.05;

/// The same for the doubt's squared error, in logits.
const DOUBT_WEIGHT: f32 = 0.03;
/// A search that overturns a value by more logits than this, as a forced win does, counts as this many.
const LARGEST_SURPRISE: f32 = 2.0;
/// Beyond these logits a game is as good as decided, and nothing further is a surprise.
const DECIDED: f32 = 6.0;
/// Further below the top logit than this, a move's share is too small to learn from.
const NEGLIGIBLE: f32 = 9.0;

/// Totals over some positions.
#[derive(Clone, Copy, Debug, Default)]
pub struct Loss {
    pub positions: u64,
    /// Cross-entropy, in nats.
    value: f64,
    value_hits: u64,
    /// Squared error, in logits.
    doubt: f64,
    choices: u64,
    policy: f64,
    policy_hits: u64,
}

impl Loss {
    /// Counts a predicted value, and returns the slope of its logit.
    pub fn judge_value(&mut self, sample: &Sample, logit: f32) -> f32 {
        self.positions += 1;
        self.value += f64::from(logit.max(0.0) + (-logit.abs()).exp().ln_1p() - sample.target.value * logit);
        self.value_hits += u64::from((logit > 0.0) == (sample.target.value > 0.5));
        1.0 / (1.0 + (-logit).exp()) - sample.target.value
    }

    /// Counts a guess at how far `logit` is from the search's score, and returns the slope of the guess.
    pub fn judge_doubt(&mut self, sample: &Sample, logit: f32, doubt: f32) -> f32 {
        let surprise = sample.target.searched_logit.clamp(-DECIDED, DECIDED) - logit.clamp(-DECIDED, DECIDED);
        let error = doubt - surprise.abs().min(LARGEST_SURPRISE);
        self.doubt += f64::from(error * error);
        2.0 * DOUBT_WEIGHT * error
    }

    /// Counts a logit for each cell, and writes their slopes over `slopes`, which are all zero.
    pub fn judge_policy(&mut self, sample: &Sample, logits: &[f32], slopes: &mut [f32]) {
        let Some(&(best, _)) = sample.target.moves.first() else { return };
        let mut top = f32::NEG_INFINITY;
        for (cell, &logit) in sample.cells.iter().zip(logits) {
            if cell.is_option && logit > top {
                top = logit;
            }
        }
        let mut total = 0.0;
        for ((cell, &logit), slope) in sample.cells.iter().zip(logits).zip(&mut *slopes) {
            if cell.is_option && logit > top - NEGLIGIBLE {
                *slope = (logit - top).exp();
                total += *slope;
            }
        }
        for slope in &mut slopes[..sample.cells.len()] {
            *slope *= POLICY_WEIGHT / total;
        }
        for &(point, weight) in &sample.target.moves {
            let cell = sample.geometry.cell(point);
            slopes[cell] -= POLICY_WEIGHT * weight;
            self.policy += f64::from(weight * (total.ln() + top - logits[cell]));
        }
        self.choices += 1;
        self.policy_hits += u64::from(logits[sample.geometry.cell(best)] == top);
    }

    /// What training minimises, for each position.
    pub fn mean(&self) -> f64 {
        let total =
            self.value + f64::from(POLICY_WEIGHT) * self.policy + f64::from(DOUBT_WEIGHT) * self.doubt;
        total / self.positions.max(1) as f64
    }
}

impl AddAssign for Loss {
    fn add_assign(&mut self, other: Self) {
        self.positions += other.positions;
        self.value += other.value;
        self.value_hits += other.value_hits;
        self.doubt += other.doubt;
        self.choices += other.choices;
        self.policy += other.policy;
        self.policy_hits += other.policy_hits;
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (positions, choices) = (self.positions.max(1) as f64, self.choices.max(1) as f64);
        write!(
            f,
            "value {:.4} ({:.1}% right), ",
            self.value / positions,
            100.0 * self.value_hits as f64 / positions
        )?;
        if self.doubt > 0.0 {
            write!(f, "doubt {:.4}, ", self.doubt / positions)?;
        }
        write!(
            f,
            "policy {:.4} ({:.1}% first)",
            self.policy / choices,
            100.0 * self.policy_hits as f64 / choices
        )
    }
}
