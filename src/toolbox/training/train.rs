//! `fivefold train`: weights from self-play shards.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, bail, ensure};
use clap::{Args, ValueEnum, value_parser};

use super::common::{load_weights, write};
use crate::eval::Score;
use crate::game::{Game, Outcome, Rule, Size, parse_moves};
use crate::record::decode_text;
use crate::train::shard::{self, SearchedMove, TrainingGame};
use crate::train::{Fit, Model, NetworkModel, Plan, TablesModel};

const MAX_CHECK_BYTES: u64 = 1 << 26;

#[derive(Clone, Copy, ValueEnum)]
enum ModelKind {
    Network,
    Tables,
}

/// Fit weights to self-play games. The same command resumes from its checkpoint
#[derive(Args)]
pub struct TrainCommand {
    /// Shards, or folders of them
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// Where the weights go; the checkpoint is kept beside them until the end
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[arg(long, value_enum, default_value_t = ModelKind::Network)]
    model: ModelKind,
    /// Start from these weights instead of from nothing
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Times that every position is seen
    #[arg(long, default_value_t = 6, value_parser = value_parser!(u16).range(1..))]
    epochs: u16,
    /// At its peak
    #[arg(long, default_value_t = 0.004)]
    learning_rate: f32,
    /// From 0 to 1: a position's value is its own search score at 0, and the game's result at 1
    #[arg(long, default_value_t = 0.8)]
    lookahead: f32,
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Also measure on these freestyle 15x15 games, one a line with the moves last; never learnt from
    #[arg(long, value_name = "FILE")]
    check: Option<PathBuf>,
}

impl TrainCommand {
    pub fn run(self) -> anyhow::Result<()> {
        ensure!((0.0..=1.0).contains(&self.lookahead), "--lookahead must be from 0 to 1");
        ensure!(
            self.learning_rate > 0.0 && self.learning_rate < 1.0,
            "--learning-rate must be between 0 and 1"
        );
        match self.model {
            ModelKind::Network => self.fit::<NetworkModel>(),
            ModelKind::Tables => self.fit::<TablesModel>(),
        }
    }

    fn fit<M: Model>(&self) -> anyhow::Result<()> {
        let start = load_weights(self.from.as_deref())?;
        let read =
            |path: &Path| read_outside_games(path).with_context(|| format!("cannot read {}", path.display()));
        let outside_games = self.check.as_deref().map(read).transpose()?;
        let games = load_shards(&self.data)?;
        println!(
            "{} games, {} positions",
            games.len(),
            games.iter().map(|game| game.moves.len()).sum::<usize>()
        );
        let (learning_rate, lookahead) = (self.learning_rate, self.lookahead);
        let plan =
            Plan { epochs: self.epochs.into(), learning_rate, lookahead, seed: self.seed.into(), start };
        let (mut fit, started) = (Fit::<M>::new(plan, games)?, Instant::now());
        let checkpoint = self
            .out
            .with_file_name(format!("{}.checkpoint", self.out.file_name().unwrap_or_default().display()));
        let weights = fit.run(&checkpoint, |progress| {
            let (epoch, seconds) = (progress.epoch, started.elapsed().as_secs());
            println!(
                "epoch {epoch}/{}, {seconds} s: training {}; held out {}",
                self.epochs, progress.training, progress.held_out
            );
        });
        let weights = weights.with_context(|| checkpoint.display().to_string())?;
        write(&self.out, &weights.to_bytes())?;
        fs::remove_file(&checkpoint).with_context(|| format!("cannot remove {}", checkpoint.display()))?;
        if let Some(games) = outside_games {
            println!("outside games: {}", fit.check(&games));
        }
        println!("wrote {} ({})", self.out.display(), weights.label());
        Ok(())
    }
}

fn load_shards(paths: &[PathBuf]) -> anyhow::Result<Vec<TrainingGame>> {
    let mut files = Vec::new();
    for path in paths {
        if path.is_dir() {
            let entries =
                fs::read_dir(path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
            let mut entries: Vec<PathBuf> =
                entries.with_context(|| format!("cannot read {}", path.display()))?;
            entries.retain(|path| {
                path.extension().is_some_and(|end| end.eq_ignore_ascii_case(shard::EXTENSION))
            });
            entries.sort();
            files.extend(entries);
        } else {
            files.push(path.clone());
        }
    }
    let mut games = Vec::new();
    for file in &files {
        games.extend(shard::load(file).with_context(|| format!("cannot load {}", file.display()))?.games);
    }
    ensure!(!games.is_empty(), "no games found: make some with `fivefold selfplay`");
    Ok(games)
}

/// Each move counts as the best, and each position as worth the game's result.
fn read_outside_games(path: &Path) -> anyhow::Result<Vec<TrainingGame>> {
    if fs::metadata(path)?.len() > MAX_CHECK_BYTES {
        bail!("larger than the limit of {MAX_CHECK_BYTES} bytes");
    }
    let read = |line: &str| -> anyhow::Result<TrainingGame> {
        let points = parse_moves(line.split_whitespace().last().unwrap_or_default())?;
        let game = Game::from_moves(Rule::Freestyle, Size::STANDARD, &points)?;
        let mut moves: Vec<_> = points
            .iter()
            .map(|&point| SearchedMove {
                played: point,
                best: point,
                score: Score::DRAW,
                options: Vec::new(),
            })
            .collect();
        if let (Some(last), Some(Outcome::Five { .. })) = (moves.last_mut(), game.outcome()) {
            last.score = Score::win_in(1);
        }
        Ok(TrainingGame { rule: Rule::Freestyle, size: Size::STANDARD, opening: Vec::new(), moves })
    };
    let text = decode_text(&fs::read(path)?);
    ensure!(!text.trim().is_empty(), "it holds no games");
    let lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
    lines.map(|(line, number)| read(line).with_context(|| format!("line {number}"))).collect()
}
