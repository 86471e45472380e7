//! Which weights a position and its cells use, and which region a cell belongs to.

use std::ops::Range;

use crate::board::{Board, Cell, CellSet, Combo, Content, Direction, LineClass, Potential, Threat, Window};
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

/// White sees the colours swapped.
const SEEN_BY: [[usize; 4]; 2] = [[0, 1, 2, 3], [0, 2, 1, 3]];

/// One viewer's tables. A window's two entries add up to two 16-bit numbers, one for each order of
/// its halves, and the larger is its row.
struct HalfTables {
    before: [u32; 256],
    /// By the centre and the cells after it.
    onward: [u32; 1024],
}

static HALF_TABLES: [HalfTables; 2] = [HalfTables::new(SEEN_BY[0]), HalfTables::new(SEEN_BY[1])];

impl HalfTables {
    const fn new(seen: [usize; 4]) -> Self {
        let mut tables = Self { before: [0; 256], onward: [0; 1024] };
        let mut index = 0;
        while index < 1024 {
            let bits = index / 4;
            let [a, b, c, d] = [seen[bits & 3], seen[bits >> 2 & 3], seen[bits >> 4 & 3], seen[bits >> 6]];
            let (before, after) = (half_number([d, c, b, a]) as u32, half_number([a, b, c, d]) as u32);
            // A dead stone reads as the enemy's.
            let centre = [0, 1, 2, 2][seen[index % 4]] * PAIR_COUNT as u32;
            tables.before[bits] = before << 16 | (before * (before + 1) / 2);
            tables.onward[index] = (centre + after * (after + 1) / 2) << 16 | (centre + after);
            index += 1;
        }
        tables
    }
}

#[inline(always)]
pub fn line_row(window: Window, direction: Direction, viewer: Side) -> u16 {
    let tables = &HALF_TABLES[viewer.index()];
    let orders = tables.before[window.before(RADIUS)] + tables.onward[window.onward(RADIUS)];
    ((orders >> 16).max(orders & 0xffff) + (direction.index() / 2 * 3 * PAIR_COUNT) as u32) as u16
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

/// The six rows of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellInputs {
    /// By direction.
    pub lines: [u16; 4],
    /// The viewer's and the enemy's.
    pub codes: [u16; 2],
}

impl CellInputs {
    #[inline(always)]
    pub fn new(board: &Board, cell: Cell, viewer: Side) -> Self {
        let mut lines = [0; 4];
        for direction in Direction::ALL {
            lines[direction.index()] = line_row(board.window(cell, direction), direction, viewer);
        }
        Self { lines, codes: codes(board, cell, viewer).map(|code| code as u16) }
    }
}

/// The viewer's combination code at a cell, and the enemy's.
#[inline(always)]
pub fn codes(board: &Board, cell: Cell, viewer: Side) -> [usize; 2] {
    let potential = board.potential(cell);
    [potential.combo(viewer).code(), potential.combo(!viewer).code()]
}

/// The cells that get units of their own, for the mover and the enemy. The mover's promising cells count
/// among them, since it can go on from there at once.
#[inline(always)]
pub fn forcing_cells(board: &Board) -> [CellSet; 2] {
    let us = board.to_move();
    [*board.forcing(us) | *board.promising(us), *board.forcing(!us)]
}

pub const SITUATIONS: usize = 4;

/// Whether the enemy threatens to win, and whether the mover can make a four.
#[inline(always)]
pub fn situation(board: &Board) -> usize {
    let us = board.to_move();
    usize::from(board.has_at_least(!us, Threat::FourThree))
        + 2 * usize::from(board.has_at_least(us, Threat::Four))
}

/// A move that makes less than this on a line builds nothing there.
const WEAKEST_BUILT: LineClass = LineClass::OpenTwo;
const BUILT_CLASSES: usize = LineClass::COUNT - WEAKEST_BUILT as usize;
/// No threat, a three or a four.
const FORCES: usize = 3;
pub const LINE_KINDS: usize = FORCES * BUILT_CLASSES;
const VARIANTS: usize = 3;
pub const THREAT_KINDS: usize = VARIANTS * (Threat::Five as usize + 1);

/// By code. A threat's variant is what its second line holds: less than a two, a closed two, or more.
/// A promising cell's is whether it makes a closed three.
static VARIANT_OF_CODE: [u8; Combo::CODE_SPACE] = {
    const CLOSED_THREE: usize = LineClass::ClosedThree as usize;
    let (mut table, mut code, mut first, mut second) = ([0; Combo::CODE_SPACE], 0, 0, 0);
    while first < LineClass::COUNT {
        // Codes that share their two best lines follow each other.
        let end = code + (second + 1) * (second + 2) / 2;
        while code < end {
            table[code] = if first > CLOSED_THREE {
                (second >= LineClass::ClosedTwo as usize) as u8
                    + (second >= LineClass::OpenTwo as usize) as u8
            } else {
                (first == CLOSED_THREE) as u8
            };
            code += 1;
        }
        (first, second) = if second < first { (first, second + 1) } else { (first + 1, 0) };
    }
    table
};

/// For one of `owner`'s forcing cells: its threat, and which variant of that.
#[inline(always)]
pub fn threat_kind(potential: Potential, owner: Side) -> usize {
    let combo = potential.combo(owner);
    VARIANTS * combo.threat_number() + usize::from(VARIANT_OF_CODE[combo.code()])
}

/// Whether `owner`'s stone at a cell would make an open two or more on a line.
#[inline(always)]
pub fn is_built(potential: Potential, owner: Side, direction: Direction) -> bool {
    potential.class_number(owner, direction) >= WEAKEST_BUILT as usize
}

/// Whether the move makes no threat, a three or a four, and what it makes on this line.
/// Means nothing unless the line [`is_built`].
#[inline(always)]
pub fn line_kind(potential: Potential, owner: Side, direction: Direction) -> usize {
    let threat = potential.combo(owner).threat_number();
    let force = usize::from(threat >= Threat::Three as usize) + usize::from(threat >= Threat::Four as usize);
    force * BUILT_CLASSES + potential.class_number(owner, direction).saturating_sub(WEAKEST_BUILT as usize)
}

/// The kinds of the cells that make a threat.
pub const THREATENING_KINDS: Range<usize> = VARIANTS..THREAT_KINDS;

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
        let pattern = line_patterns().nth(inputs.lines[0].into()).unwrap();
        assert_eq!((pattern.is_diagonal, pattern.centre), (false, Own));
        assert_eq!(pattern.halves, [[Empty, Enemy, Wall, Wall], [Enemy, Empty, Own, Empty]]);
        assert_eq!(line_patterns().count(), LINE_ROW_COUNT);
    }

    #[test]
    fn a_codes_variant_follows_from_its_two_best_lines() {
        for ([_, _, second, first], &variant) in Combo::all_lines().zip(&VARIANT_OF_CODE) {
            let expected = match (first, second) {
                (LineClass::ClosedThree, _) => 1,
                _ if first < LineClass::ClosedThree || second < LineClass::ClosedTwo => 0,
                (_, LineClass::ClosedTwo) => 1,
                _ => 2,
            };
            assert_eq!(variant, expected, "{first:?} and {second:?}");
        }
    }
}
