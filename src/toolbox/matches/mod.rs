//! The subcommands that play engines against each other.

mod openings;
mod report;
mod tournament;

#[derive(clap::Subcommand)]
pub enum Command {
    Tournament(Box<tournament::TournamentCommand>),
    Report(report::ReportCommand),
    Openings(openings::OpeningsCommand),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Tournament(command) => command.run(),
            Self::Report(command) => command.run(),
            Self::Openings(command) => command.run(),
        }
    }
}
