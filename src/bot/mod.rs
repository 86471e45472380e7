//! `pbrain-fivefold`: the search behind the Gomocup protocol.

mod bench;
mod book;
mod brain;
mod cli;
mod clock;
mod commentary;
mod inbox;
mod output;
mod pondering;
mod settings;
mod stones;

pub use cli::Cli;
