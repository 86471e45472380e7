//! The discs as two bitboards, seen by the side to move.

use super::Square;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    /// The mover's discs.
    pub own: u64,
    pub other: u64,
}

impl Board {
    pub const START: Self = Self { own: 0x0000_0008_1000_0000, other: 0x0000_0010_0800_0000 };

    #[inline(always)]
    pub fn empty(self) -> u64 {
        !(self.own | self.other)
    }

    #[inline(always)]
    pub fn empty_count(self) -> u32 {
        self.empty().count_ones()
    }

    /// The opponent's view once the mover has played `square` and turned `flips`.
    #[inline(always)]
    pub fn played(self, square: Square, flips: u64) -> Self {
        Self { own: self.other ^ flips, other: self.own ^ flips ^ square.bit() }
    }

    #[inline(always)]
    pub fn passed(self) -> Self {
        Self { own: self.other, other: self.own }
    }

    /// The mover's lead if the game ended here. Empty squares count for the winner.
    #[inline(always)]
    pub fn final_margin(self) -> i32 {
        let lead = self.own.count_ones() as i32 - self.other.count_ones() as i32;
        lead + lead.signum() * self.empty_count() as i32
    }

    /// The one board that stands for all eight rotations and reflections of this one.
    pub fn canonical(self) -> Self {
        let (mut image, mut least) = (self, self);
        for _ in 0..4 {
            image = Self { own: transpose(image.own), other: transpose(image.other) };
            least = least.min(image);
            image = Self { own: image.own.swap_bytes(), other: image.other.swap_bytes() };
            least = least.min(image);
        }
        least
    }
}

/// Swaps rows with columns.
fn transpose(set: u64) -> u64 {
    super::Squares(set).fold(0, |image, square| image | 1 << (8 * square.x() + square.y()))
}
