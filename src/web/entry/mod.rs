//! A game or a study, with no I/O. An entry is its [`Origin`] and the [`Change`]s made since, and
//! only those are stored. Every entry has a tree; one that is played here has a game as well.

pub mod discs;
mod draft;
mod export;
mod game;
pub mod lines;
mod state;
mod study;
mod summary;
mod twins;
mod view;

pub use draft::{Draft, on_our_board};
pub use export::Excerpt;
pub use game::{GameChange, GameStart, LiveGame, answers_prompt};
pub use state::{Change, Entry, Origin};
pub use study::Study;
pub use summary::timestamp;
