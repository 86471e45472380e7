//! What players ask of an engine besides moves: a drawn board and a review of a game.

mod drawing;
mod review;

pub use drawing::Drawing;
pub use review::{BetterMove, Judgement, Review, ReviewedMove, review};
