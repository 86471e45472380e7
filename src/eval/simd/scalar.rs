//! The reference kernels: fixed-length loops over independent lanes, which compilers vectorise.

use super::{Activations, CHANNELS, Dense, Kernels, Row, Sums};

#[derive(Clone, Copy)]
pub struct Scalar;

impl Kernels for Scalar {
    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn activate(self, rows: [&Row; 6], activations: &mut Activations, sums: &mut Sums) {
        let mut totals = [0i16; CHANNELS];
        for row in rows {
            for (total, weight) in totals.iter_mut().zip(row.0) {
                *total = total.wrapping_add(weight.into());
            }
        }
        let (old, mut new, mut moved) = (activations.0, [0; CHANNELS], sums.0);
        for i in 0..CHANNELS {
            new[i] = totals[i].clamp(0, u8::MAX.into()) as u8;
            moved[i] = moved[i].wrapping_add(new[i].into()).wrapping_sub(old[i].into());
        }
        (activations.0, sums.0) = (new, moved);
    }

    #[inline(always)]
    fn dense<const PAIRS: usize, const OUT: usize>(
        self,
        inputs: &[i16],
        layer: &Dense<PAIRS, OUT>,
    ) -> [i32; OUT] {
        let mut sums = layer.biases;
        for (&[a, b], weights) in inputs.as_chunks().0.iter().zip(&layer.weights) {
            for (sum, &[x, y]) in sums.iter_mut().zip(weights) {
                *sum =
                    sum.wrapping_add((i32::from(a) * i32::from(x)).wrapping_add(i32::from(b) * i32::from(y)));
            }
        }
        sums
    }

    #[inline(always)]
    fn dot(self, activations: &Activations, vector: &Sums) -> i32 {
        activations
            .0
            .iter()
            .zip(&vector.0)
            .map(|(&a, &b)| i32::from(a) * i32::from(b))
            .fold(0, i32::wrapping_add)
    }
}
