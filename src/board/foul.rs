//! Renju fouls. The tables settle all but the double three, which needs a recursive look.

use super::lines::{Content, Lines};
use super::patterns::Patterns;
use super::{Board, Cell, Combo, Direction, LineClass, Threat};
use crate::game::Side;

impl Board {
    /// Whether `side` may not play at an empty cell.
    #[inline(always)]
    pub fn is_foul(&self, side: Side, cell: Cell) -> bool {
        self.potential(cell).combo(side).may_foul() && self.confirm_foul(cell)
    }

    #[cold]
    fn confirm_foul(&self, cell: Cell) -> bool {
        is_certain_foul(self.potential(cell).combo(Side::Black)) || Sketch::of(self).has_two_real_threes(cell)
    }

    /// Whether black's three on one line through `cell` can become an open four at a point that
    /// no white stone elsewhere can turn into a foul.
    pub(super) fn is_safe_three(&self, cell: Cell, direction: Direction) -> bool {
        let mut sketch = Sketch::of(self);
        sketch.lines.toggle(cell, Content::Black);
        sketch.open_four_cells(cell, direction).into_iter().flatten().any(|end| !sketch.combo(end).may_foul())
    }
}

/// Overlines and double fours rank as a plain four; two threes always rank otherwise.
fn is_certain_foul(combo: Combo) -> bool {
    combo.may_foul() && combo.threat() == Threat::Four
}

/// The stones alone, for trying black moves without updating a whole board.
struct Sketch {
    patterns: &'static Patterns,
    lines: Lines,
}

impl Sketch {
    fn of(board: &Board) -> Self {
        Self { patterns: board.patterns, lines: board.lines.clone() }
    }

    fn class(&self, cell: Cell, direction: Direction) -> LineClass {
        self.patterns.class(self.lines.window(cell, direction), Side::Black)
    }

    fn combo(&self, cell: Cell) -> Combo {
        let nibbles = Direction::ALL.iter().fold(0, |bits, &d| bits << 4 | self.class(cell, d) as u16);
        self.patterns.combo(Side::Black, nibbles)
    }

    /// The ends of the black run through `cell` that would make it an open four.
    fn open_four_cells(&self, cell: Cell, direction: Direction) -> [Option<Cell>; 2] {
        let line = self.lines.window(cell, direction);
        [-1, 1].map(|sign| {
            let steps = (1..5).map(|n| n * sign).find(|&n| line.slide(n).centre() != Content::Black)?;
            let end = cell.along(direction, steps);
            let is_empty = line.slide(steps).centre() == Content::Empty;
            (is_empty && self.class(end, direction) == LineClass::OpenFour).then_some(end)
        })
    }

    fn has_two_real_threes(&mut self, cell: Cell) -> bool {
        self.lines.toggle(cell, Content::Black);
        let mut real_threes = 0;
        for direction in Direction::ALL {
            if real_threes < 2 && self.class(cell, direction).is_open_three() {
                let mut ends = self.open_four_cells(cell, direction).into_iter().flatten();
                real_threes += usize::from(ends.any(|end| self.extends_a_three(end)));
            }
        }
        self.lines.toggle(cell, Content::Black);
        real_threes >= 2
    }

    fn extends_a_three(&mut self, cell: Cell) -> bool {
        let combo = self.combo(cell);
        let is_foul = combo.may_foul() && (is_certain_foul(combo) || self.has_two_real_threes(cell));
        combo.threat() != Threat::Five && !is_foul
    }
}
