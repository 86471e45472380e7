//! Inputs that the tables, the network and the trainer share.

use crate::board::{Board, Cell};
use crate::game::{Rule, Side};

/// Which set of weights serves a side under a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Context(usize);

impl Context {
    pub const COUNT: usize = 5;

    pub fn new(rule: Rule, side: Side) -> Self {
        Self(match rule {
            Rule::Freestyle => 0,
            Rule::Standard => 1,
            Rule::Renju => 2 + side.index(),
            Rule::Caro | Rule::CaroOverline => 4,
        })
    }

    pub fn index(self) -> usize {
        self.0
    }
}

/// Offsets from this far on count as far away.
const FAR: usize = 6;
/// Offsets up to symmetry, with 0 standing for far away.
pub const NEARNESS_COUNT: usize = 32;

/// Where a cell lies relative to the last two moves.
#[derive(Clone, Copy)]
pub struct Nearness([usize; 2]);

/// Rows twice as long as the board's, so that a difference of indexes gives both offsets.
const WIDE: usize = 64;
const ORIGIN: usize = WIDE * WIDE / 2 + WIDE / 2;

impl Nearness {
    #[inline(always)]
    pub fn new(board: &Board) -> Self {
        Self([board.last_move(), board.move_before_last()].map(|cell| ORIGIN - Self::widen(cell)))
    }

    #[inline(always)]
    fn widen(cell: Cell) -> usize {
        cell.row() * WIDE + cell.column()
    }

    /// Indexes below [`NEARNESS_COUNT`], for the last move and the one before.
    #[inline(always)]
    pub fn of(self, cell: Cell) -> [usize; 2] {
        self.0.map(|origin| {
            usize::from(BY_OFFSET[(origin + Self::widen(cell)) % (WIDE * WIDE)]) % NEARNESS_COUNT
        })
    }

    /// The king's distance that an index stands for, or `None` for far away.
    pub fn distance(index: usize) -> Option<usize> {
        (1..FAR).find(|long| index > 0 && index < (long + 1) * (long + 2) / 2)
    }
}

static BY_OFFSET: [u8; WIDE * WIDE] = {
    let mut table = [0; WIDE * WIDE];
    let mut index = 0;
    while index < table.len() {
        let (dx, dy) = ((index % WIDE).abs_diff(WIDE / 2), (index / WIDE).abs_diff(WIDE / 2));
        let (short, long) = if dx < dy { (dx, dy) } else { (dy, dx) };
        if long < FAR {
            table[index] = (long * (long + 1) / 2 + short) as u8;
        }
        index += 1;
    }
    table
};
