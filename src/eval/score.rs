//! How good a position is for the side to move.

use std::fmt;
use std::ops::{Add, Neg, Sub};

/// An estimate in units of [`Score::PER_LOGIT`], or a forced result with its distance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(i32);

const WIN: i32 = 30_000;
/// Every forced result lies this close to `WIN`, or to its negation.
const LONGEST_WIN: i32 = 1_000;
const LARGEST_ESTIMATE: i32 = 6_000;

impl Score {
    /// Points for each unit of the log-odds of winning.
    pub const PER_LOGIT: f32 = 200.0;
    pub const DRAW: Self = Self(0);
    /// Above every real score.
    pub const INFINITE: Self = Self(WIN + 1);

    #[inline(always)]
    pub fn estimate(value: i32) -> Self {
        Self(value.clamp(-LARGEST_ESTIMATE, LARGEST_ESTIMATE))
    }

    /// The side to move makes its five on ply `plies`, counting its next move as 1.
    #[inline(always)]
    pub fn win_in(plies: usize) -> Self {
        Self(WIN - plies as i32)
    }

    #[inline(always)]
    pub fn loss_in(plies: usize) -> Self {
        -Self::win_in(plies)
    }

    #[inline(always)]
    pub fn value(self) -> i32 {
        self.0
    }

    #[inline(always)]
    pub fn is_win(self) -> bool {
        self.0 > WIN - LONGEST_WIN
    }

    #[inline(always)]
    pub fn is_loss(self) -> bool {
        (-self).is_win()
    }

    #[inline(always)]
    pub fn is_decisive(self) -> bool {
        self.is_win() || self.is_loss()
    }

    pub fn plies_to_win(self) -> Option<u32> {
        self.is_win().then(|| (WIN - self.0).unsigned_abs())
    }

    pub fn plies_to_loss(self) -> Option<u32> {
        (-self).plies_to_win()
    }

    /// The expected result from 0 to 1, a draw counting half.
    pub fn win_chance(self) -> f64 {
        if self.is_decisive() {
            return f64::from(self.is_win());
        }
        1.0 / (1.0 + (-f64::from(self.0) / f64::from(Self::PER_LOGIT)).exp())
    }

    /// The same score with a forced result `plies` further off; negative brings it nearer.
    #[inline(always)]
    pub fn delayed(self, plies: i32) -> Self {
        if self.is_decisive() { Self(self.0 - self.0.signum() * plies) } else { self }
    }

    #[inline(always)]
    pub fn to_bits(self) -> u16 {
        self.0 as u16
    }

    #[inline(always)]
    pub fn from_bits(bits: u16) -> Self {
        Self(i32::from(bits as i16))
    }
}

impl Neg for Score {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add<i32> for Score {
    type Output = Self;

    #[inline(always)]
    fn add(self, margin: i32) -> Self {
        Self(self.0 + margin)
    }
}

impl Sub<i32> for Score {
    type Output = Self;

    #[inline(always)]
    fn sub(self, margin: i32) -> Self {
        Self(self.0 - margin)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match (self.plies_to_win(), self.plies_to_loss()) {
            (Some(plies), _) => format!("+M{plies}"),
            (_, Some(plies)) => format!("-M{plies}"),
            _ => self.0.to_string(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forced_results_keep_their_distance() {
        assert_eq!(Score::win_in(7).to_string(), "+M7");
        assert_eq!(Score::from_bits(Score::loss_in(9).delayed(-5).to_bits()).to_string(), "-M4");
        assert_eq!(Score::estimate(-35).delayed(3).to_string(), "-35");
        assert!(!Score::estimate(i32::MAX).is_decisive());
    }

    #[test]
    fn win_chance_is_logistic() {
        assert_eq!(
            [Score::loss_in(2), Score::DRAW, Score::win_in(1)].map(Score::win_chance),
            [0.0, 0.5, 1.0]
        );
        assert!((Score::estimate(200).win_chance() - 0.731).abs() < 0.001);
    }
}
