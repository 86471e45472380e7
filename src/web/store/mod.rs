//! The SQLite database. All of the server's SQL is in this module.

mod chat;
mod columns;
mod database;
mod entries;
mod explorer;
mod invitations;
mod listing;
mod people;
mod positions;
mod puzzles;
mod queue;
mod ratings;
mod tables;

pub use database::Database;
pub use entries::Commit;
pub use invitations::StoredOffer;
pub use listing::Shelf;
pub use people::Member;
pub use puzzles::StoredPuzzle;
pub use queue::Store;
pub use tables::{SeatedGame, Seating};
