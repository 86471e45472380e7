//! The subcommands that play engines against each other.

mod check;
mod openings;
mod report;
mod tournament;

#[derive(clap::Subcommand)]
pub enum Command {
    Tournament(Box<tournament::TournamentCommand>),
    Report(report::ReportCommand),
    Check(Box<check::CheckCommand>),
    Openings(openings::OpeningsCommand),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Tournament(command) => command.run(),
            Self::Report(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Openings(command) => command.run(),
        }
    }
}
