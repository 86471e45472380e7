//! How wide a search for fours is.

/// Which sequences of fours a search tries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Scope {
    /// The most fours before the five.
    pub fours: u8,
    /// Without this, only fours that build on each other are tried, and failure proves nothing.
    pub is_complete: bool,
}

impl Scope {
    /// No board has room for more fours than this.
    pub const ALL: Self = Self::complete(u8::MAX);
    pub const LIKELY: Self = Self { fours: 12, is_complete: false };

    pub const fn complete(fours: u8) -> Self {
        Self { fours, is_complete: true }
    }

    pub fn after_one_four(self) -> Self {
        if self == Self::ALL { self } else { Self { fours: self.fours - 1, ..self } }
    }
}
