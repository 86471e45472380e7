//! The network's integer kernels, once for each instruction set. All give the same bits.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod choice;
mod scalar;

use bytemuck::{Pod, Zeroable};

pub use choice::{InstructionSet, Simd, SimdError, Task};
pub use scalar::Scalar;

pub const CHANNELS: usize = 32;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Row(pub [i8; CHANNELS]);

/// From 0 to 127.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Activations(pub [u8; CHANNELS]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Sums(pub [i16; CHANNELS]);

/// A layer with `2 * PAIRS` inputs. `OUT` is a multiple of 16.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Dense<const PAIRS: usize, const OUT: usize> {
    /// The weights of two neighbouring inputs lie side by side, as multiply-add instructions want.
    pub weights: [[[i16; 2]; OUT]; PAIRS],
    pub biases: [i32; OUT],
}

impl<const PAIRS: usize, const OUT: usize> Dense<PAIRS, OUT> {
    const FIELD_BYTES: usize = size_of::<[[[i16; 2]; OUT]; PAIRS]>() + size_of::<[i32; OUT]>();
}

pub const BYTE_UNITS: usize = 16;

/// A layer whose inputs are `ROWS` rows of activations.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct ByteDense<const ROWS: usize> {
    /// The weights of four neighbouring inputs lie side by side.
    pub weights: [[[[i8; 4]; BYTE_UNITS]; CHANNELS / 4]; ROWS],
    pub biases: [i32; BYTE_UNITS],
}

impl<const ROWS: usize> ByteDense<ROWS> {
    const FIELD_BYTES: usize = ROWS * CHANNELS * BYTE_UNITS + size_of::<[i32; BYTE_UNITS]>();
}

/// The derive macros cannot see that a generic layer has no padding.
macro_rules! plain_layers {
    ($($layer:ty),*) => {$(
        const _: () = assert!(size_of::<$layer>() == <$layer>::FIELD_BYTES);
        // SAFETY: a layer holds only integers.
        unsafe impl Zeroable for $layer {}
        // SAFETY: a layer holds only integers, and the assertion above shows that it has no padding.
        unsafe impl Pod for $layer {}
    )*};
}
plain_layers!(Dense<16, 16>, Dense<56, 32>, Dense<16, 32>, Dense<88, 64>, Dense<32, 32>, ByteDense<1>, ByteDense<2>);

/// Holding a value proves that the processor has its instructions. Sums wrap on overflow.
pub trait Kernels: Copy {
    /// Runs `work` compiled for these instructions, as far as it is inlined.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;

    /// Replaces a cell's activations by the clipped sum of its rows, and moves `sums` by the change.
    /// Rows are added with saturation, as `((a + b) + (c + d)) + (e + f)`: an order that every
    /// symmetry of the board keeps.
    fn activate(self, rows: [&Row; 6], activations: &mut Activations, sums: &mut Sums);

    /// `inputs` has `2 * PAIRS` elements.
    fn dense<const PAIRS: usize, const OUT: usize>(
        self,
        inputs: &[i16],
        layer: &Dense<PAIRS, OUT>,
    ) -> [i32; OUT];

    /// The larger of each channel.
    fn max(self, a: Activations, b: Activations) -> Activations;

    /// Of every four inputs, the first two go to one 16-bit sum and the last two to another. Those sums saturate.
    fn byte_dense<const ROWS: usize>(
        self,
        inputs: &[Activations; ROWS],
        layer: &ByteDense<ROWS>,
    ) -> [i32; BYTE_UNITS];

    fn dot(self, activations: &[Activations; 2], vectors: &[Sums; 2]) -> i32;
}

/// Starts to load a cache line. Any address will do.
#[inline(always)]
pub fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch neither faults nor changes memory.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every kernel's output on seeded inputs, of which a third are extreme.
    struct Exercise;

    fn random<T: Pod>(rng: &mut fastrand::Rng) -> T {
        let mut value = T::zeroed();
        let is_extreme = rng.u8(..3) == 0;
        let byte = || if is_extreme { [0, 0x7f, 0x80, 0xff][rng.usize(..4)] } else { rng.u8(..) };
        bytemuck::bytes_of_mut(&mut value).fill_with(byte);
        value
    }

    impl Task for Exercise {
        type Output = Vec<(Activations, Sums, [[i32; 16]; 3], [i32; 64], Activations, i32)>;

        fn run(self, kernels: impl Kernels) -> Self::Output {
            let rng = &mut fastrand::Rng::with_seed(1);
            let round = |_| {
                let (rows, mut activations, mut sums): ([Row; 6], _, _) =
                    (random(rng), random(rng), random(rng));
                kernels.activate(rows.each_ref(), &mut activations, &mut sums);
                let narrow = [
                    kernels.dense::<16, 16>(&sums.0, &random(rng)),
                    kernels.byte_dense::<1>(&random(rng), &random(rng)),
                    kernels.byte_dense::<2>(&random(rng), &random(rng)),
                ];
                let wide = kernels.dense::<88, 64>(&random::<[i16; 176]>(rng), &random(rng));
                let larger = kernels.max(random(rng), random(rng));
                (activations, sums, narrow, wide, larger, kernels.dot(&random(rng), &random(rng)))
            };
            (0..500).map(round).collect()
        }
    }

    #[test]
    fn every_kernel_equals_its_scalar_twin() {
        let expected = Simd::new(InstructionSet::Scalar).unwrap().dispatch(Exercise);
        for set in [InstructionSet::Avx2, InstructionSet::Avx512] {
            match Simd::new(set) {
                Ok(simd) => assert!(simd.dispatch(Exercise) == expected, "{set:?}"),
                Err(error) => eprintln!("skipped: {error}"),
            }
        }
    }
}
