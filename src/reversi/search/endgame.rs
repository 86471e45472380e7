//! The exact solver for the last dozen squares, where nearly all nodes of a solve lie.
//!
//! It uses no evaluation and is never interrupted. Scores are whole discs, and each function tells
//! on which side of the even number `beta` the result lies, with a bound that may go beyond it.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use super::ordering::{NEXT_TO_CORNERS, weighted_count};
use crate::reversi::kernels::Kernels;
use crate::reversi::kernels::lines::{CORNERS, spread};
use crate::reversi::rules::{Board, Square, Squares};
use crate::reversi::stability::stable_discs;

/// With more empty squares, the evaluation and the shared table repay their cost.
pub const MAX_EMPTIES: u32 = 11;
/// With more empty squares, counting replies does.
const MAX_UNSORTED_EMPTIES: u32 = 5;

/// Below every result.
pub const NO_SCORE: i32 = -66;

const QUADRANTS: [u64; 4] = [0x0f0f_0f0f, 0xf0f0_f0f0, 0x0f0f_0f0f << 32, 0xf0f0_f0f0 << 32];

/// The squares of the quadrants with an odd number of empty squares. Whoever plays there first can
/// expect the last move there too, so those are tried first.
#[derive(Clone, Copy)]
pub struct Parity(pub u64);

impl Parity {
    #[inline(always)]
    fn of(board: Board) -> Self {
        let mut odd = 0;
        for quadrant in QUADRANTS {
            odd |= quadrant * u64::from((board.empty() & quadrant).count_ones() % 2);
        }
        Self(odd)
    }

    #[inline(always)]
    pub fn after(self, square: Square) -> Self {
        // Bit 2 of an index picks the right half, and bit 5 the lower half.
        Self(self.0 ^ QUADRANTS[0] << (square.index() & 0b10_0100))
    }
}

/// The `beta` of the next ply.
#[inline(always)]
pub fn reply(beta: i32) -> i32 {
    2 - beta
}

/// A bound under `beta`, if the opponent's stable discs give one.
#[inline(always)]
pub fn stability_bound(board: Board, beta: i32) -> Option<i32> {
    // Many of the opponent's discs are not stable, so unless there are plenty, do not look.
    let hoped = board.other.count_ones() as i32 - board.empty_count() as i32;
    if 64 - 2 * hoped >= beta {
        return None;
    }
    let bound = 64 - 2 * stable_discs(board.passed()).count_ones() as i32;
    (bound < beta).then_some(bound)
}

/// One thread's table of recent results, small enough to stay in the processor's cache.
/// The fields are atomic only so that the search can hold all the threads' tables together.
pub struct EndgameCache(Box<[CacheSlot; Self::SLOTS]>);

#[derive(Default)]
struct CacheSlot {
    own: AtomicU64,
    other: AtomicU64,
    /// The bytes of a [`Known`].
    known: AtomicU32,
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Known {
    lower: i8,
    upper: i8,
    best: u16,
}

impl EndgameCache {
    const SLOTS: usize = 1 << 14;

    #[inline(always)]
    fn slot(&self, board: Board) -> &CacheSlot {
        let hash =
            board.own.wrapping_mul(0x4528_21e6_38d0_1377) ^ board.other.wrapping_mul(0xc0ac_29b7_c97c_50dd);
        &self.0[(hash >> (64 - Self::SLOTS.ilog2())) as usize]
    }
}

impl Default for EndgameCache {
    fn default() -> Self {
        let slots: Vec<CacheSlot> = (0..Self::SLOTS).map(|_| CacheSlot::default()).collect();
        Self(slots.try_into().ok().expect("the count is right"))
    }
}

impl CacheSlot {
    #[inline(always)]
    fn get(&self, board: Board) -> Option<Known> {
        let holds_board = self.own.load(Relaxed) == board.own && self.other.load(Relaxed) == board.other;
        holds_board.then(|| bytemuck::cast(self.known.load(Relaxed)))
    }

    #[inline(always)]
    fn set(&self, board: Board, known: Known) {
        self.own.store(board.own, Relaxed);
        self.other.store(board.other, Relaxed);
        self.known.store(bytemuck::cast(known), Relaxed);
    }
}

pub struct Solver<'a, K> {
    pub kernels: K,
    cache: &'a EndgameCache,
    pub nodes: u64,
}

impl<'a, K: Kernels> Solver<'a, K> {
    pub fn new(kernels: K, cache: &'a EndgameCache) -> Self {
        Self { kernels, cache, nodes: 0 }
    }

    #[inline(always)]
    pub fn solve(&mut self, board: Board, beta: i32) -> i32 {
        match board.empty_count() {
            0..=4 => self.solve_few(board, beta, Parity::of(board)),
            _ => self.descend(board, self.kernels.moves(board), beta, Parity::of(board)),
        }
    }

