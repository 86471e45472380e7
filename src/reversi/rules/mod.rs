//! Squares, boards, positions and games.

mod board;
mod game;
mod position;
mod square;

pub use board::Board;
pub use game::{Game, MoveError};
pub use position::{IllegalMove, Position, PositionError};
pub use square::{Move, NotationError, Square, Squares};
