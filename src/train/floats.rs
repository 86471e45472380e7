//! Arithmetic on short arrays, written so that it vectorises and rounds alike on every processor.

use bytemuck::{Pod, Zeroable};

use crate::eval::network::CHANNELS;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct FloatRow(pub [f32; CHANNELS]);

impl FloatRow {
    pub const ZERO: Self = Self([0.0; CHANNELS]);
}

/// `target += scale * source`.
#[inline(always)]
pub fn add_scaled<const N: usize>(target: &mut [f32; N], scale: f32, source: &[f32; N]) {
    let (mut sum, source) = (*target, *source);
    for i in 0..N {
        sum[i] += scale * source[i];
    }
    *target = sum;
}

#[inline(always)]
pub fn add<const N: usize>(target: &mut [f32; N], source: &[f32; N]) {
    add_scaled(target, 1.0, source);
}

/// `N` is a multiple of 16.
#[inline(always)]
pub fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 16];
    for (a, b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
        for i in 0..16 {
            lanes[i] += a[i] * b[i];
        }
    }
    let eight: [f32; 8] = std::array::from_fn(|i| lanes[i] + lanes[i + 8]);
    let four: [f32; 4] = std::array::from_fn(|i| eight[i] + eight[i + 4]);
    (four[0] + four[2]) + (four[1] + four[3])
}

#[inline(always)]
pub fn clipped<const N: usize>(mut values: [f32; N], floor: f32, ceiling: f32) -> [f32; N] {
    for value in &mut values {
        *value = value.clamp(floor, ceiling);
    }
    values
}

/// The slopes before [`clipped`], given those after it and its result.
#[inline(always)]
pub fn unclipped<const N: usize>(
    mut slopes: [f32; N],
    values: &[f32; N],
    floor: f32,
    ceiling: f32,
) -> [f32; N] {
    for i in 0..N {
        let keep = u32::from((values[i] > floor) & (values[i] < ceiling)).wrapping_neg();
        slopes[i] = f32::from_bits(slopes[i].to_bits() & keep);
    }
    slopes
}
