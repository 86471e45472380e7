//! The exact solver for the last dozen squares, where nearly all nodes of a solve lie.
//!
//! It uses no evaluation and is never interrupted. Scores are whole discs, and each function tells
//! on which side of the even number `beta` the result lies, with a bound that may go beyond it.

use arrayvec::ArrayVec;

use super::cache::EndgameCache;
use super::ordering::{NEXT_TO_CORNERS, weighted_count};
use crate::reversi::kernels::Kernels;
use crate::reversi::kernels::lines::{CORNERS, spread};
use crate::reversi::rules::{Board, Square, Squares};
use crate::reversi::stability::stable_discs;

/// With more empty squares, the evaluation and the shared table repay their cost.
pub const MAX_EMPTIES: u32 = 11;
/// Room for the moves of any such position.
const MAX_MOVES: usize = 16;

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
        if board.empty_count() == 5 {
            self.last_five(board, moves, beta, parity)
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

    /// So near the end, counting replies costs more than it saves.
    fn last_five(&mut self, board: Board, moves: u64, beta: i32, parity: Parity) -> i32 {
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
                    best = best.max(-self.last_four(child, reply(beta), parity.after(square)));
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
                let mut known = slot.get(board);
                if i32::from(known.lower) >= beta {
                    return known.lower.into();
                } else if i32::from(known.upper) < beta {
                    return known.upper.into();
                } else if let Some(bound) = stability_bound(board, beta) {
                    return bound;
                }

                let mut candidates = ArrayVec::<Candidate, MAX_MOVES>::new();
                // A key is a cost with the candidate's index in its low bits.
                let mut keys = [i32::MAX; MAX_MOVES];
                for square in Squares(moves) {
                    let child = board.played(square, self.kernels.flips(board, square));
                    self.kernels.prefetch(self.cache.slot(child));
                    let replies = self.kernels.moves(child);
                    let is_hint = square.index() == usize::from(known.best);
                    let cost = if is_hint { -1000 } else { cost(square, child, replies, parity) };
                    keys[candidates.len() % MAX_MOVES] = MAX_MOVES as i32 * cost + candidates.len() as i32;
                    candidates.push(Candidate { square, child, replies });
                }

                let mut best = NO_SCORE;
                for _ in 0..candidates.len() {
                    let least = keys[..candidates.len()].iter().copied().fold(i32::MAX, i32::min);
                    let index = least as usize % MAX_MOVES;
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
    let is_alone = spread(square.bit()) & child.empty() == 0;
    16 * weighted_count(replies) + 4 * future_replies - 8 * is_in(parity.0) - 8 * is_in(CORNERS)
        + 4 * is_in(NEXT_TO_CORNERS)
        - 12 * i32::from(is_alone)
}

/// The part of `set` within `wanted`, or all of it if there is none.
#[inline(always)]
pub fn prefer(set: u64, wanted: u64) -> u64 {
    std::hint::select_unpredictable(set & wanted != 0, set & wanted, set)
}
