//! `fivefold teacher`: the two pipes through which `scripts/teacher` plays games and learns from them.
//!
//! A position is 16 bytes for each cell of the canvas. An opinion or a target is a little-endian float
//! for each cell, and one for the value. Either command ends when its pipes are closed.

use std::collections::HashSet;
use std::io::{self, BufRead, Read, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use clap::{Args, Subcommand};
use fastrand::Rng;

use super::common::{create_folder, write};
use super::lock::Lock;
use super::settings::Settings;
use super::shard_files::shards_in;
use crate::train::data::shard::{self, TrainingGame};
use crate::train::teacher::{Canvas, Facts, Memory, Pool};

const GAMES_IN_SHARD: usize = 1000;
const RESCAN_INTERVAL: Duration = Duration::from_millis(500);

/// Play and replay games for a large network that runs elsewhere; scripts/teacher/teach.py calls this
#[derive(Subcommand)]
pub enum TeacherCommand {
    Play(Play),
    Feed(Feed),
}

impl TeacherCommand {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Play(command) => command.run(),
            Self::Feed(command) => command.run(),
        }
    }
}

#[derive(Args)]
struct Batches {
    /// The side of the square that positions are drawn on; a board goes on the smaller one if it fits
    #[arg(long, value_name = "SIDE")]
    canvas: Canvas,
    /// Positions in each batch
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=16_384))]
    batch: u16,
    #[arg(long, default_value_t = 1)]
    seed: u32,
}

impl Batches {
    /// Room for a batch's positions, and for a row of floats about each.
    fn buffers(&self) -> (Vec<Facts>, Vec<f32>) {
        let count = usize::from(self.batch);
        (vec![Facts::default(); count * self.canvas.area()], vec![0.0; count * self.canvas.row_length()])
    }
}

/// Write batches of positions, read the opinions about each, and keep the games as shards
#[derive(Args)]
pub struct Play {
    /// Folder for the shards
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Opinions for each move; with 1 there is no search
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    opinions: u32,
    #[command(flatten)]
    batches: Batches,
}

impl Play {
    fn run(self) -> anyhow::Result<()> {
        let Batches { canvas, batch, seed } = self.batches;
        create_folder(&self.out)?;
        let _lock = Lock::take(&self.out.join(format!("teacher-{seed}")))?;
        let first = self.path_of(0);
        ensure!(!first.exists(), "{} is in the way; choose another --seed or --out", first.display());

        let mut pool = Pool::new(canvas, batch.into(), self.opinions, seed.into());
        let ((mut facts, mut opinions), mut games, mut shard_count) = (self.batches.buffers(), Vec::new(), 0);
        let outcome = loop {
            pool.ask(&mut facts);
            match exchange(&facts, &mut opinions) {
                Ok(true) => games.extend(pool.hear(&opinions)),
                ended => break ended,
            }
            if games.len() >= GAMES_IN_SHARD {
                self.save(&std::mem::take(&mut games), shard_count)?;
                shard_count += 1;
            }
        };
        if !games.is_empty() {
            self.save(&games, shard_count)?;
        }
        outcome.map(drop)
    }

    fn path_of(&self, index: u32) -> PathBuf {
        self.out.join(format!("teacher-{}-{index:05}.{}", self.batches.seed, shard::EXTENSION))
    }

    fn save(&self, games: &[TrainingGame], index: u32) -> anyhow::Result<()> {
        let origin =
            Settings::default().with("opinions", self.opinions).with("engine", env!("CARGO_PKG_VERSION"));
        write(&self.path_of(index), &shard::encode(games, &origin.0))
    }
}

/// Returns whether the teacher answered.
fn exchange(facts: &[Facts], opinions: &mut [f32]) -> anyhow::Result<bool> {
    let mut input = io::stdin().lock();
    if !send(facts.as_flattened())? || input.fill_buf()?.is_empty() {
        return Ok(false);
    }
    input.read_exact(bytemuck::cast_slice_mut(opinions)).context("cannot read a whole batch of opinions")?;
    ensure!(opinions.iter().all(|number| number.is_finite()), "an opinion holds a number that is not finite");
    Ok(true)
}

/// Returns whether anybody still reads.
fn send(bytes: &[u8]) -> io::Result<bool> {
    let mut output = io::stdout().lock();
    match output.write_all(bytes).and_then(|()| output.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        written => written.map(|()| true),
    }
}

/// Write batches of positions, each followed by its targets, from the latest games in some folders
#[derive(Args)]
pub struct Feed {
    /// Folders of shards, the oldest first. Shards that appear later are taken in too
    #[arg(required = true)]
    folders: Vec<PathBuf>,
    /// How many of the latest positions are drawn from
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    window: u32,
    #[command(flatten)]
    batches: Batches,
}

impl Feed {
    fn run(self) -> anyhow::Result<()> {
        let (mut memory, mut known) =
            (Memory::new(self.batches.canvas, self.window as usize), HashSet::new());
        let ((mut facts, mut targets), mut rng) =
            (self.batches.buffers(), Rng::with_seed(self.batches.seed.into()));
        loop {
            self.take_in_new_shards(&mut memory, &mut known)?;
            ensure!(!memory.is_empty(), "no games found for this canvas: make some with `fivefold selfplay`");
            let scanned = Instant::now();
            while scanned.elapsed() < RESCAN_INTERVAL {
                memory.draw_batch(&mut rng, &mut facts, &mut targets);
                if !send(facts.as_flattened())? || !send(bytemuck::cast_slice(&targets))? {
                    return Ok(());
                }
            }
        }
    }

    fn take_in_new_shards(&self, memory: &mut Memory, known: &mut HashSet<PathBuf>) -> anyhow::Result<()> {
        for folder in &self.folders {
            for path in shards_in(folder).with_context(|| format!("cannot read {}", folder.display()))? {
                if known.insert(path.clone()) {
                    memory.add(
                        shard::load(&path).with_context(|| format!("cannot load {}", path.display()))?.games,
                    );
                }
            }
        }
        Ok(())
    }
}
