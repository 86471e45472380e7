//! Kernels for AVX-512 with VNNI.

use std::arch::x86_64::*;
use std::hint::black_box;

use bytemuck::{cast, cast_slice};

use super::avx2::Avx2;
use super::{Activations, BYTE_UNITS, ByteDense, CHANNELS, Dense, Kernels, Row, Sums};

/// Vectors of 16-bit lanes in one row.
const PARTS: usize = CHANNELS / 32;

#[derive(Clone, Copy)]
pub struct Avx512(Avx2);

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let is_present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vnni");
        Avx2::detect().filter(|_| is_present).map(Self)
    }
}

#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vnni,avx2,popcnt,bmi1,bmi2")]
#[inline]
fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
    work()
}

impl Kernels for Avx512 {
    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { with_avx512(work) }
    }

    #[inline(always)]
    fn activate(self, rows: [&Row; 6], activations: &mut Activations, sums: &mut Sums) {
        // A row fills only half a vector.
        self.0.activate(rows, activations, sums);
    }

    #[inline(always)]
    fn dense<const PAIRS: usize, const OUT: usize>(
        self,
        inputs: &[i16],
        layer: &Dense<PAIRS, OUT>,
    ) -> [i32; OUT] {
        let mut sums = layer.biases;
        for (&pair, weights) in inputs.as_chunks::<2>().0.iter().zip(&layer.weights) {
            for (sum, &weights) in sums.as_chunks_mut::<16>().0.iter_mut().zip(weights.as_chunks::<16>().0) {
                // SAFETY: `self` proves AVX-512 VNNI, and these instructions touch no memory.
                *sum = cast(unsafe {
                    _mm512_dpwssd_epi32(cast(*sum), _mm512_set1_epi32(cast(pair)), cast(weights))
                });
            }
        }
        sums
    }

    #[inline(always)]
    fn max(self, a: Activations, b: Activations) -> Activations {
        self.0.max(a, b)
    }

    #[inline(always)]
    fn byte_dense<const ROWS: usize>(
        self,
        inputs: &[Activations; ROWS],
        layer: &ByteDense<ROWS>,
    ) -> [i32; BYTE_UNITS] {
        // Kept in memory, from where a broadcast needs no shuffle.
        let fours: &[i32] = cast_slice(black_box(inputs).as_slice());
        // SAFETY: `self` proves AVX-512 VNNI, and these instructions touch no memory.
        unsafe {
            let mut sums = _mm512_setzero_si512();
            for (&four, &weights) in fours.iter().zip(layer.weights.as_flattened()) {
                sums = _mm512_adds_epi16(sums, _mm512_maddubs_epi16(_mm512_set1_epi32(four), cast(weights)));
            }
            cast(_mm512_dpwssd_epi32(cast(layer.biases), sums, _mm512_set1_epi16(1)))
        }
    }

    #[inline(always)]
    fn dot(self, activations: &[Activations; 2], vectors: &[Sums; 2]) -> i32 {
        let (bytes, words): ([__m256i; 2 * PARTS], [__m512i; 2 * PARTS]) =
            (cast(*activations), cast(*vectors));
        // SAFETY: `self` proves AVX-512 VNNI, and these instructions touch no memory.
        unsafe {
            let mut sum = _mm512_setzero_si512();
            for part in 0..2 * PARTS {
                sum = _mm512_dpwssd_epi32(sum, _mm512_cvtepu8_epi16(bytes[part]), words[part]);
            }
            _mm512_reduce_add_epi32(sum)
        }
    }
}
