//! What threats settle without a search: quick wins, and the only replies worth trying.
//!
//! Every set of defences here may hold too much but never too little, since a missing defence
//! would create a false win.

use super::shape::REACH;
use super::{Board, Cell, CellSet, Direction, LineClass, Threat, set_bits};
use crate::game::{Rule, Side};

/// A move that wins by force, with the five at most `plies` plies away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QuickWin {
    pub cell: Cell,
    pub plies: usize,
}

impl Board {
    /// A win in up to five plies that the threat classes prove for the side to move.
    #[inline(always)]
    pub fn quick_win(&self) -> Option<QuickWin> {
        let us = self.to_move();
        let may_win = self.has_at_least(us, Threat::FourThree) || self.count(us, Threat::DoubleThree) > 0;
        if may_win { self.find_quick_win() } else { None }
    }

    fn find_quick_win(&self) -> Option<QuickWin> {
        let us = self.to_move();
        let win_in = |plies| move |cell| QuickWin { cell, plies };
        if self.has_at_least(us, Threat::Five) {
            return self.cells_with(us, Threat::Five).next().map(win_in(1));
        } else if self.has_at_least(!us, Threat::Five) {
            return None;
        }
        if self.count(us, Threat::WinningFour) > 0
            && let Some(cell) = self.cells_with(us, Threat::WinningFour).find(|&cell| !self.is_foul(us, cell))
        {
            return Some(win_in(3)(cell));
        }
        if self.count(us, Threat::FourThree) > 0
            && let Some(cell) =
                self.cells_with(us, Threat::FourThree).find(|&cell| self.four_three_wins(us, cell))
        {
            return Some(win_in(5)(cell));
        }
        if self.count(us, Threat::DoubleThree) > 0
            && !self.can_foul(us)
            && !self.has_at_least(!us, Threat::Four)
        {
            return self
                .cells()
                .iter()
                .find(|&cell| self.threat(us, cell) == Threat::DoubleThree)
                .map(win_in(5));
        }
        None
    }

    #[inline(always)]
    fn can_foul(&self, side: Side) -> bool {
        side == Side::Black && self.rule() == Rule::Renju
    }

    /// The directions in which `side` would make a class of some kind at a cell.
    #[inline(always)]
    fn directions(
        &self,
        side: Side,
        cell: Cell,
        is_kind: impl Fn(LineClass) -> bool,
    ) -> impl Iterator<Item = Direction> {
        let potential = self.potential(cell);
        Direction::ALL.into_iter().filter(move |&direction| is_kind(potential.class(side, direction)))
    }

    /// The other cells of one line where an enemy stone weakens the open three, four or five that
    /// `attacker` would make at `cell`. For a closed four, these are its blocks.
    #[inline(always)]
    pub fn line_defences(
        &self,
        attacker: Side,
        cell: Cell,
        direction: Direction,
    ) -> impl Iterator<Item = Cell> + use<> {
        let mask = self.patterns.defences(self.window(cell, direction), attacker);
        set_bits(mask.into()).map(move |bit| cell.along(direction, bit as i32 - REACH as i32))
    }

    /// The cells that would stop the closed four that `attacker` can make at `cell`.
    #[inline(always)]
    pub fn four_blocks(&self, attacker: Side, cell: Cell) -> impl Iterator<Item = Cell> {
        self.directions(attacker, cell, LineClass::is_four)
            .flat_map(move |d| self.line_defences(attacker, cell, d))
    }

    /// Whether the three survives because the block of the four makes no four in return.
    fn four_three_wins(&self, attacker: Side, cell: Cell) -> bool {
        let is_three_real = || {
            !self.potential(cell).combo(attacker).may_foul()
                && self
                    .directions(attacker, cell, LineClass::is_open_three)
                    .any(|d| self.is_safe_three(cell, d))
        };
        self.four_blocks(attacker, cell).all(|block| self.threat(!attacker, block) < Threat::Four)
            && (!self.can_foul(attacker) || is_three_real())
    }

    /// One of the cells where the opponent threatens a five.
    #[inline(always)]
    pub fn enemy_five(&self) -> Option<Cell> {
        let them = !self.to_move();
        if self.has_at_least(them, Threat::Five) { self.cells_with(them, Threat::Five).next() } else { None }
    }

    /// The cells that stop every five of the opponent, fouls included. Only caro can have several.
    pub fn five_blocks(&self) -> CellSet {
        let them = !self.to_move();
        let blocks = self
            .cells_with(them, Threat::Five)
            .map(|cell| self.defences(them, cell, |c| c == LineClass::Five));
        blocks.fold(self.empty_cells(), |common, blocks| common & blocks)
    }

    #[inline(always)]
    fn defences(&self, attacker: Side, cell: Cell, is_kind: impl Fn(LineClass) -> bool) -> CellSet {
        let mut cells = CellSet::EMPTY;
        cells.insert(cell);
        for direction in self.directions(attacker, cell, is_kind) {
            cells.extend(self.line_defences(attacker, cell, direction));
        }
        cells
    }

    /// The only moves that may avoid a quick loss, fouls included, or `None` if nothing forces us.
    /// Any other move lets the opponent win within five plies. Assumes that we have no five.
    pub fn forced_replies(&self) -> Option<CellSet> {
        let (us, them) = (self.to_move(), !self.to_move());
        if !self.has_at_least(them, Threat::FourThree) {
            return None;
        } else if self.has_at_least(them, Threat::Five) {
            return Some(self.five_blocks());
        }
        let mut common: Option<CellSet> = None;
        for cell in self.fours(them).iter() {
            let combo = self.potential(cell).combo(them);
            let defences = match combo.threat() {
                Threat::WinningFour if !combo.may_foul() => self.defences(them, cell, LineClass::is_four),
                Threat::FourThree if self.four_three_wins(them, cell) => self.four_three_defences(them, cell),
                _ => continue,
            };
            common = Some(common.map_or(defences, |common| common & defences));
        }
        common.map(|defences| (defences | *self.fours(us)) & self.empty_cells())
    }

    fn four_three_defences(&self, attacker: Side, cell: Cell) -> CellSet {
        let whole_line = |centre: Cell, direction| (-4..=4).map(move |steps| centre.along(direction, steps));
        let mut cells = self.defences(attacker, cell, |class| class >= LineClass::OpenThree);
        if self.can_foul(attacker) {
            // White can leave black only the end of the three that is a foul.
            for direction in self.directions(attacker, cell, LineClass::is_open_three) {
                cells.extend(whole_line(cell, direction));
            }
        }
        for block in self.four_blocks(attacker, cell) {
            // A stone here may turn the forced block into a four.
            for direction in self.directions(!attacker, block, |class| class >= LineClass::ClosedThree) {
                cells.extend(whole_line(block, direction));
            }
        }
        cells
    }
}
