//! How far a node is still to be searched, in fractions of a ply.

use std::ops::{Add, AddAssign, Sub, SubAssign};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Depth(i32);

const UNITS_PER_PLY: i32 = 64;
/// A stored depth keeps eighths of a ply.
const UNITS_PER_STORED: i32 = 8;

impl Depth {
    pub const ZERO: Self = Self(0);
    pub const PLY: Self = Self::plies(1);
    pub const MAX_PLIES: u32 = 100;

    pub const fn plies(plies: i32) -> Self {
        Self(plies * UNITS_PER_PLY)
    }

    /// In 64ths of a ply, as tunables give it.
    #[inline(always)]
    pub const fn units(units: i32) -> Self {
        Self(units)
    }

    #[inline(always)]
    pub fn whole_plies(self) -> i32 {
        self.0 / UNITS_PER_PLY
    }

    /// `amount` for every ply.
    #[inline(always)]
    pub fn times(self, amount: i32) -> i32 {
        self.0 * amount / UNITS_PER_PLY
    }

    #[inline(always)]
    pub fn half(self) -> Self {
        Self(self.0 / 2)
    }

    /// Ten bits, rounded up so that an entry serves the depth that made it.
    #[inline(always)]
    pub fn to_bits(self) -> u64 {
        ((self.0 + UNITS_PER_STORED - 1) / UNITS_PER_STORED).clamp(0, 1023) as u64
    }

    #[inline(always)]
    pub fn from_bits(bits: u64) -> Self {
        Self((bits % 1024) as i32 * UNITS_PER_STORED)
    }
}

impl Add for Depth {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Depth {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl AddAssign for Depth {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl SubAssign for Depth {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        self.0 -= other.0;
    }
}
