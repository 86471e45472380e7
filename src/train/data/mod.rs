//! From games on disk to positions that a model can learn from.

mod corpus;
mod geometry;
mod lesson;
mod sample;
pub mod shard;

pub use corpus::{Corpus, CorpusError, Window};
pub use geometry::{Geometry, MAX_REACH};
pub use lesson::{Lesson, Replayer, Teaching};
pub use sample::{FIRST_COMBO_ROW, ROW_COUNT, Sample, Target, combo_row};
