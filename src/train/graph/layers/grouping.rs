//! Ways to sort a value's rows into groups.

use std::ops::Range;

use crate::eval::network::inputs::{LINE_KINDS, SITUATIONS, THREAT_KINDS};
use crate::eval::network::{KIND_OF_REGION, REGION_COUNT, REGION_KINDS};
use crate::train::data::Sample;

#[derive(Clone, Copy)]
pub enum Grouping {
    /// All rows together.
    One,
    /// All rows together, by the situation of their position.
    Situation,
    /// Cells by region.
    Region,
    /// Regions as corners, edges and the centre.
    Kind,
    /// Forcing cells as the mover's and the enemy's.
    Owner,
    /// Forcing cells by owner, and then by the kind of threat that they make.
    Threat,
    /// Built lines by owner, and then by kind.
    Line,
}

impl Grouping {
    #[inline(always)]
    pub fn count(self) -> usize {
        match self {
            Self::One => 1,
            Self::Situation => SITUATIONS,
            Self::Region => REGION_COUNT,
            Self::Kind => REGION_KINDS,
            Self::Owner => 2,
            Self::Threat => 2 * THREAT_KINDS,
            Self::Line => 2 * LINE_KINDS,
        }
    }

    #[inline(always)]
    pub fn of(self, sample: &Sample, row: usize) -> usize {
        match self {
            Self::One => 0,
            Self::Situation => sample.situation,
            // The row for beyond the edge is all zeros, so any group will do.
            Self::Region => sample.geometry.regions.get(row).map_or(0, |&region| region.into()),
            Self::Kind => KIND_OF_REGION[row],
            Self::Owner => sample.forcing[row].owner,
            Self::Threat => sample.forcing[row].owner * THREAT_KINDS + sample.forcing[row].kind,
            Self::Line => {
                let line = sample.built_lines[row];
                sample.forcing[line.forcing].owner * LINE_KINDS + line.kind
            }
        }
    }

    /// Shows `visit` each stretch of rows that are of one group, with that group.
    #[inline(always)]
    pub fn for_each_run(self, sample: &Sample, row_count: usize, mut visit: impl FnMut(usize, Range<usize>)) {
        if let Self::Region = self {
            // There are hundreds of cells, so their runs are listed once for each size.
            for (region, cells) in &sample.geometry.region_runs {
                visit(*region, cells.clone());
            }
        } else {
            for row in 0..row_count {
                visit(self.of(sample, row), row..row + 1);
            }
        }
    }
}
