//! The subcommands that study positions and games.

mod analyse;
mod book;
mod common;
mod convert;
mod game_input;
mod many_games;
mod record_output;
mod review;
mod review_many;
mod solve;

use std::io;

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(alias = "analyze")]
    Analyse(analyse::AnalyseCommand),
    Solve(solve::SolveCommand),
    Review(review::ReviewCommand),
    Book(book::BookCommand),
    Convert(convert::ConvertCommand),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        let outcome = match self {
            Self::Analyse(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Review(command) => command.run(),
            Self::Book(command) => command.run(),
            Self::Convert(command) => command.run(),
        };
        let is_unread = |cause: &io::Error| cause.kind() == io::ErrorKind::BrokenPipe;
        match outcome {
            // A reader such as `head` has seen all that it wants.
            Err(error) if error.downcast_ref().is_some_and(is_unread) => Ok(()),
            outcome => outcome,
        }
    }
}
