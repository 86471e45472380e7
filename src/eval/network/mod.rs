//! A value-and-policy network, updated incrementally.
//!
//! Each cell sums six rows of weights: one for the nine cells along each of its lines, and one
//! for what either side would make there. Clipped, these are the cell's activations. They are
//! summed over a 3x3 grid of regions. A cell that makes or prepares a threat also passes, with its
//! follow-ups, through two layers of its own. A few small layers turn all this into a score, and into
//! vectors whose products with a cell, its surroundings and its units rate a move there. Everything is
//! seen from the side to move, and is the same under all symmetries of the board.

mod accumulator;
mod evaluator;
mod first_layout;
mod forcing;
pub mod inputs;
mod weights;

pub use evaluator::NetworkEvaluator;
pub use first_layout::FirstNetwork;
pub use weights::*;
