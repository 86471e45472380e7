//! The generalised sequential probability ratio test.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Pairs, expected_score};

/// Tests H0, that the first engine leads by `elo0`, against H1, that it leads by `elo1`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of accepting H1 when H0 is true.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    pub beta: f64,
}

impl Sprt {
    pub fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    pub fn log_likelihood_ratio(&self, pairs: &Pairs) -> f64 {
        pairs.surprise(expected_score(self.elo0)) - pairs.surprise(expected_score(self.elo1))
    }
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers: Result<Vec<f64>, _> = text.split(',').map(|number| number.trim().parse()).collect();
        let (elo0, elo1, alpha, beta) = match numbers.as_deref() {
            Ok(&[elo0, elo1]) => (elo0, elo1, 0.05, 0.05),
            Ok(&[elo0, elo1, alpha, beta]) => (elo0, elo1, alpha, beta),
            _ => return Err("write ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA"),
        };
        if !(-1000.0 <= elo0 && elo0 < elo1 && elo1 <= 1000.0) {
            Err("ELO0 must be less than ELO1, and both within 1000 of zero")
        } else if ![alpha, beta].iter().all(|&rate| 0.0 < rate && rate < 0.5) {
            Err("ALPHA and BETA must lie between 0 and 0.5")
        } else {
            Ok(Self { elo0, elo1, alpha, beta })
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Hypothesis {
    H0,
    H1,
}

/// A test in progress. It stands still once it has a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct SprtState {
    #[serde(flatten)]
    pub test: Sprt,
    pub bounds: [f64; 2],
    pub pairs: Pairs,
    pub llr: f64,
    pub verdict: Option<Hypothesis>,
}

impl SprtState {
    pub fn new(test: Sprt) -> Self {
        Self { test, bounds: test.bounds(), pairs: Pairs::default(), llr: 0.0, verdict: None }
    }

    pub fn add(&mut self, half_points: usize) {
        if self.verdict.is_some() {
            return;
        }
        self.pairs.add(half_points);
        self.llr = self.test.log_likelihood_ratio(&self.pairs);
        self.verdict = match self.llr {
            _ if self.pairs.count() < 2 => None,
            llr if llr <= self.bounds[0] => Some(Hypothesis::H0),
            llr if llr >= self.bounds[1] => Some(Hypothesis::H1),
            _ => None,
        };
    }
}
