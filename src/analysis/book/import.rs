//! Turns games and libraries into the book's entries.

use super::journal::{Entry, Played};
use crate::analysis::fingerprint::fingerprint;
use crate::game::{Game, Point, Rule, Side, Size};
use crate::record::{GameRecord, NodeId};

/// What became of the records that were offered to a book.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Intake {
    pub games: usize,
    pub lines: usize,
    /// Games and lines that the book had already.
    pub repeats: usize,
    /// Records of another rule or size.
    pub foreign: usize,
    /// Lines that were cut at a pass, at set-up stones, or at a move out of turn.
    pub cut: usize,
}

/// A record without variations is a game, of which the first `game_moves` are taken. Any other is a
/// library, and is taken whole. No line includes a move that ends the game.
pub(super) fn entries_of(
    record: &GameRecord,
    (rule, size): (Rule, Size),
    game_moves: usize,
    intake: &mut Intake,
) -> Vec<Entry> {
    if (record.rule.unwrap_or(rule), record.size) != (rule, size) {
        intake.foreign += 1;
        return Vec::new();
    }
    let tree = &record.tree;
    let is_game = tree.line_from(NodeId::ROOT).all(|node| tree.children(node).count() <= 1);
    let mut walk = Walk { record, game: Game::new(rule, size), lines: Vec::new(), cut: 0 };
    walk.visit_all(if is_game { game_moves } else { usize::MAX });
    intake.cut += walk.cut;
    let entry = |moves| match is_game {
        true => Entry::Game { moves, result: result_of(record, rule), id: fingerprint(record) },
        false => Entry::Line { moves },
    };
    walk.lines.into_iter().map(entry).collect()
}

struct Walk<'a> {
    record: &'a GameRecord,
    game: Game,
    /// No line is the start of an earlier one.
    lines: Vec<Vec<Point>>,
    cut: usize,
}

impl Walk<'_> {
    fn visit_all(&mut self, most_moves: usize) {
        // Each node with the number of moves before it.
        let mut pending = vec![(NodeId::ROOT, 0)];
        while let Some((node, moves_before)) = pending.pop() {
            while self.game.moves().len() > moves_before {
                self.game.undo();
            }
            let waiting = pending.len();
            if moves_before < most_moves && self.enter(node) {
                let moves = self.game.moves().len();
                pending.extend(self.record.tree.children(node).map(|child| (child, moves)));
                pending[waiting..].reverse();
            }
            let moves = self.game.moves();
            let is_known = moves.is_empty() || self.lines.last().is_some_and(|last| last.starts_with(moves));
            if pending.len() == waiting && !is_known {
                self.lines.push(moves.to_vec());
            }
        }
    }

    /// Plays the node's move, if the line can go on with it.
    fn enter(&mut self, node: NodeId) -> bool {
        let tree = &self.record.tree;
        let point = match tree.played(node) {
            None if tree.notes(node).setup.is_empty() => return true,
            None => None,
            Some(played) => played.point.filter(|_| played.side == self.game.position().to_move),
        };
        if point.is_none_or(|point| self.game.play(point).is_err()) {
            self.cut += 1;
            return false;
        } else if self.game.outcome().is_some() {
            self.game.undo();
            return false;
        }
        true
    }
}

/// The result that the record states, or else the one on the board.
fn result_of(record: &GameRecord, rule: Rule) -> Played {
    let stated = record.info.result.map(|result| result.winner);
    let on_board = || {
        let game = GameRecord { rule: Some(rule), ..record.clone() }.main_game().ok()?;
        Some(game.outcome()?.winner())
    };
    match stated.or_else(on_board) {
        Some(Some(Side::Black)) => Played::Black,
        Some(Some(Side::White)) => Played::White,
        Some(None) => Played::Draw,
        None => Played::Unknown,
    }
}