    /// For five empty squares or more. `moves` are the mover's.
    #[inline(always)]
    fn descend(&mut self, board: Board, moves: u64, beta: i32, parity: Parity) -> i32 {
        if board.empty_count() <= MAX_UNSORTED_EMPTIES {
            self.by_parity(board, moves, beta, parity)
        } else {
            self.fastest_first(board, moves, beta, parity)
        }
    }

    #[inline(always)]
    fn after_pass(&mut self, board: Board, beta: i32, parity: Parity) -> i32 {
        match self.kernels.moves(board.passed()) {
            0 => board.final_margin(),
            replies => -self.descend(board.passed(), replies, reply(beta), parity),
        }
    }

    /// Tries the moves in odd quadrants first, which costs next to nothing.
    fn by_parity(&mut self, board: Board, moves: u64, beta: i32, parity: Parity) -> i32 {
        self.kernels.run(
            #[inline(always)]
            move || {
                self.nodes += 1;
                if moves == 0 {
                    return self.after_pass(board, beta, parity);
                }
                if let Some(bound) = stability_bound(board, beta) {
                    return bound;
                }
                let (mut best, mut rest) = (NO_SCORE, moves);
                while rest != 0 && best < beta {
                    let square = Square::first_of(prefer(prefer(rest, parity.0), CORNERS));
                    rest ^= square.bit();
                    let child = board.played(square, self.kernels.flips(board, square));
                    let score = if board.empty_count() == 5 {
                        self.last_four(child, reply(beta), parity.after(square))
                    } else {
                        self.by_parity(child, self.kernels.moves(child), reply(beta), parity.after(square))
                    };
                    best = best.max(-score);
                }
                best
            },
        )
    }

    /// Tries first the moves that leave the opponent the fewest replies.
    fn fastest_first(&mut self, board: Board, moves: u64, beta: i32, parity: Parity) -> i32 {
        self.kernels.run(
            #[inline(always)]
            move || {
                self.nodes += 1;
                if moves == 0 {
                    return self.after_pass(board, beta, parity);
                }
                let slot = self.cache.slot(board);
                let mut known = slot.get(board).unwrap_or(Known { lower: -64, upper: 64, best: u16::MAX });
                if i32::from(known.lower) >= beta {
                    return known.lower.into();
                } else if i32::from(known.upper) < beta {
                    return known.upper.into();
                } else if let Some(bound) = stability_bound(board, beta) {
                    return bound;
                }

                let mut candidates = arrayvec::ArrayVec::<Candidate, 16>::new();
                let mut keys = [i32::MAX; 16];
                for square in Squares(moves) {
                    let child = board.played(square, self.kernels.flips(board, square));
                    self.kernels.prefetch(self.cache.slot(child));
                    let replies = self.kernels.moves(child);
                    let is_hint = square.index() == usize::from(known.best);
                    let cost = if is_hint { -1000 } else { cost(square, child, replies, parity) };
                    keys[candidates.len() % 16] = 16 * cost + candidates.len() as i32;
                    candidates.push(Candidate { square, child, replies });
                }

                let mut best = NO_SCORE;
                for _ in 0..candidates.len() {
                    let index = keys[..candidates.len()].iter().fold(i32::MAX, |least, &key| least.min(key))
                        as usize
                        % 16;
                    keys[index] = i32::MAX;
                    let Candidate { square, child, replies } = candidates[index];
                    best = best.max(-self.descend(child, replies, reply(beta), parity.after(square)));
                    if best >= beta {
                        (known.lower, known.best) = (best as i8, square.index() as u16);
                        break;
                    }
                }
                if best < beta {
                    known.upper = best as i8;
                }
                slot.set(board, known);
                best
            },
        )
    }
}

#[derive(Clone, Copy)]
struct Candidate {
    square: Square,
    child: Board,
    replies: u64,
}

/// Lower is tried sooner.
#[inline(always)]
fn cost(square: Square, child: Board, replies: u64, parity: Parity) -> i32 {
    let is_in = |set: u64| (set >> square.index()) as i32 & 1;
    let future_replies = (spread(child.other) & child.empty()).count_ones() as i32;
    16 * weighted_count(replies) + 4 * future_replies - 8 * is_in(parity.0) - 8 * is_in(CORNERS)
        + 4 * is_in(NEXT_TO_CORNERS)
        - 12 * i32::from(spread(square.bit()) & child.empty() == 0)
}

/// The part of `set` within `wanted`, or all of it if there is none.
#[inline(always)]
pub fn prefer(set: u64, wanted: u64) -> u64 {
    std::hint::select_unpredictable(set & wanted != 0, set & wanted, set)
}
