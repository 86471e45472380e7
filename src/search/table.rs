//! The hash table that all threads share, without locks.
//!
//! A slot is two words, the data and the key XORed with it, so a torn write reads as a miss.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::depth::Depth;
use super::memory::{CacheLine, ZeroedLines, has_room};
use crate::board::Cell;
use crate::eval::simd::prefetch;
use crate::eval::{Doubt, Estimate, Score};

/// What a stored score says about the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// Nothing: the entry only keeps the evaluation.
    None,
    Lower,
    Upper,
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub score: Score,
    pub estimate: Option<Estimate>,
    /// [`Cell::NONE`] if no move stood out.
    pub best: Cell,
    pub depth: Depth,
    pub bound: Bound,
    pub was_principal: bool,
}

/// The slot of lowest rank is replaced. A rank's low two bits are the slot's place in its line.
const SAME_KEY_RANK: i32 = i32::MIN;
const UNUSED_RANK: i32 = i32::MIN + 4;

/// After the score's 16 bits.
const ESTIMATE_SHIFT: u32 = 16;
const BEST_SHIFT: u32 = 30;
const DEPTH_SHIFT: u32 = 40;
const BOUND_SHIFT: u32 = 50;
const PRINCIPAL_SHIFT: u32 = 52;
const DOUBT_SHIFT: u32 = 53;
const AGE_SHIFT: u32 = DOUBT_SHIFT + Doubt::BITS;
const AGE_COUNT: u8 = 1 << (u64::BITS - AGE_SHIFT);
/// Added to an estimate, so that 0 can stand for none.
const ESTIMATE_OFFSET: i32 = 1 << (BEST_SHIFT - ESTIMATE_SHIFT - 1);

impl Entry {
    /// Says nothing about its position.
    pub const BLANK: Self = Self {
        score: Score::DRAW,
        estimate: None,
        best: Cell::NONE,
        depth: Depth::ZERO,
        bound: Bound::None,
        was_principal: false,
    };

    #[inline(always)]
    pub fn is_at_least(&self, score: Score) -> bool {
        matches!(self.bound, Bound::Lower | Bound::Exact) && self.score >= score
    }

    #[inline(always)]
    pub fn is_at_most(&self, score: Score) -> bool {
        matches!(self.bound, Bound::Upper | Bound::Exact) && self.score <= score
    }

    /// Whether its search was too shallow to say much about one of this depth.
    #[inline(always)]
    pub fn is_far_short_of(&self, depth: Depth) -> bool {
        self.depth + Depth::plies(3) < depth
    }

    /// Whether the entry shows that the position is won or lost.
    #[inline(always)]
    pub fn is_proof(&self) -> bool {
        (self.score.is_win() && self.is_at_least(self.score))
            || (self.score.is_loss() && self.is_at_most(self.score))
    }

    /// Whether this entry says more than a newer one of the same position.
    #[inline(always)]
    fn outranks(&self, newer: &Self) -> bool {
        if newer.is_proof() {
            // The shorter result may have been announced.
            self.is_proof() && self.score.value().abs() > newer.score.value().abs()
        } else {
            self.is_proof() || (newer.is_far_short_of(self.depth) && newer.bound != Bound::Exact)
        }
    }

    #[inline(always)]
    fn pack(self, age: u8) -> u64 {
        let estimate = |Estimate { score, doubt }| {
            ((score.value() + ESTIMATE_OFFSET) as u64) << ESTIMATE_SHIFT | doubt.to_bits() << DOUBT_SHIFT
        };
        u64::from(self.score.to_bits())
            | self.estimate.map_or(0, estimate)
            | (self.best.index() as u64) << BEST_SHIFT
            | self.depth.to_bits() << DEPTH_SHIFT
            | (self.bound as u64) << BOUND_SHIFT
            | u64::from(self.was_principal) << PRINCIPAL_SHIFT
            | u64::from(age) << AGE_SHIFT
    }

    #[inline(always)]
    fn unpack(data: u64) -> Self {
        let raised = (data >> ESTIMATE_SHIFT) as i32 & (2 * ESTIMATE_OFFSET - 1);
        Self {
            score: Score::from_bits(data as u16),
            estimate: (raised != 0).then(|| Estimate {
                score: Score::estimate(raised - ESTIMATE_OFFSET),
                doubt: Doubt::from_bits(data >> DOUBT_SHIFT),
            }),
            best: Cell::from_index((data >> BEST_SHIFT) as usize),
            depth: Depth::from_bits(data >> DEPTH_SHIFT),
            bound: match (data >> BOUND_SHIFT) % 4 {
                0 => Bound::None,
                1 => Bound::Lower,
                2 => Bound::Upper,
                _ => Bound::Exact,
            },
            was_principal: data >> PRINCIPAL_SHIFT & 1 != 0,
        }
    }
}

pub struct Table {
    memory: ZeroedLines,
    /// Counts searches, and is never 0, so that no entry is all zero.
    age: u8,
    /// Replaces the low byte of every key, and is never 0. A slot of another epoch counts as unused.
    epoch: u8,
}

