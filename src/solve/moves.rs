//! The moves of a search for threats.

use std::sync::Arc;

use super::budget::Limit;
use super::explorer::Explorer;
use super::fours::Found;
use super::guide::{Guide, best_class};
use super::numbers::Edge;
use super::proof::{Proof, Reply};
use super::scope::Scope;
use crate::board::{Cell, LineClass};

/// The nodes allowed for making a short win by fours shorter, which makes its zone smaller.
const NODES_TO_SHORTEN: u64 = 500;
/// The nodes allowed for seeing at once that an unlikely move threatens nothing.
const NODES_TO_DISMISS: u64 = 16;
/// A stone this many steps along a line from another can still make an open two.
const LIKELY_REACH: u32 = 3;

/// What the defender can do about the attacker's last move.
#[derive(Default)]
pub(super) struct Defences {
    /// The win that any other reply allows. A four needs none.
    pub threat: Option<Arc<Proof>>,
    pub answered: Vec<Reply>,
    pub open: Vec<Edge>,
}

impl Defences {
    pub fn heap_bytes(&self) -> usize {
        let answers = self.answered.iter().map(|reply| &reply.answer).chain(&self.threat);
        // Longer answers are made of nodes that are counted on their own.
        let steps: u32 = answers.map(|answer| answer.plies().min(9) / 2).sum();
        self.open.capacity() * size_of::<Edge>() + steps as usize * 3 * size_of::<Proof>()
    }
}

impl Explorer {
    /// The moves that may make a threat within `scope`. Whether they do is settled when they are tried.
    pub fn attacks(&mut self, scope: Scope, guide: &Guide, lead: Cell) -> Result<Vec<Edge>, Limit> {
        let is_forced = self.faces_five();
        let sees_all = is_forced || scope.is_complete;
        let area = if sees_all { self.board.empty_cells() } else { self.board.candidates(LIKELY_REACH) };
        let mut cells = Vec::new();
        for cell in self.viable(area).iter() {
            let is_likely = is_forced || best_class(&self.board, cell) >= LineClass::OpenTwo;
            if (is_likely || sees_all)
                && self.is_legal(cell)
                && (is_likely || self.may_threaten(cell, scope)?)
            {
                cells.push(cell);
            }
        }
        Ok(guide.weigh_attacks(&self.board, &cells, lead))
    }

    fn may_threaten(&mut self, cell: Cell, scope: Scope) -> Result<bool, Limit> {
        let find_threat = |defender: &mut Self| defender.after_pass(|attacker| attacker.win_by_fours(scope));
        let seen = self.within(NODES_TO_DISMISS, |attacker| attacker.after(cell, find_threat))?;
        Ok(seen.is_none_or(|threat| threat.is_some()))
    }

    /// `None` if the attacker's last move loses, or threatens nothing within `scope`.
    pub fn defences(&mut self, scope: Scope, guide: &Guide, lead: Cell) -> Result<Option<Defences>, Limit> {
        if self.can_make_five() {
            return Ok(None);
        }
        let mut defences = Defences::default();
        let cells = if self.faces_five() {
            self.board.five_blocks()
        } else if let Some(threat) = self.after_pass(|attacker| attacker.short_win_by_fours(scope))? {
            self.defences_against(defences.threat.insert(threat))?
        } else {
            return Ok(None);
        };
        for cell in cells.iter() {
            if self.is_legal(cell) {
                let strength = guide.reply_strength(&self.board, cell, lead);
                self.after(cell, |attacker| {
                    match attacker.short_win_by_fours(Scope::LIKELY)? {
                        Some(answer) => defences.answered.push(Reply { point: cell.point(), answer }),
                        None => defences.open.push(guide.weigh_reply(&attacker.board, strength)),
                    }
                    Ok(())
                })?;
            }
        }
        Ok(Some(defences))
    }

    fn short_win_by_fours(&mut self, scope: Scope) -> Found {
        Ok(self.win_by_fours(scope)?.map(|proof| self.shorten(proof, scope, NODES_TO_SHORTEN)))
    }
}
