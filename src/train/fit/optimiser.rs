//! One step of training: a batch is shared out among the threads, and their slopes are added up.

use rayon::prelude::*;

use super::conditioning::Conditioning;
use super::factored::Factored;
use super::factors::Factors;
use super::learner::Learner;
use super::loss::Loss;
use crate::eval::features::Context;
use crate::eval::network::ROW_ONE;
use crate::train::data::{Lesson, Replayer, Sample};
use crate::train::graph::floats::{LANES, add, end_turn};
use crate::train::graph::layers::STORED_RANGE;
use crate::train::graph::{Gradient, Matrix};
use crate::train::model::{Design, Model};

/// Rows of the table that a thread adds up at a time.
const MERGED_ROWS: usize = 1024;

/// What one thread works with.
struct Share {
    replayer: Replayer,
    learner: Learner,
    gradient: Gradient,
}

pub struct Optimiser {
    /// Its weights are those after the last step.
    pub model: Model,
    conditioning: Conditioning,
    table: Factored,
    /// With each bias centred.
    heads: Factored,
    shares: Vec<Share>,
}

impl Optimiser {
    /// `samples` stand for the positions to come. Every thread of the current rayon pool gets a share.
    pub fn new(mut model: Model, samples: &[Sample], seed: u64) -> Self {
        let conditioning = Conditioning::prepare(&mut model, samples, seed);
        let mut heads = model.weights.heads.clone();
        conditioning.centre(&mut heads);
        let share = |_| Share {
            replayer: Replayer::default(),
            learner: Learner::default(),
            gradient: Gradient::new(&model.weights),
        };
        Self {
            table: Factored::new(model.weights.table.clone(), Factors::of_table()),
            heads: Factored::new(heads, Factors::of_heads()),
            shares: (0..rayon::current_num_threads()).map(share).collect(),
            conditioning,
            model,
        }
    }

    /// Learns from each lesson's position before the given move.
    pub fn step(&mut self, batch: &[(&Lesson, usize)], rate: f32) -> Loss {
        let (model, share_length) = (&self.model, batch.len().div_ceil(self.shares.len()));
        self.shares.par_iter_mut().enumerate().for_each(|(index, share)| {
            let mut positions: Vec<_> = batch.iter().skip(index * share_length).take(share_length).collect();
            // Games of one kind follow each other, to share a board and a head.
            positions.sort_by_key(|(lesson, _)| {
                let game = &lesson.game;
                (game.rule.number(), game.size.width(), game.size.height())
            });
            share.gradient.clear();
            for &(lesson, number) in positions {
                if let Some(sample) = share.replayer.sample(lesson, number) {
                    share.learner.learn(model, &sample, &mut share.gradient);
                }
            }
        });
        let mut loss = Loss::default();
        for share in &mut self.shares {
            loss += std::mem::take(&mut share.learner.loss);
        }
        let (first, others) = self.shares.split_first_mut().expect("a pool has a thread");
        let gradient = &mut first.gradient;
        merge(gradient, others);
        self.conditioning.centre_slopes(&mut gradient.slopes.heads);
        self.table.update(&gradient.slopes.table, &gradient.is_used, rate);
        self.heads.update(&gradient.slopes.heads, &[true; Context::COUNT], rate);
        self.compose();
        loss
    }

    /// All that training changes. After changing it, call [`Self::compose`].
    pub fn state_mut(&mut self) -> Vec<&mut Matrix> {
        self.table.state_mut().into_iter().chain(self.heads.state_mut()).collect()
    }

    /// Brings the model's weights up to date with the factors.
    pub fn compose(&mut self) {
        let is_in_bytes = self.model.design() != Design::Tables;
        let weights = &mut self.model.weights;
        self.table.compose(
            &mut weights.table,
            #[inline(always)]
            |row| {
                if is_in_bytes {
                    round_to_bytes(row);
                }
            },
        );
        self.heads.compose(&mut weights.heads, |_| {});
        self.conditioning.uncentre(&mut weights.heads);
    }
}

/// Makes a row what it will be in the engine, so that training learns around the rounding.
#[inline(always)]
fn round_to_bytes(row: &mut [f32]) {
    const ONE: f32 = ROW_ONE as f32;
    for block in row.as_chunks_mut::<LANES>().0 {
        let mut weights = STORED_RANGE.apply(*block);
        for weight in &mut weights {
            *weight = (*weight * ONE).round_ties_even() / ONE;
        }
        *block = weights;
        end_turn();
    }
}

fn merge(total: &mut Gradient, others: &[Share]) {
    for other in others {
        add(total.slopes.heads.floats_mut(), other.gradient.slopes.heads.floats());
    }
    let width = total.slopes.table.width();
    let runs = (total.slopes.table.par_runs_mut(MERGED_ROWS), total.is_used.par_chunks_mut(MERGED_ROWS));
    runs.into_par_iter().enumerate().for_each(|(run, (rows, are_used))| {
        for Share { gradient, .. } in others {
            for ((row, is_used), index) in rows.chunks_mut(width).zip(&mut *are_used).zip(run * MERGED_ROWS..)
            {
                if gradient.is_used[index] {
                    add(row, gradient.slopes.table.row(index));
                    *is_used = true;
                }
            }
        }
    });
}
