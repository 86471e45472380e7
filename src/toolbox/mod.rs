//! The command line of `fivefold`: one module for each subcommand.

mod analyse;
mod review;
mod selfplay;
mod study;

use clap::{Parser, Subcommand};

/// Tournaments, analysis, training and a browser board for the Fivefold gomoku engine.
#[derive(Parser)]
#[command(name = "fivefold", version)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    #[command(alias = "analyze")]
    Analyse(analyse::AnalyseCommand),
    Review(review::ReviewCommand),
    Selfplay(selfplay::SelfPlayCommand),
}

impl Cli {
    pub fn run(self) -> anyhow::Result<()> {
        match self.command {
            Command::Analyse(command) => command.run(),
            Command::Review(command) => command.run(),
            Command::Selfplay(command) => command.run(),
        }
    }
}
