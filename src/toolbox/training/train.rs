//! `fivefold train`: weights from self-play shards.

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, bail, ensure};
use clap::{Args, ValueEnum, value_parser};

use super::common::{beside, load_model, pool, say, write};
use super::lock::Lock;
use super::outside_games::read_outside_games;
use super::shard_files::{ShardFiles, is_named_as_shard};
use crate::container::FormatError;
use crate::files::remove_drafts_of;
use crate::train::data::Teaching;
use crate::train::fit::{Fit, FitError, Plan, Progress, score_games};
use crate::train::model::{Design, Model, Shape};

const FRESH_LEARNING_RATE: f32 = 0.004;
/// Trained weights lose more from large steps than one run can win back.
const LATER_LEARNING_RATE: f32 = 0.0008;

#[derive(Clone, Copy, ValueEnum)]
enum ModelKind {
    Network,
    Tables,
}

/// Fit weights to self-play games. The same command resumes from its checkpoint
#[derive(Args)]
pub struct TrainCommand {
    #[command(flatten)]
    shards: ShardFiles,
    /// Where the weights go; the checkpoint is kept beside them until the end
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[arg(long, value_enum, default_value_t = ModelKind::Network)]
    model: ModelKind,
    /// Widths other than the engine's, such as lines-64-hidden-48-mixing-4, to rank with `score`
    #[arg(long)]
    shape: Option<Shape>,
    /// Start from these weights instead of from nothing
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Times that every position is seen
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u16).range(1..))]
    epochs: u16,
    /// At its peak [default: 0.004, or 0.0008 with --from]
    #[arg(long)]
    learning_rate: Option<f32>,
    /// Positions in each step
    #[arg(long, default_value_t = 2048, value_parser = value_parser!(u32).range(1..=1 << 20))]
    batch: u32,
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Also measure on these freestyle 15x15 games, one a line with the moves last; never learnt from
    #[arg(long, value_name = "FILE")]
    check: Option<PathBuf>,
    /// [default: one for each core]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
}

impl TrainCommand {
    pub fn run(self) -> anyhow::Result<()> {
        pool(self.threads)?.install(|| self.train())
    }

    fn train(&self) -> anyhow::Result<()> {
        let (plan, model) = (self.plan()?, self.starting_model()?);
        refuse_to_replace_other_files(&self.out)?;
        let read =
            |path: &Path| read_outside_games(path).with_context(|| format!("cannot read {}", path.display()));
        let outside_games = self.check.as_deref().map(read).transpose()?;
        let (_lock, checkpoint) = (Lock::take(&self.out)?, beside(&self.out, "checkpoint"));
        remove_drafts_of(&checkpoint).with_context(|| format!("cannot clear {}", checkpoint.display()))?;
        let corpus = self.shards.survey()?;
        say(&format!("{} games, {} positions", corpus.game_count(), corpus.position_count()));

        let started = Instant::now();
        let report = |Progress { epoch, training, held_out }: &Progress| {
            let seconds = started.elapsed().as_secs();
            say(&format!(
                "epoch {epoch}/{}, {seconds} s: training {training}; held out {held_out}",
                self.epochs
            ));
        };
        let model = match Fit::new(plan, model, &corpus, &checkpoint).and_then(|fit| fit.run(report)) {
            Err(FitError::Corpus(error)) => return Err(error.into()),
            result => result.with_context(|| checkpoint.display().to_string())?,
        };
        write(&self.out, &model.to_bytes())?;
        if checkpoint.exists() {
            fs::remove_file(&checkpoint)
                .with_context(|| format!("cannot remove {}", checkpoint.display()))?;
        }
        if let Some(games) = outside_games {
            let by_result = Teaching { lookahead: 1.0, softness: 0.0 };
            say(&format!("outside games: {}", score_games(&model, games, by_result)));
        }
        say(&format!("wrote {} ({})", self.out.display(), model.label()));
        Ok(())
    }

    fn plan(&self) -> anyhow::Result<Plan> {
        let usual_rate = if self.from.is_some() { LATER_LEARNING_RATE } else { FRESH_LEARNING_RATE };
        let learning_rate = self.learning_rate.unwrap_or(usual_rate);
        ensure!(learning_rate > 0.0 && learning_rate < 1.0, "--learning-rate must be between 0 and 1");
        Ok(Plan {
            epochs: self.epochs.into(),
            learning_rate,
            batch: self.batch as usize,
            teaching: self.shards.teaching()?,
            seed: self.seed.into(),
        })
    }

    fn starting_model(&self) -> anyhow::Result<Model> {
        let start = self.from.as_deref().map(load_model).transpose()?;
        let design = match (self.model, self.shape, start.as_ref().map(Model::design)) {
            (ModelKind::Tables, Some(_), _) => bail!("--shape is for networks, not for tables"),
            (ModelKind::Tables, None, _) => Design::Tables,
            (ModelKind::Network, Some(shape), _)
            | (ModelKind::Network, None, Some(Design::Network(shape))) => Design::Network(shape),
            (ModelKind::Network, None, _) => Design::Network(Shape::ENGINE),
        };
        let model = start.unwrap_or_else(|| Model::fresh(design, self.seed.into()));
        ensure!(model.design() == design, "the starting weights are {}, not {design}", model.design());
        Ok(model)
    }
}

/// With its file's name forgotten, `--out games/*.shard` names the first shard.
fn refuse_to_replace_other_files(out: &Path) -> anyhow::Result<()> {
    ensure!(!is_named_as_shard(out), "--out {} names a shard; give a file for the weights", out.display());
    if out.exists() {
        match Model::load(out) {
            Ok(_) | Err(FormatError::Damaged(_)) => {}
            Err(error) => bail!("will not replace {}: {error}", out.display()),
        }
    }
    Ok(())
}
