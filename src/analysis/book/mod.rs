//! An opening book that grows: positions from games and libraries, valued by the engine's search.

mod editor;
mod export;
mod import;
mod journal;
mod key;
mod lookup;
mod positions;
mod values;

pub use editor::{Editor, Growth};
pub use import::Intake;
pub use journal::BookError;
pub use lookup::{Advice, Book, BookMove, Totals};
pub use positions::Tally;
