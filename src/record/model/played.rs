//! From a round that was played to its record.

use std::time::Duration;

use super::game::{GameRecord, StatedResult};
use super::notes::Choice;
use super::tree::{Move, NodeId};
use crate::round::{Action, OpeningRule, Reason, Round};

impl GameRecord {
    /// The moves of a gomoku round so far, with their times, the opening's choices and the result.
    /// The caller adds the names.
    pub fn from_round(round: &Round) -> Self {
        let terms = round.terms();
        let start = terms.setup.as_ref().and_then(|setup| setup.position(terms.rule, terms.size).ok());
        let mut record = start.as_ref().map_or(Self::new(Some(terms.rule), terms.size), Self::from_position);
        let mut node = record.add_line(NodeId::ROOT, &terms.fixed_opening);
        // The time spent on a choice counts towards the next move.
        let mut time = Duration::ZERO;
        for taken in round.history() {
            time += taken.time;
            let next = record.add_action(node, taken.action);
            if next != node {
                record.tree.set_time(next, Some(time));
                (node, time) = (next, Duration::ZERO);
            }
        }
        record.info.opening_rule =
            (terms.opening_rule != OpeningRule::Free).then(|| terms.opening_rule.to_string());
        // A game that was called off has no winner, but is no draw.
        let ending = round.ending().filter(|ending| ending.reason != Reason::Aborted);
        record.info.result = ending.map(|ending| StatedResult {
            winner: ending.winner.map(|seat| round.course().side_of(seat)),
            reason: ending.reason,
        });
        record
    }

    /// Records an action taken at a node. Gives the new node for a move, and the same one for a choice.
    pub fn add_action(&mut self, node: NodeId, action: Action) -> NodeId {
        let side = self.side_to_move(node);
        let choice = match action {
            Action::Place { point } | Action::Keep { point } => {
                return self.tree.add(node, Move::at(side, point));
            }
            Action::Pass => return self.tree.add(node, Move::pass(side)),
            Action::Swap => Choice::Swap,
            Action::Stay => Choice::Stay,
            Action::Detour => Choice::Detour,
            Action::Count { count } => Choice::Count(count),
            Action::Offer { point } | Action::Withdraw { point } => {
                let choices = &mut self.tree.notes_mut(node).choices;
                let mut offers = match choices.pop_if(|last| matches!(last, Choice::Offers(_))) {
                    Some(Choice::Offers(offers)) => offers,
                    _ => Vec::new(),
                };
                offers.retain(|&offer| offer != point);
                offers.extend(matches!(action, Action::Offer { .. }).then_some(point));
                Choice::Offers(offers)
            }
            Action::Resign | Action::Propose { .. } | Action::Accept | Action::Decline => return node,
        };
        self.tree.notes_mut(node).choices.push(choice);
        node
    }
}
