//! `fivefold score`: the losses of some models on the same held-out games.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::ensure;
use clap::Args;

use super::common::{load_model, pool, say};
use super::shard_files::ShardFiles;
use crate::eval::Weights;
use crate::train::fit::score_held_out;
use crate::train::model::Model;

/// Rank weights of any shape by their loss on the games that `train` holds out of these shards
#[derive(Args)]
pub struct ScoreCommand {
    #[command(flatten)]
    shards: ShardFiles,
    /// A file that `train` wrote; repeat for each [default: the built-in network]
    #[arg(long, value_name = "FILE")]
    weights: Vec<PathBuf>,
    /// [default: one for each core]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
}

impl ScoreCommand {
    pub fn run(self) -> anyhow::Result<()> {
        pool(self.threads)?.install(|| self.score())
    }

    fn score(&self) -> anyhow::Result<()> {
        let (teaching, mut models) = (self.shards.teaching()?, Vec::new());
        for path in &self.weights {
            models.push((path.display().to_string(), load_model(path)?));
        }
        if models.is_empty() {
            models.push(("built-in".to_owned(), Model::import(&Weights::default())));
        }
        let corpus = self.shards.survey()?;
        for (name, model) in models {
            let loss = score_held_out(&model, &corpus, teaching)?;
            ensure!(loss.positions > 0, "none of these {} games is held out; give more", corpus.game_count());
            let (design, positions) = (model.design(), loss.positions);
            say(&format!("{name} ({design}), {positions} positions: total {:.4}, {loss}", loss.mean()));
        }
        Ok(())
    }
}
