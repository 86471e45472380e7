//! The geometry of the board as bit masks, and the flips within a single line.

use crate::reversi::rules::Square;

pub const FILE_A: u64 = 0x0101_0101_0101_0101;
pub const FILE_H: u64 = FILE_A << 7;
pub const CORNERS: u64 = 0x8100_0000_0000_0081;
pub const INNER_FILES: u64 = !(FILE_A | FILE_H);

/// What one step adds to a square's index: along a row, a column and the two diagonals.
pub const STEPS: [u32; 4] = [1, 8, 9, 7];

/// The squares from a square to the edge, in the order of [`STEPS`].
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Rays {
    /// Towards higher indices.
    pub up: [u64; 4],
    pub down: [u64; 4],
}

pub static RAYS: [Rays; 64] = {
    let mut rays = [Rays { up: [0; 4], down: [0; 4] }; 64];
    let mut index = 0;
    while index < 64 {
        let up = [ray(index, 1, 0), ray(index, 0, 1), ray(index, 1, 1), ray(index, -1, 1)];
        let down = [ray(index, -1, 0), ray(index, 0, -1), ray(index, -1, -1), ray(index, 1, -1)];
        rays[index] = Rays { up, down };
        index += 1;
    }
    rays
};

const fn ray(index: usize, dx: i32, dy: i32) -> u64 {
    let (mut x, mut y, mut set) = (index as i32 % 8 + dx, index as i32 / 8 + dy, 0);
    while 0 <= x && x < 8 && 0 <= y && y < 8 {
        set |= 1 << (8 * y + x);
        (x, y) = (x + dx, y + dy);
    }
    set
}

/// The squares of `set` and those that touch them.
#[inline(always)]
pub const fn spread(set: u64) -> u64 {
    let row = set | (set << 1) & !FILE_A | (set >> 1) & !FILE_H;
    row | row << 8 | row >> 8
}

/// Column `x` as a byte, with row 1 lowest.
#[inline(always)]
pub fn column(set: u64, x: u8) -> u8 {
    (((set >> x) & FILE_A).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// The reverse of [`column`], for column a.
#[inline(always)]
pub fn to_file_a(byte: u8) -> u64 {
    let one_bit_a_row = (u64::from(byte) * FILE_A) & 0x8040_2010_0804_0201;
    ((one_bit_a_row + 0x7f7f_7f7f_7f7f_7f7f) >> 7) & FILE_A
}

/// The discs turned by playing at `place` in a line of eight squares.
pub const fn flips_in_line(own: u8, other: u8, place: usize) -> u8 {
    let (mut above, mut next) = (0, (1u8 << place) << 1);
    while next & other != 0 {
        (above, next) = (above | next, next << 1);
    }
    if next & own == 0 {
        above = 0;
    }
    let (mut below, mut next) = (0, (1u8 << place) >> 1);
    while next & other != 0 {
        (below, next) = (below | next, next >> 1);
    }
    if next & own == 0 { above } else { above | below }
}

/// By place and the mover's discs, in a line that has no other empty square.
static FULL_LINE_FLIPS: [[u8; 256]; 8] = {
    let mut counts = [[0; 256]; 8];
    let mut index = 0;
    while index < 8 * 256 {
        let (place, own) = (index / 256, index as u8);
        counts[place][own as usize] = flips_in_line(own, !own, place).count_ones() as u8;
        index += 1;
    }
    counts
};

/// How many discs the owner of `own` turns by playing the last empty square.
#[inline(always)]
pub fn count_last_flips(own: u64, square: Square) -> i32 {
    let (x, y) = (square.index() % 8, square.index() / 8);
    let rays = &RAYS[square.index()];
    // Adding up the rows packs a diagonal into a byte, by column.
    let diagonal =
        |line: usize| ((own & (rays.up[line] | rays.down[line])).wrapping_mul(FILE_A) >> 56) as usize;
    let count = FULL_LINE_FLIPS[x][(own >> (8 * y)) as usize % 256]
        + FULL_LINE_FLIPS[y][usize::from(column(own, x as u8))]
        + FULL_LINE_FLIPS[x][diagonal(2)]
        + FULL_LINE_FLIPS[x][diagonal(3)];
    i32::from(count)
}
