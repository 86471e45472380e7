//! The hash table, which threads share without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytemuck::{Pod, Zeroable};

use crate::reversi::eval::Score;
use crate::reversi::kernels::Kernels;
use crate::reversi::rules::{Board, Square};

/// How far a result can be trusted: the depth, or for a search to the end of the game, a higher
/// number that grows as pruning is taken away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub struct Draft(pub u8);

/// Two independent hashes of a board: one finds its bucket, and 64 more bits tell it from others.
#[derive(Clone, Copy)]
pub struct Key {
    place: u64,
    check: u64,
}

impl Key {
    #[inline(always)]
    pub fn of(board: Board) -> Self {
        // The constants are hexadecimal digits of pi.
        let own = fold(board.own ^ 0x243f_6a88_85a3_08d3, 0x4528_21e6_38d0_1377);
        let other = fold(board.other ^ 0x1319_8a2e_0370_7344, 0xc0ac_29b7_c97c_50dd);
        Self { place: fold(own, other), check: own.wrapping_add(other.rotate_left(29)) }
    }
}

#[inline(always)]
fn fold(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Entry {
    lower: i16,
    upper: i16,
    pub draft: Draft,
    depth: u8,
    best: u8,
    search: u8,
}

impl Entry {
    /// What a search with the window from `alpha` to `beta` has shown.
    #[inline(always)]
    pub fn new(score: Score, (alpha, beta): (Score, Score), draft: Draft, depth: u32, best: Square) -> Self {
        let lower = if score > alpha { score } else { -Score::INFINITE };
        let upper = if score < beta { score } else { Score::INFINITE };
        let (lower, upper) = (lower.eighths() as i16, upper.eighths() as i16);
        Self { lower, upper, draft, depth: depth as u8, best: best.index() as u8, search: 0 }
    }

    #[inline(always)]
    pub fn lower(self) -> Score {
        Score::from_eighths(self.lower.into())
    }

    #[inline(always)]
    pub fn upper(self) -> Score {
        Score::from_eighths(self.upper.into())
    }

    #[inline(always)]
    pub fn best(self) -> Square {
        Square::first_of(1 << (self.best % 64))
    }

    /// A score that tells on which side of `beta` the position lies, if the entry has one.
    #[inline(always)]
    pub fn settles(self, beta: Score, draft: Draft) -> Option<Score> {
        if self.draft < draft {
            None
        } else if self.lower() >= beta {
            Some(self.lower())
        } else {
            (self.upper() < beta).then(|| self.upper())
        }
    }

    /// What to keep when `self` is new and `old` is of the same position.
    #[inline(always)]
    fn merged(mut self, old: Self) -> Self {
        if old.draft > self.draft {
            return Self { search: self.search, ..old };
        }
        // When every move fails low, none has been shown to be better than the earlier choice.
        if self.lower() == -Score::INFINITE {
            self.best = old.best;
        }
        if old.draft == self.draft && old.lower <= self.upper && self.lower <= old.upper {
            (self.lower, self.upper) = (self.lower.max(old.lower), self.upper.min(old.upper));
        }
        self
    }
}

/// The check is stored XORed with the entry, so a slot torn by two writers matches no position.
#[derive(Default)]
struct Slot {
    sealed_check: AtomicU64,
    entry: AtomicU64,
}

impl Slot {
    #[inline(always)]
    fn load(&self) -> (u64, Entry) {
        let entry = self.entry.load(Relaxed);
        (self.sealed_check.load(Relaxed) ^ entry, bytemuck::cast(entry))
    }

    #[inline(always)]
    fn store(&self, check: u64, entry: Entry) {
        let entry: u64 = bytemuck::cast(entry);
        self.entry.store(entry, Relaxed);
        self.sealed_check.store(check ^ entry, Relaxed);
    }
}

/// One cache line.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

pub struct Table {
    buckets: Vec<Bucket>,
    /// Counts searches, so that entries of earlier ones give way first.
    search: u8,
}

impl Table {
    pub fn new(bytes: usize) -> Self {
        let count = (bytes / size_of::<Bucket>()).max(1);
        Self { buckets: (0..count).map(|_| Bucket::default()).collect(), search: 0 }
    }

    pub fn clear(&mut self) {
        self.buckets.fill_with(Bucket::default);
        self.search = 0;
    }

    pub fn begin_search(&mut self) {
        self.search = self.search.wrapping_add(1);
    }

    #[inline(always)]
    fn bucket(&self, key: Key) -> &Bucket {
        &self.buckets[((u128::from(key.place) * self.buckets.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, kernels: impl Kernels, key: Key) {
        kernels.prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub fn probe(&self, key: Key) -> Option<Entry> {
        self.bucket(key)
            .0
            .iter()
            .map(Slot::load)
            .find(|&(check, _)| check == key.check)
            .map(|(_, entry)| entry)
    }

    #[inline(always)]
    pub fn store(&self, key: Key, entry: Entry) {
        let entry = Entry { search: self.search, ..entry };
        let slots = &self.bucket(key).0;
        let (mut victim, mut least_worth) = (&slots[0], i32::MAX);
        for slot in slots {
            let (check, old) = slot.load();
            if check == key.check {
                return slot.store(key.check, entry.merged(old));
            }
            let worth = i32::from(old.depth) - 4 * i32::from(self.search.wrapping_sub(old.search));
            if worth < least_worth {
                (victim, least_worth) = (slot, worth);
            }
        }
        victim.store(key.check, entry);
    }
}
