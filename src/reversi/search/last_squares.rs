//! The solver's last four squares, without move lists or tables.

use super::endgame::{NO_SCORE, Parity, Solver, prefer, reply};
use crate::reversi::kernels::Kernels;
use crate::reversi::kernels::lines::{count_last_flips, spread};
use crate::reversi::rules::{Board, Square};

impl<K: Kernels> Solver<'_, K> {
    /// For up to four empty squares.
    pub fn solve_few(&mut self, board: Board, beta: i32, parity: Parity) -> i32 {
        self.kernels.run(
            #[inline(always)]
            || match board.empty_count() {
                0 => board.final_margin(),
                1 => self.last_one(board.own, Square::first_of(board.empty())),
                2 => self.last_two(board, beta),
                3 => self.last_three(board, beta, parity),
                _ => self.last_four(board, beta, parity),
            },
        )
    }

    /// Passes are rare enough to take the slow way round.
    #[inline(always)]
    fn pass_among_few(&mut self, board: Board, beta: i32, parity: Parity) -> i32 {
        if self.kernels.moves(board.passed()) == 0 {
            board.final_margin()
        } else {
            -self.solve_few(board.passed(), reply(beta), parity)
        }
    }

    #[inline(always)]
    pub fn last_four(&mut self, board: Board, beta: i32, parity: Parity) -> i32 {
        self.nodes += 1;
        let (mut best, mut rest) = (NO_SCORE, self.kernels.moves(board));
        if rest == 0 {
            return self.pass_among_few(board, beta, parity);
        }
        while rest != 0 && best < beta {
            let square = Square::first_of(prefer(rest, parity.0));
            rest ^= square.bit();
            let child = board.played(square, self.kernels.flips(board, square));
            best = best.max(-self.last_three(child, reply(beta), parity.after(square)));
        }
        best
    }

    #[inline(always)]
    fn last_three(&mut self, board: Board, beta: i32, parity: Parity) -> i32 {
        self.nodes += 1;
        // With so few squares, trying each is faster than generating the moves first.
        let (mut best, mut rest) = (NO_SCORE, board.empty() & spread(board.other));
        while rest != 0 && best < beta {
            let square = Square::first_of(prefer(rest, parity.0));
            rest ^= square.bit();
            let flips = self.kernels.flips(board, square);
            if flips != 0 {
                best = best.max(-self.last_two(board.played(square, flips), reply(beta)));
            }
        }
        if best == NO_SCORE { self.pass_among_few(board, beta, parity) } else { best }
    }

    #[inline(always)]
    fn last_two(&mut self, board: Board, beta: i32) -> i32 {
        let first = Square::first_of(board.empty());
        let second = Square::first_of(board.empty() ^ first.bit());
        let best = self.better_of_two(board, beta, first, second);
        if best != NO_SCORE {
            return best;
        }
        match self.better_of_two(board.passed(), reply(beta), first, second) {
            NO_SCORE => board.final_margin(),
            score => -score,
        }
    }

    /// [`NO_SCORE`] if the mover can play neither square.
    #[inline(always)]
    fn better_of_two(&mut self, board: Board, beta: i32, first: Square, second: Square) -> i32 {
        self.nodes += 1;
        let (first_flips, second_flips) =
            (self.kernels.flips(board, first), self.kernels.flips(board, second));
        let mut best = NO_SCORE;
        if first_flips != 0 {
            best = -self.last_one(board.other ^ first_flips, second);
        }
        if best < beta && second_flips != 0 {
            best = best.max(-self.last_one(board.other ^ second_flips, first));
        }
        best
    }

    /// The result for the owner of `own`, who is to move.
    #[inline(always)]
    fn last_one(&mut self, own: u64, square: Square) -> i32 {
        self.nodes += 1;
        let lead = 2 * own.count_ones() as i32 - 63;
        let flips = count_last_flips(own, square);
        if flips != 0 {
            return lead + 2 * flips + 1;
        }
        match count_last_flips(!own ^ square.bit(), square) {
            0 => lead + lead.signum(),
            flips => lead - 2 * flips - 1,
        }
    }
}
