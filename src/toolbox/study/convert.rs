//! `fivefold convert`: from any format that we read to any that we write.

use anyhow::Result;
use clap::Args;

use super::game_input::{FileOptions, GameChoice};
use super::record_output::RecordOutput;
use crate::record::GameRecord;

/// Write a game file in another format, and say what that format cannot hold
#[derive(Args)]
pub struct ConvertCommand {
    /// A game file (SGF, .lib, .psq, .pos, .rif, .sav, .rec, PlayOK or contest text), moves, or - for
    /// standard input
    #[arg(value_name = "FILE")]
    source: String,
    #[command(flatten)]
    output: RecordOutput,
    #[command(flatten)]
    options: FileOptions,
    #[command(flatten)]
    choice: GameChoice,
}

impl ConvertCommand {
    pub fn run(self) -> Result<()> {
        self.output.write(self.source.as_ref(), self.options.encoding, || self.read())
    }

    fn read(&self) -> Result<Vec<GameRecord>> {
        if self.choice.game.is_some() || self.choice.after.is_some() {
            return Ok(vec![self.choice.read(&self.source, &self.options)?.0]);
        }
        Ok(self.options.read_all(&self.source)?.into_iter().map(|(_, game)| game).collect())
    }
}
