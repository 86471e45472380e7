//! Elo, its interval, the sequential test and ratings, all from game pairs and in logistic Elo.

mod pairs;
mod ratings;
mod sprt;

pub use pairs::Pairs;
pub use ratings::ratings;
use serde::Serialize;
pub use sprt::{Hypothesis, Sprt, SprtState};

/// The two-sided 95% point of the normal distribution.
const Z_95: f64 = 1.959_963_984_540_054;
const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

/// An estimate and its 95% interval. A perfect score makes some of them infinite.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Elo {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Elo {
    pub const ZERO: Self = Self { value: 0.0, low: 0.0, high: 0.0 };

    pub fn plus(self, offset: f64) -> Self {
        Self { value: self.value + offset, low: self.low + offset, high: self.high + offset }
    }

    /// The same lead, as the opponent sees it.
    pub fn reversed(self) -> Self {
        Self { value: -self.value, low: -self.high, high: -self.low }
    }
}

pub fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + (-elo / ELO_PER_LOGIT).exp())
}

pub fn elo_of_score(score: f64) -> f64 {
    ELO_PER_LOGIT * (score / (1.0 - score)).ln()
}
