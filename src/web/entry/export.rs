//! An entry, or one line of it, as a record for a file or a review.

use super::game::LiveGame;
use super::state::Entry;
use crate::game::Side;
use crate::record::{GameRecord, NodeId, StatedResult, Tree};
use crate::round::GameKind;
use crate::web::wire::{Decided, GameEnd, Refusal};

/// One line of an entry.
pub struct Excerpt {
    pub kind: GameKind,
    pub record: GameRecord,
    /// The entry's node for each move.
    pub moves: Vec<NodeId>,
    /// Those of the game's opening.
    pub decisions: Vec<Decided>,
}

impl Entry {
    /// The whole tree. A game is its main line, and no move made in study continues that line.
    pub fn to_record(&self) -> GameRecord {
        let mut record = self.study().record().clone();
        let Some(game) = self.game() else { return record };
        let (tree, end) = (&mut record.tree, self.end());
        tree.promote(end);
        if tree.first_child(end).is_some() {
            let copy = match tree.parent(end) {
                Some(parent) => copy_node(self.study().tree(), end, tree, parent),
                None => tree.push(end, None),
            };
            tree.promote(copy);
        }
        describe(game, &mut record, true);
        record
    }

    /// The line through a node, to its end. Through a move of the game, that is the game.
    pub fn excerpt(&self, through: NodeId) -> Result<Excerpt, Refusal> {
        let (study, tree) = (self.study(), self.study().tree());
        study.expect_node(through)?;
        let is_the_game = self.game().is_some() && tree.path(self.end()).contains(&through);
        let end = if is_the_game { self.end() } else { tree.line_from(through).last().unwrap_or(through) };
        let path = tree.path(end);

        let whole = study.record();
        let mut record = GameRecord { info: whole.info.clone(), ..GameRecord::new(whole.rule, whole.size) };
        *record.tree.notes_mut(NodeId::ROOT) = tree.notes(NodeId::ROOT).clone();
        let mut last = NodeId::ROOT;
        for &node in &path[1..] {
            last = copy_node(tree, node, &mut record.tree, last);
        }
        let mut decisions = Vec::new();
        if let Some(game) = self.game() {
            describe(game, &mut record, is_the_game);
            decisions = game.decisions();
        } else if end != self.end() {
            (record.info.result, record.info.result_details) = (None, None);
        }
        let moves = path.into_iter().filter(|&node| tree.played(node).is_some()).collect();
        Ok(Excerpt { kind: study.kind(), record, moves, decisions })
    }
}

fn copy_node(from: &Tree, node: NodeId, to: &mut Tree, parent: NodeId) -> NodeId {
    let copy = to.push(parent, from.played(node));
    to.set_time(copy, from.time(node));
    *to.notes_mut(copy) = from.notes(node).clone();
    copy
}

/// Notes the players, and if the main line is the game, its result and the choices of its opening.
fn describe(game: &LiveGame, record: &mut GameRecord, is_the_game: bool) {
    let (round, info) = (game.round(), &mut record.info);
    [info.black, info.white] = Side::BOTH.map(|side| game.player(round.play().seat_of(side)).full_name());
    if !is_the_game {
        return;
    }
    info.result = game.result().map(|GameEnd { winner, reason }| StatedResult { winner, reason });
    if round.terms().game == GameKind::Reversi {
        return;
    }
    let played = GameRecord::from_round(round);
    (info.result, info.opening_rule) = (played.info.result, played.info.opening_rule);
    let nodes: Vec<_> = record.tree.line_from(NodeId::ROOT).collect();
    for (node, original) in nodes.into_iter().zip(played.tree.line_from(NodeId::ROOT)) {
        record.tree.notes_mut(node).choices.clone_from(&played.tree.notes(original).choices);
    }
}
