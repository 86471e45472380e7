//! A node's loop over moves: which to prune, which to extend and which to reduce.

use std::collections::VecDeque;

use super::depth::Depth;
use super::node::{Best, Kind, Node, Outlook};
use super::picker::{Picked, Picker};
use super::rules::RuleFamily;
use super::worker::{Stopped, Worker};
use crate::board::{Cell, Threat};
use crate::eval::simd::Kernels;
use crate::eval::{Evaluator, RatedMove, Score};

/// How many of the moves that failed before a cut-off are punished in the history.
const REMEMBERED_FAILURES: usize = 16;
const MIN_REDUCED_DEPTH: Depth = Depth::plies(2);

/// What the other moves say about the hash move.
enum Singularity {
    /// By less than nothing if the hash move has rivals.
    Extend(Depth),
    /// Another move reaches beta too.
    Cut(Score),
}

/// A move, and how many came before it in the picker's order.
struct Turn {
    picked: Picked,
    place: usize,
}

/// How far a node has come through its moves.
#[derive(Default)]
struct Turns {
    picked_count: usize,
    is_picking_over: bool,
    /// Moves that another thread was searching. They come last, when the hash table may answer them.
    put_off: VecDeque<Turn>,
}

impl<R: RuleFamily, E: Evaluator> Worker<'_, R, E> {
    #[inline(never)]
    pub(super) fn search_moves(&mut self, node: Node, outlook: &Outlook) -> Result<Best, Stopped> {
        self.evaluator.will_branch(&self.board);
        let extension = match self.judge_hash_move(node, outlook)? {
            Singularity::Extend(extension) => extension,
            Singularity::Cut(score) => return Ok(Best { score, cell: Cell::NONE }),
        };
        let mut picker = self.open_picker(outlook.hash_move());
        let best = self.evaluator.kernels().run(
            #[inline(always)]
            || self.search_picked(node, outlook, &mut picker, extension),
        );
        self.close_picker(&picker);
        best
    }

    #[inline(always)]
    fn search_picked(
        &mut self,
        mut node: Node,
        outlook: &Outlook,
        picker: &mut Picker,
        hash_move_extension: Depth,
    ) -> Result<Best, Stopped> {
        let mut best = Best { score: -Score::INFINITE, cell: Cell::NONE };
        let mut failures = [Cell::NONE; REMEMBERED_FAILURES];
        let mut tried = 0;
        let is_forced = picker.is_forced();
        let next_depth =
            node.depth - Depth::PLY + Depth::units(i32::from(is_forced) * self.params.reply_extension);
        let mut turns = Turns::default();
        while let Some(Turn { picked, place }) = self.next_turn(node, outlook, picker, &mut turns, best.score)
        {
            let nodes_before = self.nodes;
            let score = if tried == 0 {
                let extension =
                    if picked.cell == outlook.hash_move() { hash_move_extension } else { Depth::ZERO };
                -self.after(picked.cell, |this| this.visit(node.child(next_depth + extension)))?
            } else {
                let _claim = self.team_at(node).map(|team| team.claim(self.board.hash_after(picked.cell)));
                let reduction = self.reduction(node, outlook, picked, place, is_forced)
                    + Depth::units(i32::from(best.cell != Cell::NONE) * self.params.raised_reduction);
                self.after(picked.cell, |this| this.search_later_move(node, next_depth, reduction))?
            };
            if self.board.ply() == 0 {
                self.root.moves.note(picked.cell, score, self.nodes - nodes_before);
            }
            best.score = best.score.max(score);
            if score > node.alpha {
                (best.cell, node.alpha) = (picked.cell, score);
                self.note_if_root(best);
                if score >= node.beta {
                    self.record_cut(picked.cell, &failures[..tried.min(REMEMBERED_FAILURES)], node.depth);
                    return Ok(Best { score: node.tempered(score), ..best });
                }
            }
            failures[tried % REMEMBERED_FAILURES] = picked.cell;
            tried += 1;
        }
        if is_forced || tried == 0 {
            // The moves left out lose too, but perhaps more slowly than those tried.
            best.score = best.score.max(self.loss_in(self.plies_survived_unanswered()));
        }
        Ok(best)
    }

    #[inline(always)]
    fn next_turn(
        &mut self,
        node: Node,
        outlook: &Outlook,
        picker: &mut Picker,
        turns: &mut Turns,
        best: Score,
    ) -> Option<Turn> {
        while !turns.is_picking_over {
            let Some(picked) = self.pick(picker, best.is_loss()) else { break };
            if picked.cell == outlook.skipped {
                continue;
            }
            let turn = Turn { picked, place: turns.picked_count };
            turns.picked_count += 1;
            // Pruning while every move loses would invent a forced loss.
            if best.is_loss() {
                return Some(turn);
            } else if self.is_too_late(node, outlook, picked, turn.place) {
                break;
            } else if !self
                .team_at(node)
                .is_some_and(|team| team.is_claimed(self.board.hash_after(picked.cell)))
            {
                return Some(turn);
            }
            turns.put_off.push_back(turn);
        }
        turns.is_picking_over = true;
        turns.put_off.pop_front()
    }

    /// An upper bound on how long the game lasts if we ignore the opponent's threat.
    #[inline(always)]
    fn plies_survived_unanswered(&self) -> usize {
        let them = !self.board.to_move();
        // With a four-three about, a move left out may stop the quicker threat and lose only to that.
        let has_only_quick_threats =
            self.board.count(them, Threat::WinningFour) > 0 && self.board.count(them, Threat::FourThree) == 0;
        if !R::HAS_FOULS && has_only_quick_threats { 4 } else { 6 }
    }

    /// Tries a move at reduced depth and with a null window first. It is already on the board.
    #[inline(always)]
    fn search_later_move(
        &mut self,
        node: Node,
        mut depth: Depth,
        reduction: Depth,
    ) -> Result<Score, Stopped> {
        let mut score = -self.visit(node.scout(depth - reduction))?;
        if score > node.alpha && reduction > Depth::ZERO && !score.is_win() {
            depth += self.change_for_second_look(node, score, reduction);
            score =
                -self.visit(Node { kind: node.child(depth).kind.unless_principal(), ..node.scout(depth) })?;
        }
        if score > node.alpha && node.is_principal() && !score.is_win() {
            score = -self.visit(node.child(depth))?;
        }
        Ok(score)
    }

    /// A reduced move that beat alpha by far is searched again more deeply, and one that scraped by less so.
    #[inline(always)]
    fn change_for_second_look(&self, node: Node, score: Score, reduction: Depth) -> Depth {
        let params = &self.params;
        let may_extend = self.has_room_to_extend() && !node.alpha.is_decisive();
        if may_extend && score > node.alpha + params.deeper_margin {
            Depth::units(params.deeper_extension)
        } else if score < node.alpha + params.shallower_margin {
            Depth::ZERO - Depth::units(params.shallower_reduction).min(reduction.half())
        } else {
            Depth::ZERO
        }
    }

    /// Without this limit, extensions could keep an iteration from ending.
    #[inline(always)]
    fn has_room_to_extend(&self) -> bool {
        self.board.ply() < 2 * self.root.iteration as usize
    }

    /// Whether this move, and so all later ones, is too unlikely for the depth left.
    #[inline(always)]
    fn is_too_late(&self, node: Node, outlook: &Outlook, picked: Picked, tried: usize) -> bool {
        if self.board.ply() == 0 && self.root.tries_every_move {
            return false;
        }
        let params = &self.params;
        let depth = if self.board.ply() == 0 { node.depth + Depth::plies(4) } else { node.depth };
        let growth = depth.times(params.move_count_linear + depth.times(params.move_count_square));
        let allowance = params.move_count_base + if outlook.is_improving { growth } else { growth * 2 / 3 };
        let widest_gap = params.policy_gap_base + depth.times(params.policy_gap_growth)
            - outlook.deficit(node.alpha) * params.deficit_gap / 100;
        16 * tried as i32 >= allowance || picked.gap > widest_gap
    }

    #[inline(always)]
    fn reduction(
        &self,
        node: Node,
        outlook: &Outlook,
        picked: Picked,
        tried: usize,
        is_forced: bool,
    ) -> Depth {
        if node.depth < MIN_REDUCED_DEPTH {
            return Depth::ZERO;
        }
        let params = &self.params;
        let lateness = log_sixteenths(node.depth.whole_plies()) * log_sixteenths(tried as i32 + 1);
        let threat = self.board.threat(self.board.to_move(), picked.cell);
        let is_attack = threat >= Threat::Three;
        let is_bare_four = threat == Threat::Four || (is_forced && threat == Threat::FourPlus);
        let units = params.base_reduction
            + outlook.deficit(node.alpha) * params.deficit_reduction / 100
            + i32::from(is_bare_four) * params.bare_four_reduction
            + lateness * params.late_reduction / 256
            + picked.gap * params.policy_reduction / RatedMove::PER_LOGIT as i32
            + i32::from(node.kind == Kind::Cut) * params.cut_reduction
            + i32::from(!outlook.is_improving) * params.worsening_reduction
            - i32::from(node.is_principal() || outlook.was_principal()) * params.principal_relief
            - i32::from(is_forced) * params.reply_relief
            - i32::from(is_attack) * params.attack_relief;
        // At least a sliver of depth is left, so that the opponent may reply.
        Depth::units(units).min(node.depth - Depth::PLY - Depth::units(1)).max(Depth::ZERO)
    }

    /// Searches the other moves at half depth: if all fall well short, the hash move is extended.
    #[inline(always)]
    fn judge_hash_move(&mut self, node: Node, outlook: &Outlook) -> Result<Singularity, Stopped> {
        let ply = self.board.ply();
        let applies = node.depth >= Depth::plies(self.params.singular_depth)
            && outlook.skipped == Cell::NONE
            && ply > 0
            && self.has_room_to_extend();
        let entry = outlook.entry.filter(|entry| {
            applies
                && entry.best != Cell::NONE
                && entry.is_at_least(entry.score)
                && !entry.score.is_decisive()
                && !entry.is_far_short_of(node.depth)
        });
        let Some(entry) = entry else { return Ok(Singularity::Extend(Depth::ZERO)) };
        let beta = entry.score - node.depth.times(self.params.singular_margin) / 4;
        let others =
            Node { alpha: beta - 1, beta, depth: node.depth.half(), kind: node.kind.unless_principal() };
        let score = self.search_moves(others, &Outlook { skipped: entry.best, ..*outlook })?.score;
        let params = &self.params;
        let may_extend_twice = !node.is_principal() && ply < self.root.iteration as usize;
        let units = if may_extend_twice && score < beta - params.double_margin {
            params.singular_extension + params.double_extension
        } else if score < beta {
            params.singular_extension
        } else if beta >= node.beta {
            return Ok(Singularity::Cut(beta));
        } else if entry.score >= node.beta || node.kind == Kind::Cut {
            -params.plural_reduction
        } else {
            0
        };
        Ok(Singularity::Extend(Depth::units(units)))
    }

    #[inline(always)]
    fn record_cut(&mut self, cell: Cell, failures: &[Cell], depth: Depth) {
        self.history.record(&self.board, cell, depth, true);
        for &failure in failures {
            self.history.record(&self.board, failure, depth, false);
        }
    }
}

impl Kind {
    /// The kind for a null-window search of a node of this kind.
    #[inline(always)]
    fn unless_principal(self) -> Self {
        if self == Self::Principal { Self::Cut } else { self }
    }
}

/// Sixteen times the natural log of a positive number, roughly, and the same on every platform.
#[inline(always)]
fn log_sixteenths(number: i32) -> i32 {
    // A float's bits are a piecewise linear base-2 log.
    let base_two = ((number as f32).to_bits() - 1f32.to_bits()) >> 15;
    (base_two * 11 / 256) as i32
}
