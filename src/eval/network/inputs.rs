//! Which rows of weights a cell uses, and which region it belongs to.

use crate::board::{Board, Cell, Content, Direction, Window};
use crate::game::{Point, Side, Size};

/// Cells that a line row sees on each side of its centre.
pub const RADIUS: usize = 4;
/// What one side of a window can hold, given that nothing lies beyond a wall.
const HALF_COUNT: usize = 121;
/// Pairs of halves, mirror images counted once.
const PAIR_COUNT: usize = HALF_COUNT * (HALF_COUNT + 1) / 2;
/// By straight or diagonal, by centre, and by pair of halves.
pub const LINE_ROW_COUNT: usize = 2 * 3 * PAIR_COUNT;

/// Numbers a half, nearest cell first, in which `Content::Black` stands for the viewer's stones.
const fn half_number(cells: [usize; RADIUS]) -> u8 {
    let (mut number, mut i) = (0, RADIUS);
    while i > 0 {
        i -= 1;
        number = if cells[i] == Content::Wall as usize { 0 } else { 3 * number + cells[i] + 1 };
    }
    number as u8
}

/// By viewer, by before or after the centre, and by the half's bits.
static HALF_NUMBERS: [[[u8; 256]; 2]; 2] = {
    let mut table = [[[0; 256]; 2]; 2];
    let mut index = 0;
    while index < 512 {
        let (viewer, bits) = (index / 256, index % 256);
        let seen = SEEN_BY[viewer];
        let [a, b, c, d] = [seen[bits & 3], seen[bits >> 2 & 3], seen[bits >> 4 & 3], seen[bits >> 6]];
        table[viewer][0][bits] = half_number([d, c, b, a]);
        table[viewer][1][bits] = half_number([a, b, c, d]);
        index += 1;
    }
    table
};

/// White sees the colours swapped.
const SEEN_BY: [[usize; 4]; 2] = [[0, 1, 2, 3], [0, 2, 1, 3]];

#[inline(always)]
pub fn line_row(window: Window, direction: Direction, viewer: Side) -> u16 {
    let halves = &HALF_NUMBERS[viewer.index()];
    let (before, after) =
        (usize::from(halves[0][window.before(RADIUS)]), usize::from(halves[1][window.after(RADIUS)]));
    let (low, high) = (before.min(after), before.max(after));
    // A dead stone reads as the enemy's.
    let centre =
        2 * usize::from(window.centre() != Content::Empty) - usize::from(window.centre() == viewer.into());
    ((direction.index() / 2 * 3 + centre) * PAIR_COUNT + high * (high + 1) / 2 + low) as u16
}

/// What a line row stands for. `Content::Black` is the viewer.
#[derive(Clone, Copy)]
pub struct LinePattern {
    pub is_diagonal: bool,
    pub centre: Content,
    /// Nearest cell first.
    pub halves: [[Content; RADIUS]; 2],
}

/// The pattern of every line row, in order.
pub fn line_patterns() -> impl Iterator<Item = LinePattern> {
    let half = |mut number: usize| {
        std::array::from_fn(|_| {
            let Some(rest) = number.checked_sub(1) else { return Content::Wall };
            number = rest / 3;
            Content::from_bits(rest as u64 % 3)
        })
    };
    (0..6).flat_map(move |group| {
        let (is_diagonal, centre) = (group >= 3, Content::from_bits(group % 3));
        let pairs = (0..HALF_COUNT).flat_map(|high| (0..=high).map(move |low| [low, high]));
        pairs.map(move |pair| LinePattern { is_diagonal, centre, halves: pair.map(half) })
    })
}

/// The six rows of a cell, packed so that changing one is a register operation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, packed(4))]
pub struct CellInputs {
    lines: u64,
    codes: u32,
}

impl CellInputs {
    #[inline(always)]
    pub fn new(board: &Board, cell: Cell, viewer: Side) -> Self {
        let mut inputs = Self::default().with_codes(codes(board, cell, viewer));
        for direction in Direction::ALL {
            inputs = inputs.with_line(direction, line_row(board.window(cell, direction), direction, viewer));
        }
        inputs
    }

    #[inline(always)]
    pub fn with_line(self, direction: Direction, row: u16) -> Self {
        let shift = 16 * direction.index();
        Self { lines: self.lines & !(0xffff << shift) | u64::from(row) << shift, codes: self.codes }
    }

    #[inline(always)]
    pub fn with_codes(self, [own, enemy]: [usize; 2]) -> Self {
        Self { lines: self.lines, codes: (own | enemy << 16) as u32 }
    }

    /// A line row for each direction.
    #[inline(always)]
    pub fn lines(self) -> [usize; 4] {
        let line = |shift: u32| usize::from((self.lines >> shift) as u16);
        [line(0), line(16), line(32), line(48)]
    }

    #[inline(always)]
    pub fn codes(self) -> [usize; 2] {
        [self.codes as usize & 0xffff, self.codes as usize >> 16]
    }
}

/// The viewer's combination code at a cell, and the enemy's.
#[inline(always)]
pub fn codes(board: &Board, cell: Cell, viewer: Side) -> [usize; 2] {
    let potential = board.potential(cell);
    [potential.combo(viewer).code(), potential.combo(!viewer).code()]
}

/// The board is cut symmetrically: 5, 5, 5 on 15 and 7, 6, 7 on 20.
pub fn region(size: Size, point: Point) -> u8 {
    let third = |at: u8, length: u8| {
        let outer = (length + 1) / 3;
        u8::from(at >= outer) + u8::from(at >= length - outer)
    };
    3 * third(point.y(), size.height()) + third(point.x(), size.width())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Game, Rule, parse_moves};

    #[test]
    fn a_row_stands_for_the_cells_around_it() {
        use Content::{Black as Own, Empty, Wall, White as Enemy};
        let game =
            Game::from_moves(Rule::Freestyle, Size::STANDARD, &parse_moves("a1c1d1f1").unwrap()).unwrap();
        let inputs = CellInputs::new(&Board::new(game.position()), game.moves()[1].into(), Side::White);
        let pattern = line_patterns().nth(inputs.lines()[0]).unwrap();
        assert_eq!((pattern.is_diagonal, pattern.centre), (false, Own));
        assert_eq!(pattern.halves, [[Empty, Enemy, Wall, Wall], [Enemy, Empty, Own, Empty]]);
        assert_eq!(line_patterns().count(), LINE_ROW_COUNT);
    }
}
