//! A whole training run: its schedule, its held-out games and its checkpoint.

use std::path::Path;
use std::time::{Duration, Instant};

use thiserror::Error;

use super::loss::Loss;
use super::model::Model;
use super::optimiser::Optimiser;
use super::samples::{PASSES_PER_EPOCH, Sample, samples_of, shuffled_pass};
use super::shard::{self, TrainingGame};
use crate::container::{Format, FormatError};
use crate::eval::Weights;
use crate::files::write_whole;

const CHECKPOINT: Format = Format { kind: "checkpoint", version: 1, max_bytes: 1 << 28 };
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(30);
const BATCH_SIZE: usize = 1024;
/// Positions on which the head is measured before a run.
const SURVEYED: usize = 4096;
/// One game in this many is held out.
const HELD_OUT_EVERY: u32 = 50;
/// The share of the run over which the learning rate rises; it then falls to nothing.
const WARM_UP: f32 = 0.02;

#[derive(Debug, Error)]
pub enum FitError {
    #[error("the starting weights are not {0} weights")]
    WrongModel(&'static str),
    #[error("the checkpoint comes from other games or settings; delete it to start afresh")]
    OtherRun,
    #[error("checkpoint: {0}")]
    Checkpoint(#[from] FormatError),
}

pub struct Plan {
    pub epochs: usize,
    pub learning_rate: f32,
    /// How much later scores count in a position's value.
    pub lookahead: f32,
    pub seed: u64,
    pub start: Option<Weights>,
}

/// The state after an epoch.
pub struct Progress {
    pub epoch: usize,
    pub training: Loss,
    pub held_out: Loss,
}

pub struct Fit<M> {
    plan: Plan,
    optimiser: Optimiser<M>,
    training: Vec<TrainingGame>,
    held_out: Vec<TrainingGame>,
    /// Ties a checkpoint to its games and settings.
    identity: String,
    passes_done: usize,
}

impl<M: Model> Fit<M> {
    pub fn new(plan: Plan, games: Vec<TrainingGame>) -> Result<Self, FitError> {
        let origin = match &plan.start {
            Some(weights) => M::import(weights).ok_or(FitError::WrongModel(M::NAME))?,
            None => M::fresh_rows(&mut fastrand::Rng::with_seed(plan.seed)),
        };
        let start = plan.start.as_ref().map(Weights::label);
        let settings = format!("{:?}", (plan.epochs, plan.learning_rate, plan.lookahead, plan.seed, start));
        let identity = format!("{}-{:08x}", M::NAME, crc32fast::hash(&shard::encode(&games, &settings)));
        // By content, so that a game stays held out when more data joins it.
        let is_held_out = |game: &TrainingGame| {
            crc32fast::hash(&shard::encode(std::slice::from_ref(game), "")).is_multiple_of(HELD_OUT_EVERY)
        };
        let (held_out, training): (_, Vec<_>) = games.into_iter().partition(is_held_out);
        let survey: Vec<_> = shuffled_pass(&training, plan.lookahead, plan.seed, 0).take(SURVEYED).collect();
        let optimiser = Optimiser::new(origin, &survey, plan.seed);
        Ok(Self { plan, optimiser, training, held_out, identity, passes_done: 0 })
    }

    /// Trains to the end, from `checkpoint` if that exists, and saves there now and then.
    pub fn run(
        &mut self,
        checkpoint: &Path,
        mut on_epoch: impl FnMut(&Progress),
    ) -> Result<Weights, FitError> {
        if checkpoint.exists() {
            self.restore(&CHECKPOINT.read(checkpoint)?)?;
        }
        let (mut training, mut saved) = (Loss::default(), Instant::now());
        while self.passes_done < self.plan.epochs * PASSES_PER_EPOCH {
            self.run_pass(&mut training);
            let ends_epoch = self.passes_done.is_multiple_of(PASSES_PER_EPOCH);
            if ends_epoch || saved.elapsed() > CHECKPOINT_INTERVAL {
                write_whole(checkpoint, &self.snapshot()).map_err(FormatError::Io)?;
                saved = Instant::now();
            }
            if ends_epoch {
                let held_out = measure(&mut self.optimiser, &self.held_out, self.plan.lookahead);
                on_epoch(&Progress {
                    epoch: self.passes_done / PASSES_PER_EPOCH,
                    training: std::mem::take(&mut training),
                    held_out,
                });
            }
        }
        Ok(self.optimiser.export())
    }

    /// The loss on other games, which are not learnt from.
    pub fn check(&mut self, games: &[TrainingGame]) -> Loss {
        measure(&mut self.optimiser, games, 1.0)
    }

    fn run_pass(&mut self, loss: &mut Loss) {
        let Plan { epochs, learning_rate, lookahead, seed, .. } = self.plan;
        let moves: usize = self.training.iter().map(|game| game.moves.len()).sum();
        let expected_batches = (moves / PASSES_PER_EPOCH / BATCH_SIZE + 1) as f32;
        for (index, batch) in
            batches(shuffled_pass(&self.training, lookahead, seed, self.passes_done)).enumerate()
        {
            let passes = self.passes_done as f32 + ((index + 1) as f32 / expected_batches).min(1.0);
            let progress = passes / (epochs * PASSES_PER_EPOCH) as f32;
            let rate = learning_rate * (progress / WARM_UP).min(1.0 - progress);
            self.optimiser.run_batch(&batch, Some(rate), loss);
        }
        self.passes_done += 1;
    }

    fn snapshot(&self) -> Vec<u8> {
        let layout = format!("{} {}", self.identity, self.passes_done);
        CHECKPOINT.wrap(&layout, bytemuck::cast_slice(&self.optimiser.trained))
    }

    fn restore(&mut self, bytes: &[u8]) -> Result<(), FitError> {
        let (layout, payload) = CHECKPOINT.unwrap(bytes)?;
        let state: &mut [u8] = bytemuck::cast_slice_mut(&mut self.optimiser.trained);
        let passes = layout.strip_prefix(&self.identity).and_then(|passes| passes.trim().parse().ok());
        self.passes_done = passes.filter(|_| payload.len() == state.len()).ok_or(FitError::OtherRun)?;
        state.copy_from_slice(payload);
        Ok(())
    }
}

fn batches(mut samples: impl Iterator<Item = Sample>) -> impl Iterator<Item = Vec<Sample>> {
    std::iter::from_fn(move || {
        Some(samples.by_ref().take(BATCH_SIZE).collect::<Vec<_>>()).filter(|batch| !batch.is_empty())
    })
}

fn measure<M: Model>(optimiser: &mut Optimiser<M>, games: &[TrainingGame], lookahead: f32) -> Loss {
    let mut loss = Loss::default();
    for batch in batches(games.iter().flat_map(|game| samples_of(game, lookahead, |_| true))) {
        optimiser.run_batch(&batch, None, &mut loss);
    }
    loss
}
