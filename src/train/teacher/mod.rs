//! The games of a teacher: a network too large to play with, whose labels the engine's network learns.
//!
//! The teacher itself runs on a GPU, in `scripts/teacher`, and sees positions a batch at a time.
//! A [`Pool`] plays its games, and a [`Memory`] draws the batches that it learns from.

mod canvas;
mod memory;
mod pool;
mod record;
mod situation;
mod table;
mod tree;

pub use canvas::{Canvas, Facts};
pub use memory::Memory;
pub use pool::Pool;
