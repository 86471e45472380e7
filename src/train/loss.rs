//! How wrong a model is about a position, and which way its outputs should move.

use std::fmt;

use super::samples::Sample;

/// The policy's loss counts this much beside the value's. Its labels are far noisier.
pub const POLICY_WEIGHT: f32 = 0.15;

/// The same for the doubt's squared error, in logits.
const DOUBT_WEIGHT: f32 = 0.03;
/// A search that overturns a value by more logits than this, as a forced win does, counts as this many.
const LARGEST_SURPRISE: f32 = 2.0;
/// Beyond these logits a game is as good as decided, and nothing further is a surprise.
const DECIDED: f32 = 6.0;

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
    #[inline(always)]
    pub fn judge_value(&mut self, sample: &Sample, logit: f32) -> f32 {
        self.positions += 1;
        self.value += f64::from(logit.max(0.0) + (-logit.abs()).exp().ln_1p() - sample.value * logit);
        self.value_hits += u64::from((logit > 0.0) == (sample.value > 0.5));
        1.0 / (1.0 + (-logit).exp()) - sample.value
    }

    /// Counts a guess at how far `logit` is from the search's score, and returns the slope of the guess.
    #[inline(always)]
    pub fn judge_doubt(&mut self, sample: &Sample, logit: f32, doubt: f32) -> f32 {
        let surprise = sample.searched_logit.clamp(-DECIDED, DECIDED) - logit.clamp(-DECIDED, DECIDED);
        let error = doubt - surprise.abs().min(LARGEST_SURPRISE);
        self.doubt += f64::from(error * error);
        2.0 * DOUBT_WEIGHT * error
    }

    /// Counts a logit for each cell, minus infinity where it is no option, and turns them into their slopes.
    #[inline(always)]
    pub fn judge_policy(&mut self, best: usize, logits: &mut [f32]) {
        // Further below the top than this, a move's share is too small to learn from.
        const NEGLIGIBLE: f32 = -11.0;
        let top = logits.iter().copied().fold(f32::NEG_INFINITY, f32::max);
        let best_logit = logits[best] - top;
        let mut total = 0.0;
        for logit in logits.iter_mut() {
            *logit = if *logit - top > NEGLIGIBLE { (*logit - top).exp() } else { 0.0 };
            total += *logit;
        }
        logits.iter_mut().for_each(|share| *share *= POLICY_WEIGHT / total);
        logits[best] -= POLICY_WEIGHT;
        self.choices += 1;
        self.policy += f64::from(total.ln() - best_logit);
        self.policy_hits += u64::from(best_logit == 0.0);
    }

    /// The sum that training minimises.
    #[cfg(test)]
    pub fn total(&self) -> f64 {
        self.value + f64::from(POLICY_WEIGHT) * self.policy + f64::from(DOUBT_WEIGHT) * self.doubt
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
