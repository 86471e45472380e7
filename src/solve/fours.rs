//! Wins by continuous fours, by depth-first search.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::budget::Limit;
use super::explorer::Explorer;
use super::proof::{Proof, Reply};
use super::scope::Scope;
use crate::board::{Cell, Direction, LineClass, Threat};
use crate::game::{Rule, Side};

pub(super) type Found = Result<Option<Arc<Proof>>, Limit>;

/// The order in which fours are tried.
const RANKS: [RangeInclusive<Threat>; 3] = [
    Threat::FourThree..=Threat::WinningFour,
    Threat::FourPlus..=Threat::FourPlus,
    Threat::Four..=Threat::Four,
];

impl Explorer {
    /// The shortest win that turns up within a few nodes. Reaching a limit does not lose the known one.
    pub fn shorten(&mut self, known: Arc<Proof>, scope: Scope, nodes: u64) -> Arc<Proof> {
        let shorter = self.within(nodes, |explorer| {
            let scopes = (2..(known.plies() / 2) as u8).map(|fours| Scope { fours, ..scope });
            scopes.map(|scope| explorer.win_by_fours(scope)).find_map(Result::transpose).transpose()
        });
        shorter.ok().flatten().flatten().unwrap_or(known)
    }

    /// A win for the side to move, in which each of its moves makes a four.
    pub fn win_by_fours(&mut self, scope: Scope) -> Found {
        self.attack_with_fours(scope, None)
    }

    fn attack_with_fours(&mut self, scope: Scope, previous: Option<Cell>) -> Found {
        let us = self.board.to_move();
        if !self.board.has_at_least(us, Threat::Four) {
            return Ok(None);
        } else if let Some(proof) = self.win_at_once(scope) {
            return Ok(Some(proof));
        }
        let is_last_four = scope.fours == 1 && !self.faces_five() && !self.can_trap();
        if scope.fours == 0 || is_last_four || self.failures.contains(self.board.hash(), scope) {
            return Ok(None);
        }
        let fours = self.viable(*self.board.fours(us));
        for rank in RANKS {
            for cell in fours.iter() {
                if rank.contains(&self.threat(cell))
                    && (scope.is_complete || self.is_promising(cell, previous))
                    && self.is_legal(cell)
                    && let Some(proof) =
                        self.after(cell, |next| next.block_four(cell, scope.after_one_four()))?
                {
                    return Ok(Some(proof));
                }
            }
        }
        self.failures.insert(self.board.hash(), scope);
        Ok(None)
    }

    /// A five, or a four that cannot be blocked.
    fn win_at_once(&self, scope: Scope) -> Option<Arc<Proof>> {
        let cells_with = |threat| self.board.cells_with(self.board.to_move(), threat);
        if self.can_make_five() {
            cells_with(Threat::Five).next().map(|cell| Proof::five(cell.point()))
        } else if self.board.has_at_least(self.board.to_move(), Threat::WinningFour) && !self.faces_five() {
            let cell =
                cells_with(Threat::WinningFour).find(|&cell| scope.fours > 0 && self.is_legal(cell))?;
            Some(Proof::new(cell.point(), Vec::new(), None))
        } else {
            None
        }
    }

    fn block_four(&mut self, attack: Cell, scope: Scope) -> Found {
        if self.can_make_five() {
            return Ok(None);
        }
        let mut replies = Vec::new();
        for block in self.board.five_blocks().iter() {
            if self.is_legal(block) {
                let answer = self.after(block, |next| next.attack_with_fours(scope, Some(attack)))?;
                let Some(answer) = answer else { return Ok(None) };
                replies.push(Reply { point: block.point(), answer });
            }
        }
        Ok(Some(Proof::new(attack.point(), replies, None)))
    }

    /// Whether a plain four can win, because its block may be a foul.
    fn can_trap(&self) -> bool {
        self.board.rule() == Rule::Renju && self.board.to_move() == Side::White
    }

    /// Whether a four also prepares a new four, or strengthens one that is already there.
    fn leads_on(&self, cell: Cell) -> bool {
        let (us, potential) = (self.board.to_move(), self.board.potential(cell));
        Direction::ALL.into_iter().any(|direction| match potential.class(us, direction) {
            LineClass::ClosedThree => true,
            LineClass::OpenTwo | LineClass::WideTwo | LineClass::WidestTwo => [-3, -2, -1, 1, 2, 3]
                .iter()
                .any(|&steps| self.threat(cell.along(direction, steps)) >= Threat::Four),
            _ => false,
        })
    }

    fn is_promising(&self, cell: Cell, previous: Option<Cell>) -> bool {
        let us = self.board.to_move();
        let aims_at_foul =
            || self.board.four_blocks(us, cell).any(|b| self.board.potential(b).combo(!us).may_foul());
        let threat = self.threat(cell);
        threat >= Threat::FourThree
            || self.faces_five()
            || (threat == Threat::FourPlus
                && self.leads_on(cell)
                && previous.is_none_or(|previous| share_a_five(previous, cell)))
            || (self.can_trap() && aims_at_foul())
    }
}

/// Whether five cells in a row can hold both.
pub(super) fn share_a_five(a: Cell, b: Cell) -> bool {
    let (dx, dy) = (a.column().abs_diff(b.column()), a.row().abs_diff(b.row()));
    dx.max(dy) < 5 && (dx == 0 || dy == 0 || dx == dy)
}
