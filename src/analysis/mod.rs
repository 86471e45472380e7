//! What players ask of an engine besides moves: distinct lines, reviews, puzzles and an opening book.

pub mod book;
mod chance;
mod distinct;
mod drawing;
mod fingerprint;
pub mod folder;
mod puzzle;
mod review;

pub use distinct::with_mirror_duplicates;
pub use drawing::Drawing;
pub use puzzle::{Answer, Puzzle};
pub use review::{
    BetterMove, DecisionKind, Judgement, Performance, Review, ReviewedDecision, ReviewedMove, annotate,
    review_record,
};
