//! The subcommands that make weights and search parameters.

mod common;
mod selfplay;
mod train;
mod tune;

#[derive(clap::Subcommand)]
pub enum Command {
    Selfplay(selfplay::SelfPlayCommand),
    Train(train::TrainCommand),
    Tune(tune::TuneCommand),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Selfplay(command) => command.run(),
            Self::Train(command) => command.run(),
            Self::Tune(command) => command.run(),
        }
    }
}
