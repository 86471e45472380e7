//! A cell's surroundings: the largest of each channel up to some steps along its lines.

use super::cells::{CELL_BLOCK, CellBlock};
use crate::train::data::Geometry;
use crate::train::graph::floats::{kept, larger, sum, zip};
use crate::train::graph::layer::{Given, Value};

/// Reads the surroundings in a value that has a row for each cell.
pub struct Surroundings<'a, const REACH: usize> {
    geometry: &'a Geometry,
    activations: &'a [CellBlock],
    /// Blocks in a row.
    pub stride: usize,
}

impl<'a, const REACH: usize> Surroundings<'a, REACH> {
    #[inline(always)]
    pub fn new(given: Given<'a>, cells: Value) -> Self {
        let activations = given.values[cells].blocks();
        Self { geometry: given.sample.geometry, activations, stride: cells.width / CELL_BLOCK }
    }

    #[inline(always)]
    pub fn all_lines(&self, cell: usize) -> &'a [u16] {
        self.geometry.rings[cell][..REACH].as_flattened()
    }

    #[inline(always)]
    pub fn largest(&self, others: &[u16], block: usize) -> CellBlock {
        let mut largest = [0.0; CELL_BLOCK];
        for &other in others {
            largest = larger(largest, self.activations[usize::from(other) * self.stride + block]);
        }
        largest
    }

    /// Adds each channel's slope to the first of `others` that gave `largest` its value.
    #[inline(always)]
    pub fn pass_back(
        &self,
        (others, block): (&[u16], usize),
        largest: CellBlock,
        mut slopes: CellBlock,
        cell_slopes: &mut [CellBlock],
    ) {
        for &other in others {
            let at = usize::from(other) * self.stride + block;
            let (values, mut passed) = (self.activations[at], slopes);
            for i in 0..CELL_BLOCK {
                passed[i] = kept(slopes[i], values[i] == largest[i]);
            }
            slopes = zip(slopes, passed, |slope, passed| slope - passed);
            cell_slopes[at] = sum(cell_slopes[at], passed);
        }
    }
}
