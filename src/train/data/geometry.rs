//! How the cells of a board lie to each other. Cells are numbered row by row.

use std::ops::Range;
use std::sync::OnceLock;

use crate::eval::network::inputs::region;
use crate::game::{Point, Size};

/// No layer looks further along a line.
pub const MAX_REACH: usize = 4;
/// Both ways along each of the board's directions, in their order.
const RAYS: [(i64, i64); 8] = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, 1), (-1, 1), (1, -1)];
const SIDES: usize = Size::MAX_SIDE as usize + 1;

pub struct Geometry {
    width: usize,
    /// By cell.
    pub regions: Vec<u8>,
    /// Each stretch of cells that lie in one region, after that region's number.
    pub region_runs: Vec<(usize, Range<usize>)>,
    /// By cell, distance less one, and direction. The number after the last cell stands for all beyond the edge.
    pub rings: Vec<[[u16; RAYS.len()]; MAX_REACH]>,
}

impl Geometry {
    pub fn of(size: Size) -> &'static Self {
        static KNOWN: [OnceLock<Geometry>; SIDES * SIDES] = [const { OnceLock::new() }; SIDES * SIDES];
        KNOWN[usize::from(size.width()) * SIDES + usize::from(size.height())].get_or_init(|| Self::new(size))
    }

    fn new(size: Size) -> Self {
        let mut geometry = Self {
            width: size.width().into(),
            regions: Vec::new(),
            region_runs: Vec::new(),
            rings: Vec::new(),
        };
        for point in size.points() {
            let ring = |index: usize| {
                let distance = index as i64 + 1;
                RAYS.map(|(dx, dy)| {
                    let other = size
                        .point(i64::from(point.x()) + dx * distance, i64::from(point.y()) + dy * distance);
                    other.map_or(size.area(), |other| geometry.cell(other)) as u16
                })
            };
            let rings = std::array::from_fn(ring);
            geometry.rings.push(rings);
            geometry.regions.push(region(size, point));
        }
        let mut start = 0;
        for run in geometry.regions.chunk_by(|a, b| a == b) {
            geometry.region_runs.push((run[0].into(), start..start + run.len()));
            start += run.len();
        }
        geometry
    }

    /// The cells up to `reach` steps along a cell's lines.
    #[inline(always)]
    pub fn surroundings(&self, cell: usize, reach: usize) -> &[u16] {
        self.rings[cell][..reach].as_flattened()
    }

    #[inline(always)]
    pub fn cell(&self, point: Point) -> usize {
        usize::from(point.y()) * self.width + usize::from(point.x())
    }
}
