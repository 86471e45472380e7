//! The sums that standings are made of.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

use crate::arena::played::{Choice, Usage};
use crate::arena::stats::Pairs;
use crate::arena::units::Bytes;
use crate::round::Reason;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Results {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl Results {
    pub(super) fn add(&mut self, half_points: usize) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][half_points] += 1;
    }

    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub fn score(self) -> Option<f64> {
        (self.games() > 0).then(|| (self.wins as f64 + self.draws as f64 / 2.0) / self.games() as f64)
    }

    /// The same games from the other side.
    pub fn reversed(self) -> Self {
        Self { wins: self.losses, draws: self.draws, losses: self.wins }
    }
}

#[derive(Clone, Debug, Default)]
pub struct EngineTotals {
    pub results: Results,
    pub forfeits: BTreeMap<Reason, u64>,
    pub late_replies: u64,
    pub failed_starts: u64,
    pub longest_move: Duration,
    pub peak_memory: Option<Bytes>,
    moves: u64,
    time: Duration,
}

impl EngineTotals {
    pub fn mean_move(&self) -> Option<Duration> {
        (self.moves > 0).then(|| self.time.div_f64(self.moves as f64))
    }

    pub(super) fn add_usage(&mut self, usage: &Usage) {
        self.late_replies += u64::from(usage.late);
        self.failed_starts += u64::from(usage.failed_starts);
        self.longest_move = self.longest_move.max(usage.longest_ms.into());
        self.peak_memory = self.peak_memory.max(usage.peak_memory);
        self.moves += u64::from(usage.moves);
        self.time += Duration::from(usage.ms);
    }
}

/// The games between two engines, from the side of the first.
#[derive(Clone, Debug, Default)]
pub struct Pairing {
    pub engines: [usize; 2],
    pub results: Results,
    /// Identical pairs are one.
    pub pairs: Pairs,
    /// Pairs that were move for move the same as an earlier one.
    pub repeated_pairs: u64,
    pub pairs_without_forfeits: Pairs,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Swap2Totals {
    pub proposer: Results,
    pub chooser: Results,
    pub choices: BTreeMap<Choice, u64>,
}
