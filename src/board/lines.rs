//! The board as one word for each row, column and diagonal, two bits to a cell.

use std::hint::select_unpredictable;

use super::cell::{Cell, Direction};
use super::shape::REACH;
use crate::game::Side;

/// The two bits of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Empty,
    Black,
    White,
    /// Off the board, or a dead stone.
    Wall,
}

impl Content {
    #[inline(always)]
    pub fn from_bits(bits: u64) -> Self {
        match bits % 4 {
            0 => Self::Empty,
            1 => Self::Black,
            2 => Self::White,
            _ => Self::Wall,
        }
    }
}

impl From<Side> for Content {
    #[inline(always)]
    fn from(side: Side) -> Self {
        Self::from_bits(side.index() as u64 + 1)
    }
}

/// A line as seen from one of its cells.
#[derive(Clone, Copy)]
pub struct Window(u64);

/// Where the centre sits: far enough up that a window can slide `REACH` cells either way.
const CENTRE_BIT: u32 = 4 * REACH as u32;

impl Window {
    /// The same line seen from a cell up to `REACH` steps away. Slide a window only once.
    #[inline(always)]
    pub fn slide(self, steps: i32) -> Self {
        Self(self.0.rotate_right((2 * steps) as u32 % 64))
    }

    #[inline(always)]
    pub fn centre(self) -> Content {
        Content::from_bits(self.0 >> CENTRE_BIT)
    }

    /// The `count` cells before the centre, farthest in the low bits.
    #[inline(always)]
    pub fn before(self, count: usize) -> usize {
        (self.0 >> (CENTRE_BIT as usize - 2 * count)) as usize % (1 << (2 * count))
    }

    /// The `count` cells after the centre, nearest in the low bits.
    #[inline(always)]
    pub fn after(self, count: usize) -> usize {
        (self.0 >> (CENTRE_BIT + 2)) as usize % (1 << (2 * count))
    }

    /// The centre in the low bits, and then the `count` cells after it.
    #[inline(always)]
    pub fn onward(self, count: usize) -> usize {
        (self.0 >> CENTRE_BIT) as usize % (4 << (2 * count))
    }

    /// What a key from [`Self::before`] or [`Self::after`] holds, nearest cell first.
    pub fn unpack(key: usize, count: usize, is_before: bool) -> impl Iterator<Item = Content> {
        (0..count)
            .map(move |i| Content::from_bits(key as u64 >> (2 * if is_before { count - 1 - i } else { i })))
    }
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Lines([[u64; 64]; 4]);

impl Lines {
    pub const WALLS: Self = Self([[u64::MAX; 64]; 4]);

    /// Which word holds a cell, and at which bit.
    #[inline(always)]
    fn locate(cell: Cell, direction: Direction) -> (usize, u32) {
        let (x, y) = (cell.column(), cell.row());
        // Rows are numbered y, columns x, diagonals x + 31 - y and anti-diagonals x + y. As a `match`, that
        // would compile to a jump where the direction varies. Modulo 64, 63 is -1.
        const TERMS: [[u8; 3]; 4] = [[0, 1, 0], [1, 0, 0], [1, 63, 31], [1, 1, 0]];
        let [per_column, per_row, first] = TERMS[direction.index()].map(usize::from);
        let line = per_column * x + per_row * y + first;
        let place = select_unpredictable(direction == Direction::Column, y, x);
        (line % 64, 2 * place as u32)
    }

    /// Turns an empty cell into `content`, or back.
    #[inline(always)]
    pub fn toggle(&mut self, cell: Cell, content: Content) {
        for direction in Direction::ALL {
            let (line, bit) = Self::locate(cell, direction);
            self.0[direction.index()][line] ^= (content as u64) << bit;
        }
    }

    #[inline(always)]
    pub fn window(&self, cell: Cell, direction: Direction) -> Window {
        let (line, bit) = Self::locate(cell, direction);
        Window(self.0[direction.index()][line].rotate_right(bit.wrapping_sub(CENTRE_BIT) % 64))
    }
}
