//! What the threads of one search tell each other, besides the hash table.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};

use super::node::Best;

/// Two positions that share a slot only cost some repeated work.
const CLAIM_SLOTS: usize = 4096;
const UNCLAIMED: u64 = 0;

pub struct Team {
    /// The hashes of positions that some thread is searching.
    claims: Box<[AtomicU64]>,
    /// The lines of each finished iteration, from the first.
    results: Mutex<Vec<Vec<Best>>>,
    /// How many results there are, for polling without the lock.
    finished: AtomicU32,
}

/// Tells the other threads that a position is being searched, until it is dropped.
pub struct Claim<'a> {
    slot: &'a AtomicU64,
    hash: u64,
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        if self.slot.load(Relaxed) == self.hash {
            self.slot.store(UNCLAIMED, Relaxed);
        }
    }
}

impl Default for Team {
    fn default() -> Self {
        let claims = (0..CLAIM_SLOTS).map(|_| AtomicU64::new(UNCLAIMED)).collect();
        Self { claims, results: Mutex::default(), finished: AtomicU32::new(0) }
    }
}

impl Team {
    #[inline(always)]
    pub fn is_claimed(&self, hash: u64) -> bool {
        self.slot(hash).load(Relaxed) == hash
    }

    #[inline(always)]
    pub fn claim(&self, hash: u64) -> Claim<'_> {
        let slot = self.slot(hash);
        slot.store(hash, Relaxed);
        Claim { slot, hash }
    }

    pub fn has_finished(&self, iteration: u32) -> bool {
        self.finished.load(Relaxed) >= iteration
    }

    /// Offers the result of an iteration. The first to arrive stands.
    pub fn publish(&self, iteration: u32, lines: &[Best]) {
        let mut results = self.lock();
        if results.len() + 1 == iteration as usize {
            results.push(lines.to_vec());
            self.finished.store(iteration, Relaxed);
        }
    }

    pub fn result_of(&self, iteration: u32) -> Option<Vec<Best>> {
        self.lock().get(iteration as usize - 1).cloned()
    }

    #[inline(always)]
    fn slot(&self, hash: u64) -> &AtomicU64 {
        &self.claims[hash as usize % CLAIM_SLOTS]
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Vec<Best>>> {
        self.results.lock().expect("no thread panics with the lock")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Cell;
    use crate::eval::Score;

    #[test]
    fn a_claim_lasts_until_it_is_dropped_and_frees_no_other() {
        let team = Team::default();
        let (hash, same_slot) = (7, 7 + CLAIM_SLOTS as u64);
        let first = team.claim(hash);
        assert!(team.is_claimed(hash) && !team.is_claimed(same_slot));
        let second = team.claim(same_slot);
        drop(first);
        assert!(team.is_claimed(same_slot));
        drop(second);
        assert!(!team.is_claimed(hash) && !team.is_claimed(same_slot));
    }

    #[test]
    fn the_first_result_of_each_iteration_stands() {
        let team = Team::default();
        let lines = |plies| vec![Best { score: Score::win_in(plies), cell: Cell::NONE }];
        for (iteration, plies) in [(1, 9), (1, 7), (2, 5), (1, 3)] {
            team.publish(iteration, &lines(plies));
        }
        assert!(team.has_finished(2) && !team.has_finished(3));
        assert!(
            [1, 2, 3].map(|iteration| team.result_of(iteration)) == [Some(lines(9)), Some(lines(5)), None]
        );
    }
}
