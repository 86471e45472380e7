//! Kernels for AVX2. Each of a vector's four lanes follows one line through the board.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::Kernels;
use super::lines::{INNER_FILES, RAYS, STEPS};
use crate::reversi::rules::{Board, Square};

/// Holding one proves that the processor has the instructions.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let has_bits = is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2");
        (has_bits && is_x86_feature_detected!("avx2")).then_some(Self(()))
    }

    /// The shift of `count` steps in each lane.
    #[inline(always)]
    fn steps(self, count: u64) -> __m256i {
        let [a, b, c, d] = STEPS;
        cast([a as u64 * count, b as u64 * count, c as u64 * count, d as u64 * count])
    }

    #[inline(always)]
    fn union_of_lanes(self, lanes: __m256i) -> u64 {
        // SAFETY: `self` proves AVX2, and these instructions touch no memory.
        unsafe {
            let half = _mm_or_si128(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256::<1>(lanes));
            _mm_cvtsi128_si64(_mm_or_si128(half, _mm_unpackhi_epi64(half, half))) as u64
        }
    }
}

#[target_feature(enable = "avx2,popcnt,bmi1,bmi2,lzcnt")]
#[inline]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

impl Kernels for Avx2 {
    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { with_avx2(work) }
    }

    #[inline(always)]
    fn moves(self, board: Board) -> u64 {
        let (one, two) = (self.steps(1), self.steps(2));
        let no_wrap = cast([INNER_FILES, u64::MAX, INNER_FILES, INNER_FILES]);
        // SAFETY: `self` proves AVX2, and these instructions touch no memory.
        let reached = unsafe {
            let own = _mm256_set1_epi64x(board.own as i64);
            let other = _mm256_and_si256(_mm256_set1_epi64x(board.other as i64), no_wrap);
            let pairs_up = _mm256_and_si256(other, _mm256_sllv_epi64(other, one));
            let pairs_down = _mm256_srlv_epi64(pairs_up, one);

            let mut up = _mm256_and_si256(other, _mm256_sllv_epi64(own, one));
            let mut down = _mm256_and_si256(other, _mm256_srlv_epi64(own, one));
            for (through_up, through_down, shift) in
                [(other, other, one), (pairs_up, pairs_down, two), (pairs_up, pairs_down, two)]
            {
                up = _mm256_or_si256(up, _mm256_and_si256(through_up, _mm256_sllv_epi64(up, shift)));
                down = _mm256_or_si256(down, _mm256_and_si256(through_down, _mm256_srlv_epi64(down, shift)));
            }
            _mm256_or_si256(_mm256_sllv_epi64(up, one), _mm256_srlv_epi64(down, one))
        };
        self.union_of_lanes(reached) & board.empty()
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> u64 {
        let rays = &RAYS[square.index()];
        let (up, down): (__m256i, __m256i) = (cast(rays.up), cast(rays.down));
        // SAFETY: `self` proves AVX2, and these instructions touch no memory.
        let flips = unsafe {
            let own = _mm256_set1_epi64x(board.own as i64);
            let other = _mm256_set1_epi64x(board.other as i64);
            let zero = _mm256_setzero_si256();

            // Upwards, a borrow runs to the nearest square that is not the opponent's.
            let stops = _mm256_andnot_si256(other, up);
            let borrowed = _mm256_add_epi64(stops, _mm256_set1_epi64x(-1));
            let run_up = _mm256_andnot_si256(stops, _mm256_and_si256(borrowed, up));
            let anchor = _mm256_andnot_si256(borrowed, _mm256_and_si256(own, up));
            let flips_up = _mm256_andnot_si256(_mm256_cmpeq_epi64(anchor, zero), run_up);

            // Downwards there is no borrow, so each stop is smeared to the end of its ray.
            let mut beyond = _mm256_andnot_si256(other, down);
            for count in [1, 2, 4] {
                beyond = _mm256_or_si256(beyond, _mm256_srlv_epi64(beyond, self.steps(count)));
            }
            let run_down = _mm256_andnot_si256(beyond, down);
            let anchor =
                _mm256_and_si256(_mm256_srlv_epi64(run_down, self.steps(1)), _mm256_and_si256(own, down));
            let flips_down = _mm256_andnot_si256(_mm256_cmpeq_epi64(anchor, zero), run_down);

            _mm256_or_si256(flips_up, flips_down)
        };
        self.union_of_lanes(flips)
    }

    #[inline(always)]
    fn prefetch<T>(self, item: &T) {
        // SAFETY: a prefetch changes nothing that the program can see.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast()) }
    }
}
