//! The cells of a line where an attack goes on after a move: a three after an open two, a four after a three,
//! or a five after a four.

use super::Board;
use super::cell::{Cell, Direction};
use super::shape::LineClass::*;
use super::shape::{Classifier, Shape};
use crate::game::Side;

/// The most follow-ups that a move can have on one line.
pub const FOLLOW_UPS: usize = 4;

/// Steps to the cells that can share a five with a move, nearest first.
const STEPS: [i32; 8] = [-1, 1, -2, 2, -3, 3, -4, 4];

/// A bit for each of [`STEPS`].
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub(super) struct FollowUps(u8);

/// By direction and bits, the differences from the move's index to those of its follow-ups.
static OFFSETS: [[[i16; FOLLOW_UPS]; 256]; 4] = {
    let mut table = [[[0; FOLLOW_UPS]; 256]; 4];
    let mut index = 0;
    while index < 4 * 256 {
        table[index / 256][index % 256] = offsets(Direction::ALL[index / 256], index as u8);
        index += 1;
    }
    table
};

const fn offsets(direction: Direction, all_bits: u8) -> [i16; FOLLOW_UPS] {
    let (mut offsets, mut bits, mut place) = ([0; FOLLOW_UPS], all_bits, 0);
    while place < FOLLOW_UPS && bits != 0 {
        offsets[place] = (direction.step() * STEPS[bits.trailing_zeros() as usize]) as i16;
        bits = if bits.is_power_of_two() { all_bits } else { bits & (bits - 1) };
        place += 1;
    }
    offsets
}

impl FollowUps {
    pub fn of(shape: Shape, classifier: &mut Classifier) -> Self {
        let next_threat = match classifier.class(shape) {
            OpenTwo | WideTwo | WidestTwo => OpenThree,
            ClosedThree | OpenThree | WideThree => ClosedFour,
            ClosedFour | OpenFour => Five,
            _ => return Self(0),
        };
        let mut bits = 0u8;
        for gap in shape.gaps() {
            if let Some(bit) = STEPS.iter().position(|&steps| steps == gap)
                && classifier.class(shape.with_own(gap)) >= next_threat
            {
                bits |= 1 << bit;
            }
        }
        debug_assert!(bits.count_ones() as usize <= FOLLOW_UPS);
        Self(bits)
    }
}

impl Board {
    /// Where `attacker` would go on along one line after a stone at `cell`. The cells repeat to fill the
    /// places, and `cell` stands in if there is none.
    #[inline(always)]
    pub fn follow_ups(&self, attacker: Side, cell: Cell, direction: Direction) -> [Cell; FOLLOW_UPS] {
        let FollowUps(bits) = self.patterns.follow_ups(self.window(cell, direction), attacker);
        let mut cells = [cell; FOLLOW_UPS];
        for (cell, offset) in cells.iter_mut().zip(OFFSETS[direction.index()][usize::from(bits)]) {
            *cell = cell.along(Direction::Row, offset.into());
        }
        cells
    }
}
