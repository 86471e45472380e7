//! Points as the search indexes them, and sets of them.

use std::fmt;
use std::ops::{BitAnd, BitOr};

use crate::game::Point;

/// Cells in one padded row.
const STRIDE: usize = 32;
/// Walls on each side, so that no window along a line needs a bounds check.
pub(super) const PADDING: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Row,
    Column,
    Diagonal,
    AntiDiagonal,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Row, Self::Column, Self::Diagonal, Self::AntiDiagonal];

    #[inline(always)]
    pub fn index(self) -> usize {
        self as usize
    }

    /// The difference between the indexes of neighbouring cells.
    #[inline(always)]
    pub const fn step(self) -> i32 {
        match self {
            Self::Row => 1,
            Self::Column => STRIDE as i32,
            Self::Diagonal => STRIDE as i32 + 1,
            Self::AntiDiagonal => 1 - STRIDE as i32,
        }
    }
}

/// A cell of the padded 32x32 array.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord, bytemuck::Zeroable)]
pub struct Cell(u16);

impl Cell {
    pub const COUNT: usize = STRIDE * STRIDE;
    /// A wall that stands for "no move".
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub fn from_index(index: usize) -> Self {
        Self((index % Self::COUNT) as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }

    /// The column in the padded array.
    #[inline(always)]
    pub fn column(self) -> usize {
        self.index() % STRIDE
    }

    /// The row in the padded array.
    #[inline(always)]
    pub fn row(self) -> usize {
        self.index() / STRIDE
    }

    /// The cell up to five steps along a line from a cell of the board.
    #[inline(always)]
    pub fn along(self, direction: Direction, steps: i32) -> Self {
        Self((i32::from(self.0) + direction.step() * steps) as u16)
    }

    /// The point of a cell that is on the board.
    pub fn point(self) -> Point {
        let unpadded = |n: usize| n as i64 - PADDING as i64;
        Point::new(unpadded(self.column()), unpadded(self.row())).expect("the cell is on the board")
    }
}

impl From<Point> for Cell {
    #[inline(always)]
    fn from(point: Point) -> Self {
        Self::from_index((usize::from(point.y()) + PADDING) * STRIDE + usize::from(point.x()) + PADDING)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::NONE { f.pad("none") } else { self.point().fmt(f) }
    }
}

/// The places of a mask's ones, lowest first. Walking them spares a branch on each bit, which no processor foresees.
#[inline(always)]
pub fn set_bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        place
    })
}

const WORDS: usize = Cell::COUNT / 64;

/// A bitboard.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct CellSet([u64; WORDS]);

impl CellSet {
    pub const EMPTY: Self = Self([0; WORDS]);

    #[inline(always)]
    pub fn insert(&mut self, cell: Cell) {
        self.0[cell.index() / 64] |= 1 << (cell.index() % 64);
    }

    #[inline(always)]
    pub fn toggle(&mut self, cell: Cell) {
        self.0[cell.index() / 64] ^= 1 << (cell.index() % 64);
    }

    #[inline(always)]
    pub fn set(&mut self, cell: Cell, present: bool) {
        let (word, bit) = (&mut self.0[cell.index() / 64], cell.index() % 64);
        *word = *word & !(1 << bit) | u64::from(present) << bit;
    }

    #[inline(always)]
    pub fn contains(&self, cell: Cell) -> bool {
        self.0[cell.index() / 64] >> (cell.index() % 64) & 1 != 0
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] & !other.0[i]))
    }

    #[inline(always)]
    pub fn iter(&self) -> Cells<'_> {
        let filled = self.0.iter().enumerate().fold(0, |bits, (i, &word)| bits | u32::from(word != 0) << i);
        Cells { set: self, filled_words: filled, base: 0, word: 0 }
    }

    /// The cells within two steps of a member, or `reach` along a line, four at most. Includes walls.
    #[inline(always)]
    pub fn neighbourhood(&self, reach: u32) -> Self {
        let rows: [u32; STRIDE] = std::array::from_fn(|y| (self.0[y / 2] >> (y % 2 * 32)) as u32);
        let near = rows.map(|row| row | row << 1 | row >> 1 | row << 2 | row >> 2);
        let mut around = [0; STRIDE];
        for y in 4..STRIDE - 4 {
            around[y] = near[y - 2] | near[y - 1] | near[y] | near[y + 1] | near[y + 2];
        }
        for steps in [3, 4] {
            if steps <= reach as usize {
                let rays = rows.map(|row| row | row << steps | row >> steps);
                (4..STRIDE - 4).for_each(|y| around[y] |= rays[y - steps] | rays[y] | rays[y + steps]);
            }
        }
        Self(std::array::from_fn(|i| u64::from(around[2 * i]) | u64::from(around[2 * i + 1]) << 32))
    }
}

pub struct Cells<'a> {
    set: &'a CellSet,
    filled_words: u32,
    base: usize,
    word: u64,
}

impl Iterator for Cells<'_> {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        if self.word == 0 {
            if self.filled_words == 0 {
                return None;
            }
            let index = self.filled_words.trailing_zeros() as usize % WORDS;
            self.filled_words &= self.filled_words - 1;
            (self.base, self.word) = (index * 64, self.set.0[index]);
        }
        let bit = self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        Some(Cell::from_index(self.base + bit))
    }
}

impl FromIterator<Cell> for CellSet {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        set.extend(cells);
        set
    }
}

impl Extend<Cell> for CellSet {
    #[inline(always)]
    fn extend<I: IntoIterator<Item = Cell>>(&mut self, cells: I) {
        cells.into_iter().for_each(|cell| self.insert(cell));
    }
}

impl BitOr for CellSet {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] | other.0[i]))
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] & other.0[i]))
    }
}

impl fmt::Debug for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
