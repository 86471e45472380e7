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
        let [a, b, c, d, e, f] = rows;
        let (old, mut new, mut moved) = (activations.0, [0; CHANNELS], sums.0);
        for i in 0..CHANNELS {
            let pair = |x: &Row, y: &Row| x.0[i].saturating_add(y.0[i]);
            new[i] = pair(a, b).saturating_add(pair(c, d)).saturating_add(pair(e, f)).max(0) as u8;
            moved[i] = moved[i].wrapping_add((new[i].wrapping_sub(old[i]) as i8).into());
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
