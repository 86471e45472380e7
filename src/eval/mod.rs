//! Scores, and the two evaluations: tables and the network.

mod evaluator;
pub mod features;
pub mod network;
mod score;
pub mod simd;
pub mod tables;
mod weights;

pub use evaluator::{Doubt, Estimate, Evaluator, RatedMove};
pub use score::Score;
pub use weights::Weights;
