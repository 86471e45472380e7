//! The command line of `fivefold`: one module for each subcommand.

mod analyse;
mod game_input;
mod openings;
#[cfg(feature = "web")]
mod play;
mod report;
mod review;
mod selfplay;
mod solve;
mod study;
mod tournament;
mod train;
mod training_io;
mod tune;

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
    Tournament(Box<tournament::TournamentCommand>),
    Report(report::ReportCommand),
    Openings(openings::OpeningsCommand),
    #[command(alias = "analyze")]
    Analyse(analyse::AnalyseCommand),
    Solve(solve::SolveCommand),
    #[cfg(feature = "web")]
    Play(play::PlayCommand),
    Review(review::ReviewCommand),
    Selfplay(selfplay::SelfPlayCommand),
    Train(train::TrainCommand),
    Tune(tune::TuneCommand),
}

impl Cli {
    pub fn run(self) -> anyhow::Result<()> {
        match self.command {
            Command::Tournament(command) => command.run(),
            Command::Report(command) => command.run(),
            Command::Openings(command) => command.run(),
            Command::Analyse(command) => command.run(),
            Command::Solve(command) => command.run(),
            #[cfg(feature = "web")]
            Command::Play(command) => command.run(),
            Command::Review(command) => command.run(),
            Command::Selfplay(command) => command.run(),
            Command::Train(command) => command.run(),
            Command::Tune(command) => command.run(),
        }
    }
}
