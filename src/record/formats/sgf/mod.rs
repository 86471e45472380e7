//! SGF (`FF[4]GM[4]`), which holds all of the model.

mod go;
mod node;
mod read;
mod syntax;
mod values;
mod write;

pub use read::read;
pub use syntax::{declared_encodings, is_sgf};
pub use write::to_sgf;
