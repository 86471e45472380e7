//! The five outcomes of a game pair, and what they say about the expected score.

use serde::Serialize;

use super::{Elo, Z_95, elo_of_score};

/// How many pairs gave the first engine 0, 1/2, 1, 3/2 and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Pairs(pub [u64; 5]);

impl Pairs {
    pub fn add(&mut self, half_points: usize) {
        self.0[half_points] += 1;
    }

    pub fn count(&self) -> u64 {
        self.0.iter().sum()
    }

    /// The outcomes that occurred, as a score from 0 to 1 and a count.
    pub(super) fn outcomes(&self) -> impl Iterator<Item = (f64, f64)> + Clone + use<> {
        let seen = (0u8..).zip(self.0).filter(|&(_, count)| count > 0);
        seen.map(|(half_points, count)| (f64::from(half_points) / 4.0, count as f64))
    }

    pub fn score(&self) -> Option<f64> {
        let points: f64 = self.outcomes().map(|(score, count)| score * count).sum();
        (self.count() > 0).then(|| points / self.count() as f64)
    }

    /// The interval holds the scores that a likelihood-ratio test would not reject. With many pairs
    /// it equals the usual normal one; with few, or all alike, it does not shrink to nothing.
    pub fn elo(&self) -> Option<Elo> {
        let score = self.score()?;
        // As with Student's t, few pairs call for a wider margin.
        let critical = Z_95 * Z_95 * (1.0 + (Z_95 * Z_95 + 1.0) / (2.0 * self.count() as f64));
        let bound = |limit: f64| {
            let is_plausible = |candidate| 2.0 * self.surprise(candidate) <= critical;
            elo_of_score(if score == limit { limit } else { bisect(score, limit, is_plausible) })
        };
        Some(Elo { value: elo_of_score(score), low: bound(0.0), high: bound(1.0) })
    }

    /// The log-likelihood that is lost by assuming the true mean score is `mean`.
    ///
    /// The likeliest distribution with that mean divides each observed frequency by
    /// `1 + tilt * (score - mean)`, and the right tilt is the one that maximises the loss.
    pub(super) fn surprise(&self, mean: f64) -> f64 {
        let gaps = self.outcomes().map(move |(score, count)| (score - mean, count));
        let rises = |tilt: f64| gaps.clone().map(|(gap, n)| n * gap / (1.0 + tilt * gap)).sum::<f64>() > 0.0;
        let tilt = bisect(-1.0 / (1.0 - mean), 1.0 / mean, rises);
        gaps.map(|(gap, count)| count * (tilt * gap).ln_1p()).sum()
    }
}

/// Where `holds` turns false on the way from `inside` to `outside`.
fn bisect(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..40 {
        let middle = inside.midpoint(outside);
        *(if holds(middle) { &mut inside } else { &mut outside }) = middle;
    }
    inside.midpoint(outside)
}
