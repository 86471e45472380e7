//! Reversi: the rules, the engine and the program `fivefold-reversi`.
//! It shares no search code with gomoku.

pub mod cli;
pub mod eval;
pub mod kernels;
mod levels;
pub mod perft;
pub mod protocol;
pub mod record;
mod review;
mod rules;
pub mod search;
pub mod stability;
pub mod train;

pub use eval::{Evaluation, Score};
pub use levels::{Computer, Level};
pub use review::{MoveReview, review};
pub use rules::{
    Board, Game, IllegalMove, Move, MoveError, NotationError, Position, PositionError, Square, Squares,
};
pub use search::{Analysis, Config, Engine, Limits, Line, ShouldStop};
