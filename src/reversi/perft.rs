//! Counts the lines of play of a given length, to check move generation against published figures.

use super::kernels::{Kernels, Simd, Task};
use super::rules::{Board, Squares};

/// A pass is a ply, and a game that ends sooner counts once.
pub fn perft(board: Board, depth: u32, simd: Simd) -> u64 {
    if depth == 0 { 1 } else { simd.dispatch(Perft { board, depth }) }
}

struct Perft {
    board: Board,
    depth: u32,
}

impl Task for Perft {
    type Output = u64;

    fn run(self, kernels: impl Kernels) -> u64 {
        let Self { board, depth } = self;
        kernels.run(
            #[inline(always)]
            || {
                let moves = kernels.moves(board);
                if depth == 1 {
                    return u64::from(moves.count_ones().max(1));
                }
                let count = |board: Board| Self { board, depth: depth - 1 }.run(kernels);
                if moves == 0 {
                    return if kernels.moves(board.passed()) == 0 { 1 } else { count(board.passed()) };
                }
                let mut total = 0;
                for square in Squares(moves) {
                    total += count(board.played(square, kernels.flips(board, square)));
                }
                total
            },
        )
    }
}
