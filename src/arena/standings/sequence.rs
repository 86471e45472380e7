//! Feeds the sequential test its pairs in schedule order, so that quick games do not sway it and any
//! split of the work gives the same verdict.

use std::collections::{BTreeMap, HashSet};

use crate::arena::stats::{Sprt, SprtState};

/// The fewest repeated pairs in a row that show that nothing new will come.
const LEAST_PATIENCE: usize = 25;

pub struct Sequence {
    pub sprt: SprtState,
    /// Pairs that wait for an earlier one: their fingerprints and half points.
    waiting: BTreeMap<usize, (u64, usize)>,
    next_pair: usize,
    seen: HashSet<u64>,
    repeats_in_a_row: usize,
    patience: usize,
}

impl Sequence {
    pub fn new(test: Sprt, opening_count: usize) -> Self {
        Self {
            sprt: SprtState::new(test),
            waiting: BTreeMap::new(),
            next_pair: 0,
            seen: HashSet::new(),
            repeats_in_a_row: 0,
            patience: opening_count.max(LEAST_PATIENCE),
        }
    }

    pub fn is_over(&self) -> bool {
        self.sprt.verdict.is_some() || self.is_exhausted()
    }

    /// Whether a whole pass through the openings has only repeated earlier pairs.
    pub fn is_exhausted(&self) -> bool {
        self.repeats_in_a_row >= self.patience
    }

    pub(super) fn add(&mut self, pair: usize, fingerprint: u64, half_points: usize) {
        self.waiting.insert(pair, (fingerprint, half_points));
        while !self.is_over()
            && let Some((fingerprint, half_points)) = self.waiting.remove(&self.next_pair)
        {
            self.next_pair += 1;
            if self.seen.insert(fingerprint) {
                self.sprt.add(half_points);
                self.repeats_in_a_row = 0;
            } else {
                self.repeats_in_a_row += 1;
            }
        }
    }
}
