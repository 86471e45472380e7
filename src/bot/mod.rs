//! `pbrain-fivefold`: the search behind the Gomocup protocol.

mod balance;
mod bench;
mod brain;
mod cli;
mod clock;
mod commentary;
mod inbox;
mod output;
mod settings;
mod stones;
mod swap2;

pub use cli::Cli;
