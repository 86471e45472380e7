//! Points, rules, positions and games, judged by a slow and literal referee.

mod grid;
mod play;
mod point;
pub mod referee;
mod rule;

pub use grid::{Grid, Side, Stone};
pub use play::{Game, IllegalMove, MoveError, Outcome, Position};
pub use point::{Point, PointError, Size, SizeError, Symmetry, format_moves, parse_moves};
pub use referee::Foul;
pub use rule::{Rule, RuleError};
