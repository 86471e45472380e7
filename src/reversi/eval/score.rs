//! Disc differences, in eighths of a disc.

use std::fmt;
use std::ops::{Add, Neg, Sub};

/// For the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(i32);

impl Score {
    pub const EIGHTHS_PER_DISC: i32 = 8;
    /// The smallest step.
    pub const GRAIN: Self = Self(1);
    pub const WIPEOUT: Self = Self::from_discs(64);
    /// Beyond every real score.
    pub const INFINITE: Self = Self::from_discs(66);

    #[inline(always)]
    pub const fn from_discs(discs: i32) -> Self {
        Self(discs * Self::EIGHTHS_PER_DISC)
    }

    #[inline(always)]
    pub const fn from_eighths(eighths: i32) -> Self {
        Self(eighths)
    }

    /// Kept short of a wipeout, so that a real one is preferred.
    #[inline(always)]
    pub fn estimate(eighths: i32) -> Self {
        Self(eighths.clamp(1 - Self::WIPEOUT.0, Self::WIPEOUT.0 - 1))
    }

    #[inline(always)]
    pub const fn eighths(self) -> i32 {
        self.0
    }

    pub fn discs(self) -> f32 {
        self.0 as f32 / Self::EIGHTHS_PER_DISC as f32
    }

    /// A rough chance of winning, for display: the more squares are empty, the less a lead means.
    /// Give no empty squares for an exact score.
    pub fn win_chance(self, empties: u32) -> f32 {
        let doubt = 0.1 + 0.1 * empties.min(40) as f32;
        1.0 / (1.0 + (-self.discs() / doubt).exp())
    }

    /// The least final result that is no lower. Final results are even numbers of discs.
    #[inline(always)]
    pub fn next_result(self) -> i32 {
        const STEP: i32 = 2 * Score::EIGHTHS_PER_DISC;
        2 * (self.0 + STEP - 1).div_euclid(STEP)
    }
}

impl Neg for Score {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add for Score {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Score {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:+.2}", self.discs()))
    }
}
