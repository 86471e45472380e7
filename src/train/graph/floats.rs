//! Arithmetic on rows of floats, written so that it vectorises and rounds alike on every processor.

use std::hint::black_box;

use crate::eval::simd::{Kernels, Simd, Task};

/// Every row's length is a multiple of this.
pub const LANES: usize = 16;
pub type Block = [f32; LANES];

/// Runs `work` compiled for the best instructions of this processor, as far as it is inlined.
#[inline(always)]
pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    struct Work<F>(F);

    impl<T, F: FnOnce() -> T> Task for Work<F> {
        type Output = T;

        fn run(self, kernels: impl Kernels) -> T {
            kernels.run(self.0)
        }
    }

    Simd::default().dispatch(Work(work))
}

/// Ends a turn of a loop whose body is vectorised already. Otherwise the compiler may vectorise
/// across the turns, with gathers and scatters that cost many times more.
#[inline(always)]
pub fn end_turn() {
    black_box(());
}

/// Combines two blocks lane by lane.
#[inline(always)]
pub fn zip<const N: usize>(mut a: [f32; N], b: [f32; N], combine: impl Fn(f32, f32) -> f32) -> [f32; N] {
    for i in 0..N {
        a[i] = combine(a[i], b[i]);
    }
    a
}

#[inline(always)]
pub fn sum<const N: usize>(a: [f32; N], b: [f32; N]) -> [f32; N] {
    zip(a, b, |a, b| a + b)
}

#[inline(always)]
pub fn product<const N: usize>(a: [f32; N], b: [f32; N]) -> [f32; N] {
    zip(a, b, |a, b| a * b)
}

/// Unlike `f32::max`, this is one instruction.
#[inline(always)]
pub fn larger<const N: usize>(a: [f32; N], b: [f32; N]) -> [f32; N] {
    zip(a, b, |a, b| if a > b { a } else { b })
}

/// The sum of a block's lanes.
#[inline(always)]
pub fn total(lanes: [f32; LANES]) -> f32 {
    // Hidden from the compiler, which otherwise works out the lanes themselves two at a time.
    let [low, high]: [[f32; 8]; 2] = bytemuck::cast(black_box(Aligned(lanes)).0);
    let [low, high]: [[f32; 4]; 2] = bytemuck::cast(sum(low, high));
    let four = sum(low, high);
    (four[0] + four[2]) + (four[1] + four[3])
}

/// `value` if `is_kept`, and otherwise zero, without a branch.
#[inline(always)]
pub fn kept(value: f32, is_kept: bool) -> f32 {
    f32::from_bits(value.to_bits() & u32::from(is_kept).wrapping_neg())
}

/// `target += scale * source`.
#[inline(always)]
pub fn add_scaled(target: &mut [f32], scale: f32, source: &[f32]) {
    for (target, &source) in target.as_chunks_mut::<LANES>().0.iter_mut().zip(source.as_chunks().0) {
        *target = zip(*target, source, |target, source| target + scale * source);
        end_turn();
    }
}

#[inline(always)]
pub fn add(target: &mut [f32], source: &[f32]) {
    add_scaled(target, 1.0, source);
}

#[inline(always)]
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut lanes = [0.0; LANES];
    for (&a, &b) in a.as_chunks().0.iter().zip(b.as_chunks().0) {
        lanes = sum(lanes, product(a, b));
        end_turn();
    }
    total(lanes)
}

/// The sum of each block's lanes. Together they take a third of the shuffles that they would apart.
#[inline(always)]
pub fn totals(blocks: [[f32; LANES]; LANES]) -> [f32; LANES] {
    let floats: Aligned<256> = Aligned(bytemuck::cast(blocks));
    let twos = pair_sums::<128>(&floats.0);
    let fours = pair_sums::<64>(&twos.0);
    let eights = pair_sums::<32>(&fours.0);
    pair_sums(&eights.0).0
}

#[repr(align(64))]
struct Aligned<const N: usize>([f32; N]);

#[inline(always)]
fn pair_sums<const N: usize>(floats: &[f32]) -> Aligned<N> {
    // Hidden from the compiler, which otherwise merges the rounds into far more shuffles.
    let floats = &black_box(floats)[..2 * N];
    let mut sums = Aligned([0.0; N]);
    for i in 0..N {
        sums.0[i] = floats[2 * i] + floats[2 * i + 1];
    }
    sums
}

/// The range that a layer's outputs are held to.
#[derive(Clone, Copy, PartialEq)]
pub struct Clip {
    pub floor: f32,
    pub ceiling: f32,
}

impl Clip {
    pub const NONE: Self = Self { floor: f32::NEG_INFINITY, ceiling: f32::INFINITY };

    #[inline(always)]
    pub fn apply<const N: usize>(self, values: [f32; N]) -> [f32; N] {
        zip(larger(values, [self.floor; N]), [self.ceiling; N], |a, b| if a < b { a } else { b })
    }

    /// The slopes before clipping, given those after it and the clipped values.
    #[inline(always)]
    pub fn pass_back<const N: usize>(self, slopes: [f32; N], values: [f32; N]) -> [f32; N] {
        zip(slopes, values, |slope, value| kept(slope, (value > self.floor) & (value < self.ceiling)))
    }
}
