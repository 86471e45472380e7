//! One thread's table of recent endgame results, small enough to stay in the processor's cache.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use bytemuck::{Pod, Zeroable};

use crate::reversi::rules::Board;

const SLOTS: usize = 1 << 14;

pub struct EndgameCache(Box<[Slot; SLOTS]>);

/// Only one thread uses it. The fields are atomic so that a search can hold every thread's table.
#[derive(Default)]
pub struct Slot {
    own: AtomicU64,
    other: AtomicU64,
    known: AtomicU32,
}

/// Bounds on the result, in discs.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Known {
    pub lower: i8,
    pub upper: i8,
    /// The index of the square that gave `lower`.
    pub best: u16,
}

impl EndgameCache {
    #[inline(always)]
    pub fn slot(&self, board: Board) -> &Slot {
        let hash =
            board.own.wrapping_mul(0x4528_21e6_38d0_1377) ^ board.other.wrapping_mul(0xc0ac_29b7_c97c_50dd);
        &self.0[(hash >> (64 - SLOTS.ilog2())) as usize]
    }
}

impl Default for EndgameCache {
    fn default() -> Self {
        let slots: Vec<Slot> = (0..SLOTS).map(|_| Slot::default()).collect();
        Self(slots.try_into().ok().expect("the count is right"))
    }
}

impl Slot {
    #[inline(always)]
    pub fn get(&self, board: Board) -> Known {
        if self.own.load(Relaxed) == board.own && self.other.load(Relaxed) == board.other {
            bytemuck::cast(self.known.load(Relaxed))
        } else {
            Known { lower: -64, upper: 64, best: u16::MAX }
        }
    }

    #[inline(always)]
    pub fn set(&self, board: Board, known: Known) {
        self.own.store(board.own, Relaxed);
        self.other.store(board.other, Relaxed);
        self.known.store(bytemuck::cast(known), Relaxed);
    }
}
