//! Training a model on a corpus, and scoring it.

mod conditioning;
mod factored;
mod factors;
mod learner;
mod loss;
mod optimiser;
mod run;
mod score;
#[cfg(test)]
mod tests;

pub use loss::Loss;
pub use run::{Fit, FitError, Plan, Progress};
pub use score::{score_games, score_held_out};
