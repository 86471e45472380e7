//! The reference kernels: fixed-length loops over independent lanes, which compilers vectorise.

use bytemuck::{cast, cast_slice};

use super::{Activations, BYTE_UNITS, ByteDense, CHANNELS, Dense, Kernels, Row, Sums};

/// The 16-bit sums of a `ByteDense`, two to a unit.
const LANES: usize = 2 * BYTE_UNITS;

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
    fn max(self, Activations(mut a): Activations, Activations(b): Activations) -> Activations {
        for i in 0..CHANNELS {
            a[i] = a[i].max(b[i]);
        }
        Activations(a)
    }

    #[inline(always)]
    fn byte_dense<const ROWS: usize>(
        self,
        inputs: &[Activations; ROWS],
        layer: &ByteDense<ROWS>,
    ) -> [i32; BYTE_UNITS] {
        // Whole 16-bit lanes are loaded and split by shifts: indexing the bytes compiles to slow gathers.
        let mut sums = [0i16; LANES];
        let fours: &[u32] = cast_slice(inputs);
        let rows: &[[i16; LANES]] = cast_slice(&layer.weights);
        for (&four, weights) in fours.iter().zip(rows) {
            let inputs: [u16; LANES] = cast([four; BYTE_UNITS]);
            for i in 0..LANES {
                sums[i] = sums[i].saturating_add(byte_products(inputs[i], weights[i]));
            }
        }
        let (sums, mut units): ([[i16; 2]; BYTE_UNITS], _) = (cast(sums), layer.biases);
        for (unit, [first, last]) in units.iter_mut().zip(sums) {
            *unit = unit.wrapping_add(i32::from(first) + i32::from(last));
        }
        units
    }

    #[inline(always)]
    fn dot(self, activations: &[Activations; 2], vectors: &[Sums; 2]) -> i32 {
        let pairs = bytemuck::bytes_of(activations).iter().zip(cast_slice::<_, i16>(vectors));
        pairs.map(|(&a, &b)| i32::from(a) * i32::from(b)).fold(0, i32::wrapping_add)
    }
}

/// Two unsigned bytes times two signed ones, added with saturation. Byte order does not matter.
#[inline(always)]
fn byte_products(inputs: u16, weights: i16) -> i16 {
    let low = (inputs & 0xff) as i16 * (weights << 8 >> 8);
    let high = (inputs >> 8) as i16 * (weights >> 8);
    low.saturating_add(high)
}
