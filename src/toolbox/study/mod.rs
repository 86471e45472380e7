//! The subcommands that study positions and games.

mod analyse;
mod common;
mod convert;
mod game_input;
mod review;
mod solve;

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(alias = "analyze")]
    Analyse(analyse::AnalyseCommand),
    Solve(solve::SolveCommand),
    Review(review::ReviewCommand),
    Convert(convert::ConvertCommand),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Analyse(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Review(command) => command.run(),
            Self::Convert(command) => command.run(),
        }
    }
}
