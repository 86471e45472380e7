//! The subcommands of the browser board: `play` for one person, and `serve` with its tools for many.

mod address;
mod play;
mod serve;

use clap::Subcommand;

#[derive(Subcommand)]
pub enum Command {
    Play(play::PlayCommand),
    Serve(serve::ServeCommand),
    Admin(serve::AdminCommand),
    Backup(serve::BackupCommand),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Play(command) => command.run(),
            Self::Serve(command) => command.run(),
            Self::Admin(command) => command.run(),
            Self::Backup(command) => command.run(),
        }
    }
}
