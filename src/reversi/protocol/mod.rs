//! The text of the two protocols, for both ends. Nothing here reads a pipe or searches.

pub mod botzone;
pub mod nboard;
