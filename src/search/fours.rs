//! Wins by continuous fours. Nothing is evaluated here: a line wins or it does not.

use super::depth::Depth;
use super::rules::RuleFamily;
use super::table::{Bound, Entry};
use super::worker::{MAX_PLY, Stopped, Worker};
use crate::board::{Cell, Threat};
use crate::eval::{Evaluator, Score};

/// Keeps "fours do not win here" apart from the position's ordinary entry.
const FAILURE_SALT: u64 = 0x5f0e_3c1b_9a77_d2e5;
/// A leaf gives up after this many nodes.
const LEAF_BUDGET: u64 = 200;

/// How hard to look.
#[derive(Clone, Copy)]
struct Hunt {
    /// Try every four, not only those that build on the one before.
    is_thorough: bool,
    /// The node count at which to give up.
    deadline: u64,
}

impl<R: RuleFamily, E: Evaluator> Worker<'_, R, E> {
    /// A quick look at the fours that build something. Failure proves nothing.
    #[inline(always)]
    pub(super) fn try_fours(&mut self) -> Result<Option<Score>, Stopped> {
        if !self.board.has_at_least(self.board.to_move(), self.weakest_useful_four()) {
            return Ok(None);
        }
        self.try_each_four(Hunt { is_thorough: false, deadline: self.nodes + LEAF_BUDGET }, None)
    }

    /// Tries every sequence of fours for about `budget` nodes, and leaves a win in the hash table
    /// for the main search to find. Returns whether the question is settled. A later call resumes.
    pub(super) fn exhaust_fours(&mut self, budget: u64) -> Result<bool, Stopped> {
        let hunt = Hunt { is_thorough: true, deadline: self.nodes + budget };
        Ok(self.attack(hunt, None)?.is_some() || self.nodes < hunt.deadline)
    }

    /// In renju even a bare four wins for white if its block is a foul.
    #[inline(always)]
    fn weakest_useful_four(&self) -> Threat {
        let them = !self.board.to_move();
        let may_trap =
            R::HAS_FOULS && them.index() == 0 && self.board.has_at_least(them, Threat::DoubleThree);
        if may_trap { Threat::Four } else { Threat::FourPlus }
    }

    fn attack(&mut self, hunt: Hunt, previous: Option<Cell>) -> Result<Option<Score>, Stopped> {
        self.count_node()?;
        if let Some(win) = self.board.quick_win() {
            return Ok(Some(self.win_in(win.plies)).filter(|score| score.is_win()));
        } else if self.board.ply() + 2 >= MAX_PLY {
            return Ok(None);
        } else if !hunt.is_thorough {
            return self.try_each_four(hunt, previous);
        }
        let failure_key = self.board.hash() ^ FAILURE_SALT;
        if self.table.probe(failure_key, 0).is_some() {
            return Ok(None);
        }
        let nodes_before = self.nodes;
        let win = self.try_each_four(hunt, previous)?;
        if win.is_none() && self.nodes < hunt.deadline {
            let effort = Depth::plies((self.nodes - nodes_before + 1).ilog2() as i32);
            self.table.store(failure_key, 0, Entry { depth: effort, ..Entry::BLANK });
        }
        Ok(win)
    }

    fn try_each_four(&mut self, hunt: Hunt, previous: Option<Cell>) -> Result<Option<Score>, Stopped> {
        let us = self.board.to_move();
        // When the block made a four, the attack goes on only if the answer is a four too.
        let is_in_check = self.board.has_at_least(!us, Threat::Five);
        let fours = if is_in_check {
            self.board.five_blocks() & *self.board.fours(us)
        } else {
            *self.board.fours(us)
        };
        let weakest = self.weakest_useful_four();
        for wants_promising in [true, false] {
            for cell in fours.iter() {
                let follows_on = previous.is_none_or(|previous| shares_a_five(previous, cell));
                let is_promising = is_in_check || (follows_on && self.board.threat(us, cell) >= weakest);
                if is_promising != wants_promising || self.nodes >= hunt.deadline || self.is_foul(cell) {
                    continue;
                }
                let link = if is_in_check { None } else { Some(cell) };
                if let Some(loss) = self.after(cell, |this| this.defend(hunt, link))? {
                    self.remember_win(cell, -loss);
                    return Ok(Some(-loss));
                }
            }
            if !hunt.is_thorough {
                break;
            }
        }
        Ok(None)
    }

    /// The defender's score if every block loses.
    #[inline(always)]
    fn defend(&mut self, hunt: Hunt, previous: Option<Cell>) -> Result<Option<Score>, Stopped> {
        self.count_node()?;
        let Some(five) = self.board.enemy_five() else { return Ok(None) };
        let mut longest = self.loss_in(2);
        let mut survives = |this: &mut Self, block| -> Result<bool, Stopped> {
            let win = this.after(block, |this| this.attack(hunt, previous))?;
            longest = longest.max(win.map_or(Score::DRAW, |win| -win));
            Ok(win.is_none())
        };
        if R::HAS_SHUT_FIVES {
            for block in self.board.five_blocks().iter() {
                if survives(self, block)? {
                    break;
                }
            }
        } else if let Some(block) = self.sole_block(five) {
            survives(self, block)?;
        }
        Ok(longest.is_loss().then_some(longest))
    }

    pub(super) fn remember_win(&self, best: Cell, score: Score) {
        // The depth only keeps the entry from being evicted.
        let entry = Entry { score, best, depth: Depth::plies(6), bound: Bound::Lower, ..Entry::BLANK };
        self.table.store(self.board.hash(), self.board.ply(), entry);
    }
}

/// Whether some five could hold both cells.
#[inline(always)]
fn shares_a_five(a: Cell, b: Cell) -> bool {
    let (dx, dy) = (a.column().abs_diff(b.column()), a.row().abs_diff(b.row()));
    dx.max(dy) <= 4 && (dx == 0 || dy == 0 || dx == dy)
}
