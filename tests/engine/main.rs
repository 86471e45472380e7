//! The board, the search and the engine binary.

mod allocation;
mod announced_wins;
mod bench;
mod board;
mod evaluation;
mod referee;
mod search;
mod support;
mod teacher;
mod training;
