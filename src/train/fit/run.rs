//! A whole training run: its schedule and its checkpoint.

use std::path::Path;
use std::time::{Duration, Instant};

use fastrand::Rng;
use thiserror::Error;

use super::loss::Loss;
use super::optimiser::Optimiser;
use super::score::score_held_out;
use crate::container::{Format, FormatError};
use crate::files::write_whole;
use crate::train::data::{Corpus, CorpusError, Replayer, Sample, Teaching, Window};
use crate::train::model::Model;

/// The layout is the run's identity, and how many positions it has seen.
const CHECKPOINT: Format = Format { kind: "checkpoint", version: 2, max_bytes: 1 << 28 };
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(60);
/// Positions on which the model is measured before a run. With few, a unit for rare ones seems asleep.
const SURVEYED: usize = 16_384;
/// The share of the run over which the learning rate rises; it then falls to nothing.
const WARM_UP: f32 = 0.02;

#[derive(Debug, Error)]
pub enum FitError {
    #[error(
        "the checkpoint comes from other games or settings, or an older trainer; delete it to start afresh"
    )]
    OtherRun,
    #[error("checkpoint: {0}")]
    Checkpoint(#[from] FormatError),
    #[error(transparent)]
    Corpus(#[from] CorpusError),
}

#[derive(Debug)]
pub struct Plan {
    pub epochs: usize,
    pub learning_rate: f32,
    /// Positions in each step.
    pub batch: usize,
    pub teaching: Teaching,
    pub seed: u64,
}

/// The state after an epoch.
pub struct Progress {
    pub epoch: usize,
    pub training: Loss,
    pub held_out: Loss,
}

pub struct Fit<'a> {
    plan: Plan,
    corpus: &'a Corpus,
    optimiser: Optimiser,
    checkpoint: &'a Path,
    /// Ties a checkpoint to its games and settings.
    identity: String,
    last_saved: Instant,
    /// Positions learnt from, over all epochs.
    seen: usize,
}

impl<'a> Fit<'a> {
    /// Takes up `checkpoint` if that exists.
    pub fn new(plan: Plan, model: Model, corpus: &'a Corpus, checkpoint: &'a Path) -> Result<Self, FitError> {
        let settings = format!("{plan:?} {}", model.label());
        let identity = format!("{:08x}-{:08x}", corpus.digest(), crc32fast::hash(settings.as_bytes()));
        let optimiser = Optimiser::new(model, &survey(corpus, &plan)?, plan.seed);
        let mut fit =
            Self { plan, corpus, optimiser, checkpoint, identity, last_saved: Instant::now(), seen: 0 };
        if checkpoint.exists() {
            fit.restore()?;
        }
        fit.optimiser.compose();
        Ok(fit)
    }

    /// Trains to the end, and saves a checkpoint now and then.
    pub fn run(mut self, mut on_epoch: impl FnMut(&Progress)) -> Result<Model, FitError> {
        let (mut rng, mut start) = (Rng::with_seed(self.plan.seed), 0);
        for epoch in 1..=self.plan.epochs {
            let (mut training, seen_before) = (Loss::default(), self.seen);
            for window in self.corpus.windows(&mut rng) {
                let end = start + window.position_count();
                if self.seen < end {
                    training += self.learn(&window, self.seen - start)?;
                }
                start = end;
            }
            if self.seen > seen_before {
                if epoch < self.plan.epochs {
                    self.save()?;
                }
                let held_out = score_held_out(&self.optimiser.model, self.corpus, self.plan.teaching)?;
                on_epoch(&Progress { epoch, training, held_out });
            }
        }
        Ok(self.optimiser.model)
    }

    /// Goes through a window's positions, but for the first `skipped`.
    fn learn(&mut self, window: &Window, skipped: usize) -> Result<Loss, FitError> {
        let (lessons, mut loss) = (window.load(self.plan.teaching)?, Loss::default());
        let whole_run = self.plan.epochs * self.corpus.training_position_count();
        for batch in window.shuffle(&lessons)[skipped..].chunks(self.plan.batch) {
            let progress = (self.seen + batch.len() / 2) as f32 / whole_run as f32;
            loss += self
                .optimiser
                .step(batch, self.plan.learning_rate * (progress / WARM_UP).min(1.0 - progress));
            self.seen += batch.len();
            if self.last_saved.elapsed() > CHECKPOINT_INTERVAL {
                self.save()?;
            }
        }
        Ok(loss)
    }

    fn save(&mut self) -> Result<(), FormatError> {
        let mut payload = Vec::new();
        for matrix in self.optimiser.state_mut() {
            payload.extend_from_slice(bytemuck::cast_slice(matrix.floats()));
        }
        write_whole(
            self.checkpoint,
            &CHECKPOINT.wrap(&format!("{} {}", self.identity, self.seen), &payload),
        )?;
        self.last_saved = Instant::now();
        Ok(())
    }

    fn restore(&mut self) -> Result<(), FitError> {
        let bytes = CHECKPOINT.read(self.checkpoint)?;
        let contents = CHECKPOINT.open(&bytes)?;
        let seen = contents.layout.strip_prefix(&self.identity).and_then(|seen| seen.trim().parse().ok());
        self.seen = seen.ok_or(FitError::OtherRun)?;
        let mut payload = contents.payload;
        for matrix in self.optimiser.state_mut() {
            let state: &mut [u8] = bytemuck::cast_slice_mut(matrix.floats_mut());
            state.copy_from_slice(payload.split_off(..state.len()).ok_or(FitError::OtherRun)?);
        }
        Ok(())
    }
}

/// Some positions like those that the run will see.
fn survey(corpus: &Corpus, plan: &Plan) -> Result<Vec<Sample>, CorpusError> {
    let window = corpus.windows(&mut Rng::with_seed(plan.seed)).swap_remove(0);
    let (lessons, mut replayer) = (window.load(plan.teaching)?, Replayer::default());
    let samples =
        window.shuffle(&lessons).into_iter().filter_map(|(lesson, number)| replayer.sample(lesson, number));
    Ok(samples.take(SURVEYED).collect())
}
