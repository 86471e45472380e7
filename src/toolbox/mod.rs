//! The command line of `fivefold`: one module for each subcommand.

mod selfplay;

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
    Selfplay(selfplay::SelfPlayCommand),
}

impl Cli {
    pub fn run(self) -> anyhow::Result<()> {
        match self.command {
            Command::Selfplay(command) => command.run(),
        }
    }
}
