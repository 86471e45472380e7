//! The board, the search and the engine binary.

mod board;
mod referee;
mod search;
mod support;
