//! Kernels for any processor.

use super::Kernels;
use super::lines::{INNER_FILES, RAYS, STEPS};
use crate::reversi::rules::{Board, Square};

#[derive(Clone, Copy, Debug)]
pub struct Scalar;

impl Kernels for Scalar {
    #[inline]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline]
    fn moves(self, board: Board) -> u64 {
        let mut moves = 0;
        for step in STEPS {
            // Leaving out the side files keeps a run from wrapping round to the next row.
            let other = if step == 8 { board.other } else { board.other & INNER_FILES };
            let pairs = other & (other << step);

            let mut up = other & (board.own << step);
            up |= other & (up << step);
            up |= pairs & (up << (2 * step));
            up |= pairs & (up << (2 * step));

            let mut down = other & (board.own >> step);
            down |= other & (down >> step);
            down |= (pairs >> step) & (down >> (2 * step));
            down |= (pairs >> step) & (down >> (2 * step));

            moves |= up << step | down >> step;
        }
        moves & board.empty()
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> u64 {
        let rays = &RAYS[square.index()];
        let mut flips = 0;
        // On each ray, the nearest square that is not the opponent's must be the mover's.
        for ray in rays.up {
            let stops = ray & !board.other;
            let anchor = stops & stops.wrapping_neg() & board.own;
            flips |= ray & anchor.saturating_sub(1);
        }
        for ray in rays.down {
            let stops = ray & !board.other;
            let anchor = (1 << (stops | 1).ilog2()) & stops & board.own;
            flips |= ray & (anchor.wrapping_neg() << 1);
        }
        flips
    }

    #[inline(always)]
    fn prefetch<T>(self, _: &T) {}
}
