//! The SQLite database in the games folder. All of the server's SQL is in this module.

mod database;
mod entries;
mod explorer;
mod listing;
mod positions;
mod puzzles;

pub use database::{Database, Store};
pub use entries::Commit;
pub use puzzles::StoredPuzzle;
