//! The command line of `fivefold`: one folder for each family of subcommands.

mod interrupt;
mod matches;
#[cfg(feature = "web")]
mod site;
mod study;
mod training;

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
    #[cfg(feature = "web")]
    #[command(flatten)]
    Site(site::Command),
    #[command(flatten)]
    Study(study::Command),
    #[command(flatten)]
    Matches(matches::Command),
    #[command(flatten)]
    Training(training::Command),
}

impl Cli {
    pub fn run(self) -> anyhow::Result<()> {
        match self.command {
            #[cfg(feature = "web")]
            Command::Site(command) => command.run(),
            Command::Study(command) => command.run(),
            Command::Matches(command) => command.run(),
            Command::Training(command) => command.run(),
        }
    }
}
