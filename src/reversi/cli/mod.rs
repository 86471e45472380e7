//! The command line of `fivefold-reversi`.

mod analyse;
mod botzone;
mod checks;
mod input;
mod nboard;
mod options;
mod solve;
mod training;

use std::time::Duration;

use clap::{Parser, Subcommand};

/// Fivefold's Reversi engine. Without a command it is a Botzone bot.
#[derive(Parser)]
#[command(name = "fivefold-reversi", version, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    bot: botzone::BotzoneCommand,
}

#[derive(Subcommand)]
enum Command {
    Nboard(nboard::NboardCommand),
    Solve(solve::SolveCommand),
    #[command(alias = "analyze")]
    Analyse(analyse::AnalyseCommand),
    Perft(checks::PerftCommand),
    Bench(checks::BenchCommand),
    #[command(flatten)]
    Training(training::Command),
}

impl Cli {
    pub fn run(self) -> anyhow::Result<()> {
        match self.command {
            None => self.bot.run(),
            Some(Command::Nboard(command)) => command.run(),
            Some(Command::Solve(command)) => command.run(),
            Some(Command::Analyse(command)) => command.run(),
            Some(Command::Perft(command)) => command.run(),
            Some(Command::Bench(command)) => command.run(),
            Some(Command::Training(command)) => command.run(),
        }
    }
}

/// Millions of nodes a second.
fn speed(nodes: u64, time: Duration) -> f64 {
    nodes as f64 / time.as_secs_f64().max(1e-6) / 1e6
}
