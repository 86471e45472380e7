//! `fivefold selfplay`: training games, in shards.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use rayon::iter::{ParallelBridge, ParallelIterator};

use super::common::{create_folder, load_weights, pool, write};
use crate::eval::Weights;
use crate::game::{Rule, Size};
use crate::search::Limits;
use crate::train::selfplay::SelfPlay;
use crate::train::shard;

/// Play training games. The same command resumes, skipping the shards that exist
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
    #[arg(long, default_value_t = 5000, value_parser = clap::value_parser!(u64).range(1..))]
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
    /// Shards played at once [default: one for each core]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
}

impl SelfPlayCommand {
    pub fn run(self) -> anyhow::Result<()> {
        let unloaded = if self.hand_set { Weights::hand_set } else { Weights::default };
        let weights = load_weights(self.weights.as_deref())?.unwrap_or_else(unloaded);
        let origin =
            format!("engine {} weights {} nodes {}", env!("CARGO_PKG_VERSION"), weights.label(), self.nodes);
        let limits = Limits { nodes: Some(self.nodes), ..Limits::default() };
        let selfplay = SelfPlay { weights, limits, rule: self.rule, size: self.size };
        create_folder(&self.out)?;
        pool(self.threads)?.install(|| {
            (0..self.shards).par_bridge().try_for_each(|index| self.play_shard(&selfplay, index, &origin))
        })
    }

    fn play_shard(&self, selfplay: &SelfPlay, index: u32, origin: &str) -> anyhow::Result<()> {
        let path = self.out.join(format!("{}-{index:05}.{}", self.seed, shard::EXTENSION));
        if path.exists() {
            return Ok(());
        }
        let started = Instant::now();
        let games = selfplay.play_games(u64::from(self.seed) << 32 | u64::from(index), self.games as usize);
        write(&path, &shard::encode(&games, origin))?;
        let positions: usize = games.iter().map(|game| game.moves.len()).sum();
        println!(
            "{}: {} games, {positions} positions, {:.1?}",
            path.display(),
            games.len(),
            started.elapsed()
        );
        Ok(())
    }
}
