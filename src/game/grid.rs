//! Stones on a board, with no rules attached.

use std::fmt;
use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::{Point, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Black,
    White,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Black, Self::White];

    /// Who moves after this many alternating moves.
    pub fn after_moves(count: usize) -> Self {
        Self::BOTH[count % 2]
    }

    /// 0 for black, 1 for white.
    #[inline(always)]
    pub fn index(self) -> usize {
        self as usize
    }
}

impl Not for Side {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["black", "white"][self.index()])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Stone {
    Black,
    White,
    /// Left by a finished line in Piskvork's continuous game. It acts like the edge.
    Dead,
}

impl Stone {
    pub fn side(self) -> Option<Side> {
        match self {
            Self::Black => Some(Side::Black),
            Self::White => Some(Side::White),
            Self::Dead => None,
        }
    }
}

impl From<Side> for Stone {
    fn from(side: Side) -> Self {
        match side {
            Side::Black => Self::Black,
            Side::White => Self::White,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    size: Size,
    cells: [Option<Stone>; Size::MAX_AREA],
}

impl Grid {
    pub fn new(size: Size) -> Self {
        Self { size, cells: [None; Size::MAX_AREA] }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn get(&self, point: Point) -> Option<Stone> {
        self.cells[Self::index(point)]
    }

    /// Puts or removes a stone at a point of this board.
    pub fn set(&mut self, point: Point, stone: Option<Stone>) {
        assert!(self.size.contains(point), "{point} is off the {} board", self.size);
        self.cells[Self::index(point)] = stone;
    }

    pub fn stones(&self) -> impl Iterator<Item = (Point, Stone)> {
        self.size.points().filter_map(|point| Some((point, self.get(point)?)))
    }

    pub fn empty_points(&self) -> impl Iterator<Item = Point> {
        self.size.points().filter(|&point| self.get(point).is_none())
    }

    pub fn stone_count(&self) -> usize {
        self.cells.iter().flatten().count()
    }

    pub fn is_full(&self) -> bool {
        self.stone_count() == self.size.area()
    }

    fn index(point: Point) -> usize {
        usize::from(point.y()) * usize::from(Size::MAX_SIDE) + usize::from(point.x())
    }
}
