//! Points, rules, positions and games, judged by a slow and literal referee.

mod grid;
mod pattern;
mod play;
mod point;
pub mod referee;
pub mod reversi;
mod rule;
mod setup;
mod symmetry;

pub use grid::{Grid, Side, Stone};
pub use pattern::Pattern;
pub use play::{Game, IllegalMove, MoveError, Outcome, Position};
pub use point::{Point, PointError, Size, SizeError, format_moves, parse_moves};
pub use referee::Foul;
pub use rule::{Rule, RuleError};
pub use setup::{Setup, SetupError};
pub use symmetry::{CanonicalKey, Symmetry};
