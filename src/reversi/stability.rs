//! Discs that can never be turned again, and the 3^8 states of an edge.

use std::sync::LazyLock;

use super::kernels::lines::{FILE_A, FILE_H, STEPS, column, flips_in_line, to_file_a};
use super::rules::Board;

const INTERIOR: u64 = 0x007e_7e7e_7e7e_7e00;

/// A byte's bits read as digits in base 3.
static TERNARY: [u16; 256] = {
    let mut values = [0; 256];
    let mut byte = 1;
    while byte < 256 {
        values[byte] = 3 * values[byte / 2] + byte as u16 % 2;
        byte += 1;
    }
    values
};

/// The eight squares along one side of the board.
#[derive(Clone, Copy)]
pub struct Edge {
    pub own: u8,
    pub other: u8,
}

impl Edge {
    pub const STATES: usize = 6561;

    /// Row 1, row 8, column a and column h.
    #[inline(always)]
    pub fn all_of(Board { own, other }: Board) -> [Self; 4] {
        [
            Self { own: own as u8, other: other as u8 },
            Self { own: (own >> 56) as u8, other: (other >> 56) as u8 },
            Self { own: column(own, 0), other: column(other, 0) },
            Self { own: column(own, 7), other: column(other, 7) },
        ]
    }

    /// Every state, each after those that a move can lead to.
    pub fn fullest_first() -> impl Iterator<Item = Self> {
        (0..=u8::MAX).rev().flat_map(|filled| {
            let subsets = std::iter::successors(Some(filled), move |own| Some(own.checked_sub(1)? & filled));
            subsets.map(move |own| Self { own, other: filled ^ own })
        })
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(TERNARY[usize::from(self.own)] + 2 * TERNARY[usize::from(self.other)])
    }

    pub fn empty_places(self) -> impl Iterator<Item = usize> {
        (0..8).filter(move |place| (self.own | self.other) & 1 << place == 0)
    }

    pub fn swapped(self) -> Self {
        Self { own: self.other, other: self.own }
    }

    /// After `own` takes `place`. That needs no flip on the edge: another line may allow the move.
    pub fn played(self, place: usize) -> Self {
        let flips = flips_in_line(self.own, self.other, place);
        Self { own: self.own | flips | 1 << place, other: self.other ^ flips }
    }
}

/// For each state of an edge, the discs of `own` that survive every way of filling it.
static STABLE_ON_EDGE: LazyLock<[u8; Edge::STATES]> = LazyLock::new(|| {
    let mut table = [0; Edge::STATES];
    for edge in Edge::fullest_first() {
        let mut stable = edge.own;
        for place in edge.empty_places() {
            stable &=
                table[edge.played(place).index()] & table[edge.swapped().played(place).swapped().index()];
        }
        table[edge.index()] = stable;
    }
    table
});

/// Discs of the mover that no sequence of moves can turn. It may miss some.
#[inline(always)]
pub fn stable_discs(board: Board) -> u64 {
    let table = &*STABLE_ON_EDGE;
    let [top, bottom, left, right] = Edge::all_of(board);
    let mut stable = u64::from(table[top.index()])
        | u64::from(table[bottom.index()]) << 56
        | to_file_a(table[left.index()])
        | to_file_a(table[right.index()]) << 7;

    // An inner disc is safe along a line that is full, or where a stable friend stands next to it.
    let full = full_lines(board.empty());
    loop {
        let mut safe = board.own & INTERIOR;
        for (step, full) in STEPS.into_iter().zip(full) {
            safe &= full | stable << step | stable >> step;
        }
        if safe & !stable == 0 {
            return stable;
        }
        stable |= safe;
    }
}

/// For each of [`STEPS`], the squares whose line has no empty square.
#[inline(always)]
fn full_lines(empty: u64) -> [u64; 4] {
    // The files that a smear of one, two and four steps to the right or left can land on.
    const RIGHT: [u64; 3] = [!FILE_A, FILE_A * 0xfc, FILE_A * 0xf0];
    const LEFT: [u64; 3] = [!FILE_H, FILE_A * 0x3f, FILE_A * 0x0f];
    let [mut row, mut file, mut diagonal, mut antidiagonal] = [empty; 4];
    for round in 0..3 {
        let steps = 1 << round;
        row |= row >> steps;
        file |= file.rotate_left(8 * steps);
        diagonal |= (diagonal << (9 * steps)) & RIGHT[round] | (diagonal >> (9 * steps)) & LEFT[round];
        antidiagonal |=
            (antidiagonal << (7 * steps)) & LEFT[round] | (antidiagonal >> (7 * steps)) & RIGHT[round];
    }
    [!((row & FILE_A) * 0xff), !file, !diagonal, !antidiagonal]
}
