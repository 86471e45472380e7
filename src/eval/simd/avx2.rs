//! Kernels for AVX2.

use std::arch::x86_64::*;
use std::hint::black_box;

use bytemuck::{cast, cast_slice};

use super::{Activations, BYTE_UNITS, ByteDense, CHANNELS, Dense, Kernels, Row, Sums};

/// Vectors of 16-bit lanes in one row.
const PARTS: usize = CHANNELS / 16;

#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let has_bits = is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2");
        (has_bits && is_x86_feature_detected!("avx2")).then_some(Self(()))
    }
}

#[target_feature(enable = "avx2,popcnt,bmi1,bmi2")]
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
    fn activate(self, rows: [&Row; 6], activations: &mut Activations, sums: &mut Sums) {
        let [a, b, c, d, e, f] = rows;
        let [low, high]: [__m256i; PARTS] = cast(*sums);
        // SAFETY: `self` proves AVX2, and these instructions touch no memory.
        unsafe {
            let straight = _mm256_adds_epi8(cast(*a), cast(*b));
            let lines = _mm256_adds_epi8(straight, _mm256_adds_epi8(cast(*c), cast(*d)));
            let total = _mm256_adds_epi8(lines, _mm256_adds_epi8(cast(*e), cast(*f)));
            let new = _mm256_max_epi8(total, _mm256_setzero_si256());
            let change = _mm256_sub_epi8(new, cast(*activations));
            let low = _mm256_add_epi16(low, _mm256_cvtepi8_epi16(_mm256_castsi256_si128(change)));
            let high = _mm256_add_epi16(high, _mm256_cvtepi8_epi16(_mm256_extracti128_si256::<1>(change)));
            (*activations, *sums) = (cast(new), cast([low, high]));
        }
    }

    #[inline(always)]
    fn dense<const PAIRS: usize, const OUT: usize>(
        self,
        inputs: &[i16],
        layer: &Dense<PAIRS, OUT>,
    ) -> [i32; OUT] {
        let mut sums = layer.biases;
        for (&pair, weights) in inputs.as_chunks::<2>().0.iter().zip(&layer.weights) {
            for (sum, &weights) in sums.as_chunks_mut::<8>().0.iter_mut().zip(weights.as_chunks::<8>().0) {
                // SAFETY: `self` proves AVX2, and these instructions touch no memory.
                *sum = cast(unsafe {
                    _mm256_add_epi32(
                        cast(*sum),
                        _mm256_madd_epi16(_mm256_set1_epi32(cast(pair)), cast(weights)),
                    )
                });
            }
        }
        sums
    }

    #[inline(always)]
    fn max(self, a: Activations, b: Activations) -> Activations {
        // SAFETY: `self` proves AVX2, and this instruction touches no memory.
        cast(unsafe { _mm256_max_epu8(cast(a), cast(b)) })
    }

    #[inline(always)]
    fn byte_dense<const ROWS: usize>(
        self,
        inputs: &[Activations; ROWS],
        layer: &ByteDense<ROWS>,
    ) -> [i32; BYTE_UNITS] {
        // Kept in memory, from where a broadcast needs no shuffle.
        let fours: &[i32] = cast_slice(black_box(inputs).as_slice());
        let mut units: [__m256i; 2] = cast(layer.biases);
        // SAFETY: `self` proves AVX2, and these instructions touch no memory.
        unsafe {
            let mut sums = [_mm256_setzero_si256(); 2];
            for (&four, &weights) in fours.iter().zip(layer.weights.as_flattened()) {
                let (four, weights): (_, [__m256i; 2]) = (_mm256_set1_epi32(four), cast(weights));
                for half in 0..2 {
                    sums[half] = _mm256_adds_epi16(sums[half], _mm256_maddubs_epi16(four, weights[half]));
                }
            }
            for half in 0..2 {
                units[half] =
                    _mm256_add_epi32(_mm256_madd_epi16(sums[half], _mm256_set1_epi16(1)), units[half]);
            }
        }
        cast(units)
    }

    #[inline(always)]
    fn dot(self, activations: &[Activations; 2], vectors: &[Sums; 2]) -> i32 {
        let (bytes, words): ([__m128i; 2 * PARTS], [__m256i; 2 * PARTS]) =
            (cast(*activations), cast(*vectors));
        // SAFETY: `self` proves AVX2, and these instructions touch no memory.
        unsafe {
            let mut sum = _mm256_setzero_si256();
            for part in 0..2 * PARTS {
                sum =
                    _mm256_add_epi32(sum, _mm256_madd_epi16(_mm256_cvtepu8_epi16(bytes[part]), words[part]));
            }
            let four = _mm_add_epi32(_mm256_castsi256_si128(sum), _mm256_extracti128_si256::<1>(sum));
            let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
            _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
        }
    }
}
