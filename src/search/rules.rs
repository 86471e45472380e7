//! The rule as a type, so that a node never asks which one is in force.
//!
//! What counts as a five lives in the board's tables. Rules that differ only there share a type.

pub trait RuleFamily {
    /// Some empty points are forbidden.
    const HAS_FOULS: bool = false;
    /// A five can be stopped by shutting its ends, so a four may have several blocks.
    const HAS_SHUT_FIVES: bool = false;
}

/// Freestyle and standard.
pub struct Gomoku;
pub struct Renju;
pub struct Caro;

impl RuleFamily for Gomoku {}

impl RuleFamily for Renju {
    const HAS_FOULS: bool = true;
}

impl RuleFamily for Caro {
    const HAS_SHUT_FIVES: bool = true;
}