impl Table {
    /// A table of at most `bytes`: less if the system would then have no room for `spare_bytes` more.
    pub fn new(bytes: usize, spare_bytes: usize) -> Self {
        let mut count = bytes.min(isize::MAX as usize) / size_of::<CacheLine>();
        loop {
            match ZeroedLines::new(count) {
                Ok(memory) if count <= 1 || has_room(spare_bytes) => {
                    return Self { memory, age: 1, epoch: 1 };
                }
                _ => assert!(count > 1, "the system has one page of memory left"),
            }
            count /= 2;
        }
    }

    /// Makes the table as good as new without touching it: fresh pages can be very slow to come by.
    pub fn clear(&mut self) {
        match self.epoch.checked_add(1) {
            Some(epoch) => (self.epoch, self.age) = (epoch, 1),
            None => {
                self.memory.lines().iter().flat_map(|line| line.0.as_flattened()).for_each(|word| {
                    if word.load(Relaxed) != 0 {
                        word.store(0, Relaxed);
                    }
                });
                (self.epoch, self.age) = (1, 1);
            }
        }
    }

    #[inline(always)]
    fn stamped(&self, key: u64) -> u64 {
        key & !0xff | u64::from(self.epoch)
    }

    pub fn start_search(&mut self) {
        self.age = self.age % (AGE_COUNT - 1) + 1;
    }

    /// The share of slots in use, from a sample.
    pub fn usage(&self) -> f64 {
        let lines = self.memory.lines();
        let sample = &lines[..lines.len().min(1000)];
        let is_used =
            |[check, data]: &&[AtomicU64; 2]| (check.load(Relaxed) ^ data.load(Relaxed)) as u8 == self.epoch;
        let used = sample.iter().flat_map(|line| &line.0).filter(is_used).count();
        used as f64 / (sample.len() * sample[0].0.len()) as f64
    }

    #[inline(always)]
    fn line(&self, key: u64) -> &CacheLine {
        let lines = self.memory.lines();
        &lines[((u128::from(key) * lines.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(self.line(key));
    }

    /// Forced results come back counted from the root, `ply` moves above this position.
    #[inline(always)]
    pub fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let key = self.stamped(key);
        // Which slot matches is unpredictable, so select rather than branch.
        let data = self.line(key).0.iter().fold(0, |found, [check, data]| {
            let data = data.load(Relaxed);
            select_unpredictable(check.load(Relaxed) ^ data == key, data, found)
        });
        let entry = (data != 0).then(|| Entry::unpack(data))?;
        Some(Entry { score: entry.score.delayed(ply as i32), ..entry })
    }

    #[inline(always)]
    pub fn store(&self, key: u64, ply: usize, mut entry: Entry) {
        let key = self.stamped(key);
        let slots = &self.line(key).0;
        let ranks = slots.iter().enumerate().map(|(index, [check, data])| {
            let data = data.load(Relaxed);
            let staleness = self.age.wrapping_sub((data >> AGE_SHIFT) as u8) % AGE_COUNT;
            let worth = Depth::from_bits(data >> DEPTH_SHIFT).times(8) - 32 * i32::from(staleness);
            let found = check.load(Relaxed) ^ data;
            let rank = select_unpredictable(found as u8 == self.epoch, worth * 4, UNUSED_RANK);
            select_unpredictable(found == key, SAME_KEY_RANK, rank) | index as i32
        });
        let lowest = ranks.min().unwrap_or(0);
        let [check, data] = &slots[lowest as usize % 4];
        entry.score = entry.score.delayed(-(ply as i32));
        if lowest < UNUSED_RANK {
            let old = Entry::unpack(data.load(Relaxed));
            if old.outranks(&entry) {
                return;
            } else if entry.best == Cell::NONE {
                entry.best = old.best;
            }
        }
        let packed = entry.pack(self.age);
        check.store(key ^ packed, Relaxed);
        data.store(packed, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_comes_back_with_its_win_counted_from_the_new_root() {
        let mut table = Table::new(4096, 0);
        let entry = Entry {
            score: Score::win_in(9),
            estimate: Some(Estimate {
                score: Score::estimate(i32::MIN),
                doubt: Doubt::from_points(i32::MAX),
            }),
            best: Cell::from_index(700),
            depth: Depth::plies(12),
            bound: Bound::Lower,
            was_principal: true,
        };
        table.store(0x700, 4, entry);
        assert_eq!(table.probe(0x700, 2), Some(Entry { score: Score::win_in(7), ..entry }));
        assert_eq!(table.probe(0x800, 2), None);
        for _ in 0..600 {
            table.clear();
            assert_eq!(table.probe(0x700, 2), None);
        }
    }

    #[test]
    fn a_proof_gives_way_only_to_one_that_is_no_longer() {
        let win = |plies| Entry { score: Score::win_in(plies), bound: Bound::Lower, ..Entry::BLANK };
        let loss = |plies| Entry { score: Score::loss_in(plies), bound: Bound::Upper, ..Entry::BLANK };
        let guess = Entry { score: Score::estimate(50), bound: Bound::Exact, ..Entry::BLANK };
        for (first, second, kept) in [
            (win(7), win(9), win(7)),
            (win(9), win(7), win(7)),
            (loss(8), loss(10), loss(8)),
            (loss(10), loss(8), loss(8)),
            (win(9), guess, win(9)),
            (guess, win(9), win(9)),
        ] {
            let table = Table::new(4096, 0);
            table.store(0x700, 4, first);
            table.store(0x700, 4, second);
            assert_eq!(table.probe(0x700, 4), Some(kept));
        }
    }
}
