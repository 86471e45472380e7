//! The largest of each channel among some cells.

use super::cells::{CELL_BLOCK, CellBlock};
use crate::train::graph::floats::{kept, larger, sum, zip};
use crate::train::graph::layer::{Given, Value};

/// Reads a value that has a row for each cell, and no number below zero.
pub struct Largest<'a> {
    activations: &'a [CellBlock],
    /// Blocks in a row.
    pub stride: usize,
}

impl<'a> Largest<'a> {
    #[inline(always)]
    pub fn new(given: Given<'a>, cells: Value) -> Self {
        Self { activations: given.values[cells].blocks(), stride: cells.width / CELL_BLOCK }
    }

    #[inline(always)]
    pub fn among(&self, others: &[u16], block: usize) -> CellBlock {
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
            cell_slopes[at] = sum(cell_slopes[at], claim(&mut slopes, self.activations[at], largest));
        }
    }
}

/// Takes the slopes of the channels in which `values` are the largest. So of several that tie, the first gets them.
#[inline(always)]
pub fn claim<const N: usize>(unclaimed: &mut [f32; N], values: [f32; N], largest: [f32; N]) -> [f32; N] {
    let mut claimed = *unclaimed;
    for i in 0..N {
        claimed[i] = kept(claimed[i], values[i] == largest[i]);
    }
    *unclaimed = zip(*unclaimed, claimed, |slope, claimed| slope - claimed);
    claimed
}
