//! `fivefold selfplay`: training games, in shards.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, ensure};
use clap::Args;
use rayon::iter::{ParallelBridge, ParallelIterator};

use super::common::{create_folder, load_weights, pool, say, write};
use super::lock::Lock;
use super::settings::Settings;
use crate::arena::setup::Shard;
use crate::container::FormatError;
use crate::eval::Weights;
use crate::game::{Rule, Size};
use crate::search::Limits;
use crate::train::data::shard;
use crate::train::selfplay::{Contestant, SelfPlay};

/// Play training games. The same command resumes, skipping the shards that are whole
#[derive(Args)]
pub struct SelfPlayCommand {
    /// Folder for the shards
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// How many shards to play
    #[arg(long, default_value_t = 10)]
    shards: u32,
    /// Games in each shard
    #[arg(long, default_value_t = 500, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    games: u32,
    /// Nodes for each move
    #[arg(long, default_value_t = 300, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Runs with different seeds share no games, and can share a folder
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Play only this rule [default: a mix of all]
    #[arg(long)]
    rule: Option<Rule>,
    /// Play only this size, such as 15 or 12x18 [default: a mix]
    #[arg(long)]
    size: Option<Size>,
    /// Play with these weights instead of the built-in ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Play with the untrained, hand-set tables
    #[arg(long, conflicts_with = "weights")]
    hand_set: bool,
    /// Play only share I of N of the shards, to spread them over machines
    #[arg(long, value_name = "I/N")]
    share: Option<Shard>,
    /// Shards played at once [default: one for each core]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
}

impl SelfPlayCommand {
    pub fn run(self) -> anyhow::Result<()> {
        let unloaded = if self.hand_set { Weights::hand_set } else { Weights::default };
        let weights = load_weights(self.weights.as_deref())?.unwrap_or_else(unloaded);
        let settings = Settings::default().with("weights", weights.label()).with("nodes", self.nodes);
        let settings = settings.with_choice("rule", self.rule).with_choice("size", self.size);
        create_folder(&self.out)?;
        let share = self.share.unwrap_or(Shard::WHOLE);
        let _lock = Lock::take(&self.out.join(format!(
            "seed-{}-{}",
            self.seed,
            share.to_string().replace('/', "-of-")
        )))?;

        // Every shard is checked before any is played, so that a refused run changes nothing.
        let mut missing = Vec::new();
        for index in (0..self.shards).filter(|&index| share.holds(index as usize)) {
            let path = self.path_of(index);
            let is_done = self.is_done(&path, &settings).with_context(|| {
                format!("{} is in the way; choose another --seed or --out", path.display())
            })?;
            if !is_done {
                missing.push(index);
            }
        }
        let origin = settings.with("engine", env!("CARGO_PKG_VERSION"));
        let limits = Limits { nodes: Some(self.nodes), ..Limits::default() };
        let (selfplay, player) =
            (SelfPlay { limits, rule: self.rule, size: self.size }, Contestant::new(weights));
        pool(self.threads)?.install(|| {
            missing
                .into_iter()
                .par_bridge()
                .try_for_each(|index| self.play_shard(&selfplay, &player, index, &origin))
        })
    }

    fn path_of(&self, index: u32) -> PathBuf {
        self.out.join(format!("{}-{index:05}.{}", self.seed, shard::EXTENSION))
    }

    /// Whether the shard is there and whole. Fails if it was made in another way.
    fn is_done(&self, path: &Path, settings: &Settings) -> anyhow::Result<bool> {
        if !path.exists() {
            return Ok(false);
        }
        let stored = match shard::load(path) {
            Err(FormatError::Damaged(_)) => return Ok(false),
            result => result?,
        };
        settings.agree_with(&Settings(stored.origin))?;
        let count = stored.games.len();
        ensure!(count == self.games as usize, "it was made with games {count}, not {}", self.games);
        // The origin of a version 1 shard names neither rule nor size.
        for game in &stored.games {
            let fits = self.rule.is_none_or(|rule| rule == game.rule)
                && self.size.is_none_or(|size| size == game.size);
            ensure!(fits, "it holds a game of rule {} and size {}", game.rule, game.size);
        }
        Ok(true)
    }

    fn play_shard(
        &self,
        selfplay: &SelfPlay,
        player: &Contestant,
        index: u32,
        origin: &Settings,
    ) -> anyhow::Result<()> {
        let (path, started) = (self.path_of(index), Instant::now());
        let games =
            selfplay.play_games(player, u64::from(self.seed) << 32 | u64::from(index), self.games as usize);
        write(&path, &shard::encode(&games, &origin.0))?;
        let positions: usize = games.iter().map(|game| game.moves.len()).sum();
        say(&format!(
            "{}: {} games, {positions} positions, {:.1?}",
            path.display(),
            games.len(),
            started.elapsed()
        ));
        Ok(())
    }
}
