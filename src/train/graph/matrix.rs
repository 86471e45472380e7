//! Rows of floats, and the weights of a whole model.

use bytemuck::{Pod, Zeroable};
use rayon::prelude::*;

use super::floats::LANES;

/// Keeps every row on a cache line's boundary.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([f32; LANES]);

#[derive(Clone, Default)]
pub struct Matrix {
    /// Never shortened, so that a layer's output can change its shape for nothing.
    lines: Vec<CacheLine>,
    row_count: usize,
    width: usize,
}

impl Matrix {
    pub fn zeros(row_count: usize, width: usize) -> Self {
        let mut matrix = Self::default();
        matrix.reshape(row_count, width);
        matrix
    }

    pub fn zeros_like(other: &Self) -> Self {
        Self::zeros(other.row_count, other.width)
    }

    /// Leaves whatever numbers were there. `width` is a multiple of [`LANES`].
    #[inline(always)]
    pub fn reshape(&mut self, row_count: usize, width: usize) {
        (self.row_count, self.width) = (row_count, width);
        if self.lines.len() < row_count * width / LANES {
            self.lines.resize(row_count * width / LANES, CacheLine::zeroed());
        }
    }

    #[inline(always)]
    pub fn reshape_to_zeros(&mut self, row_count: usize, width: usize) {
        self.reshape(row_count, width);
        self.floats_mut().fill(0.0);
    }

    #[inline(always)]
    pub fn row_count(&self) -> usize {
        self.row_count
    }

    #[inline(always)]
    pub fn width(&self) -> usize {
        self.width
    }

    #[inline(always)]
    pub fn floats(&self) -> &[f32] {
        &bytemuck::cast_slice(&self.lines)[..self.row_count * self.width]
    }

    #[inline(always)]
    pub fn floats_mut(&mut self) -> &mut [f32] {
        &mut bytemuck::cast_slice_mut(&mut self.lines)[..self.row_count * self.width]
    }

    /// Every number, row after row, in blocks of a length that divides the width.
    #[inline(always)]
    pub fn blocks<const N: usize>(&self) -> &[[f32; N]] {
        self.floats().as_chunks().0
    }

    #[inline(always)]
    pub fn blocks_mut<const N: usize>(&mut self) -> &mut [[f32; N]] {
        self.floats_mut().as_chunks_mut().0
    }

    #[inline(always)]
    pub fn row(&self, index: usize) -> &[f32] {
        &self.floats()[index * self.width..][..self.width]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, index: usize) -> &mut [f32] {
        let width = self.width;
        &mut self.floats_mut()[index * width..][..width]
    }

    /// Runs of `count` rows, for rayon.
    pub fn par_runs_mut(&mut self, count: usize) -> rayon::slice::ChunksMut<'_, f32> {
        let width = self.width;
        self.floats_mut().par_chunks_mut(count * width)
    }
}

/// Every weight of a model, or a slope for each.
#[derive(Clone)]
pub struct Parameters {
    /// A row for each pattern that a cell can have.
    pub table: Matrix,
    /// A row for each context, with the weights of every layer end to end.
    pub heads: Matrix,
}

/// The slopes of some positions' losses.
pub struct Gradient {
    pub slopes: Parameters,
    /// By row of the table. Most rows are not used by a batch, and stay zero.
    pub is_used: Vec<bool>,
}

impl Gradient {
    pub fn new(weights: &Parameters) -> Self {
        let (table, heads) = (Matrix::zeros_like(&weights.table), Matrix::zeros_like(&weights.heads));
        Self { is_used: vec![false; table.row_count()], slopes: Parameters { table, heads } }
    }

    pub fn clear(&mut self) {
        self.slopes.heads.floats_mut().fill(0.0);
        for (row, is_used) in self.is_used.iter_mut().enumerate() {
            if std::mem::take(is_used) {
                self.slopes.table.row_mut(row).fill(0.0);
            }
        }
    }
}
