//! The subcommands that study positions and games.

mod analyse;
mod common;
mod game_input;
mod review;
mod solve;

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(alias = "analyze")]
    Analyse(analyse::AnalyseCommand),
    Solve(solve::SolveCommand),
    Review(review::ReviewCommand),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Analyse(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Review(command) => command.run(),
        }
    }
}
