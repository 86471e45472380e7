//! The layer that reads the cells around forcing cells.

use super::cells::CELL_BLOCK;
use super::largest::Largest;
use crate::eval::network::FORCING_REACH;
use crate::train::data::Sample;
use crate::train::graph::layer::{Given, Layer, Slopes, Value};
use crate::train::graph::matrix::Matrix;

/// Some cells for each forcing cell, or for each line that one builds.
#[derive(Clone, Copy)]
pub enum Place {
    ForcingCell,
    /// The cells near a forcing cell on its lines.
    Surroundings,
    /// Of a built line.
    FollowUps,
}

impl Place {
    #[inline(always)]
    fn row_count(self, sample: &Sample) -> usize {
        match self {
            Self::ForcingCell | Self::Surroundings => sample.forcing.len(),
            Self::FollowUps => sample.built_lines.len(),
        }
    }

    #[inline(always)]
    fn cells(self, sample: &Sample, row: usize) -> &[u16] {
        match self {
            Self::ForcingCell => std::slice::from_ref(&sample.forcing[row].cell),
            Self::Surroundings => {
                sample.geometry.surroundings(sample.forcing[row].cell.into(), FORCING_REACH as usize)
            }
            Self::FollowUps => &sample.built_lines[row].follow_ups,
        }
    }
}

/// The largest of each channel at each of some places, side by side. The places have equally many rows.
#[derive(Clone)]
pub struct LargestAt {
    pub cells: Value,
    pub places: &'static [Place],
}

impl Layer for LargestAt {
    fn width(&self) -> usize {
        self.places.len() * self.cells.width
    }

    #[inline(always)]
    fn forward(&self, given: Given, output: &mut Matrix) {
        let largest = Largest::new(given, self.cells);
        output.reshape(self.places[0].row_count(given.sample), self.width());
        for row in 0..output.row_count() {
            let blocks = output.row_mut(row).as_chunks_mut::<CELL_BLOCK>().0;
            for (index, place) in self.places.iter().enumerate() {
                let cells = place.cells(given.sample, row);
                for block in 0..largest.stride {
                    blocks[index * largest.stride + block] = largest.among(cells, block);
                }
            }
        }
    }

    #[inline(always)]
    fn backward(&self, given: Given, output: &Matrix, output_slopes: &Matrix, slopes: Slopes) {
        let (largest, cell_slopes) =
            (Largest::new(given, self.cells), slopes.values[self.cells].blocks_mut());
        for row in 0..output.row_count() {
            let (values, slopes) = (output.row(row).as_chunks().0, output_slopes.row(row).as_chunks().0);
            for (index, place) in self.places.iter().enumerate() {
                let cells = place.cells(given.sample, row);
                for block in 0..largest.stride {
                    let at = index * largest.stride + block;
                    largest.pass_back((cells, block), values[at], slopes[at], cell_slopes);
                }
            }
        }
    }
}
