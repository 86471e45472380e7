//! The one model behind every format: a game is some facts and a tree of moves with notes.

mod game;
mod notes;
mod played;
mod tree;

pub use game::{GameRecord, Info, StatedResult};
pub use notes::{Choice, Mark, Notes, Property, Shape};
pub use tree::{Move, NodeId, Tree};
