//! The search: principal variation search with Multi-ProbCut, which turns into an exact solver
//! when its depth reaches the end of the game.

mod cache;
mod endgame;
mod engine;
mod last_squares;
mod node;
mod ordering;
pub mod probcut;
mod request;
mod root;
mod split;
mod table;
mod worker;

pub use engine::{Config, Engine, MAX_THREADS, forced_move};
pub use request::{Analysis, Limits, Line, ShouldStop};
