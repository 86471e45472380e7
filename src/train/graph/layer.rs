//! What a layer is: one function forwards, and one backwards.

use std::ops::{Index, IndexMut};

use super::matrix::Matrix;
use crate::train::data::Sample;

/// Names the output of a layer.
#[derive(Clone, Copy)]
pub struct Value {
    pub(super) index: usize,
    pub width: usize,
}

impl Index<Value> for [Matrix] {
    type Output = Matrix;

    #[inline(always)]
    fn index(&self, value: Value) -> &Matrix {
        &self[value.index]
    }
}

impl IndexMut<Value> for [Matrix] {
    #[inline(always)]
    fn index_mut(&mut self, value: Value) -> &mut Matrix {
        &mut self[value.index]
    }
}

/// What a layer may read.
#[derive(Clone, Copy)]
pub struct Given<'a> {
    pub sample: &'a Sample,
    pub table: &'a Matrix,
    /// The layer's own.
    pub weights: &'a [f32],
    /// The outputs of the layers before it.
    pub values: &'a [Matrix],
}

/// The slopes of the loss that a layer adds to, one for each thing in [`Given`].
pub struct Slopes<'a> {
    pub table: &'a mut Matrix,
    /// A layer that adds to a row of `table` must say so here.
    pub is_row_used: &'a mut [bool],
    pub weights: &'a mut [f32],
    pub values: &'a mut [Matrix],
}

/// Mark `forward` and `backward` `#[inline(always)]`, or they are not compiled for SIMD.
pub trait Layer: Send + Sync + 'static {
    /// Of its output.
    fn width(&self) -> usize;

    /// A multiple of 16.
    fn weight_count(&self) -> usize {
        0
    }

    /// Gives `output` its shape and its numbers.
    fn forward(&self, given: Given, output: &mut Matrix);

    fn backward(&self, given: Given, output: &Matrix, output_slopes: &Matrix, slopes: Slopes);
}
