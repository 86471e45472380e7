//! Reversi: the engine against literal references, and `fivefold-reversi` through real pipes.

mod botzone;
mod commands;
mod evaluation;
mod nboard;
mod records;
mod rules;
mod search;
mod support;
mod training;
