//! The subcommands that make weights and search parameters.

mod common;
mod gate;
mod lock;
mod outside_games;
mod score;
mod selfplay;
mod settings;
mod shard_files;
mod teacher;
mod train;
mod tune;

#[derive(clap::Subcommand)]
pub enum Command {
    Selfplay(selfplay::SelfPlayCommand),
    Train(train::TrainCommand),
    Score(score::ScoreCommand),
    Gate(gate::GateCommand),
    Tune(tune::TuneCommand),
    #[command(subcommand)]
    Teacher(teacher::TeacherCommand),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Selfplay(command) => command.run(),
            Self::Train(command) => command.run(),
            Self::Score(command) => command.run(),
            Self::Gate(command) => command.run(),
            Self::Tune(command) => command.run(),
            Self::Teacher(command) => command.run(),
        }
    }
}
