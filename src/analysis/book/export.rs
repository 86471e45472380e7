//! The book as a tree that other programs can show.

use rustc_hash::FxHashSet;

use super::lookup::{Book, BookMove};
use crate::analysis::chance::whole_percent;
use crate::eval::Score;
use crate::game::Side;
use crate::record::{GameRecord, Move, NodeId};

impl Book {
    /// Each position is continued once, where it is first met. Of mirror moves, one is shown.
    /// Values are labels on the board, and with the games' results they are the comments.
    pub fn to_record(&self) -> GameRecord {
        let mut record = GameRecord::new(Some(self.rule()), self.size());
        let mut continued = FxHashSet::default();
        let mut pending = vec![(NodeId::ROOT, Vec::new())];
        while let Some((node, line)) = pending.pop() {
            let position = self.positions.position_after(&line);
            let moves = self.distinct_moves(&position);
            if !continued.insert(self.positions.find(&position)) {
                if !moves.is_empty() {
                    record.tree.notes_mut(node).add_comment("Continued under another order of moves.");
                }
                continue;
            }
            let waiting = pending.len();
            for entry in &moves {
                if let Some(score) = entry.score {
                    record.tree.notes_mut(node).set_label(entry.point, &label(score));
                }
                let child = record.tree.push(node, Some(Move::at(position.to_move, entry.point)));
                let comment = comment(entry, position.to_move);
                if !comment.is_empty() {
                    record.tree.notes_mut(child).comment = comment;
                }
                pending.push((child, [&line[..], &[entry.point]].concat()));
            }
            pending[waiting..].reverse();
        }
        record
    }
}

fn label(score: Score) -> String {
    match (score.plies_to_win(), score.plies_to_loss()) {
        (Some(plies), _) => format!("W{plies}"),
        (_, Some(plies)) => format!("L{plies}"),
        _ => whole_percent(score.win_chance()),
    }
}

fn comment(entry: &BookMove, mover: Side) -> String {
    let mut sentences = Vec::new();
    match entry.score {
        Some(score) if score.is_win() => sentences.push(format!("Proven win for {mover}.")),
        Some(score) if score.is_loss() => sentences.push(format!("Proven win for {}.", !mover)),
        Some(score) => sentences.push(format!("{} for {mover}.", label(score))),
        None => {}
    }
    let games = entry.games;
    if games.games() > 0 {
        let (all, black, white, draws) = (games.games(), games.black, games.white, games.draws);
        sentences.push(format!("Games: {all} (black won {black}, white won {white}, drawn {draws})."));
    }
    sentences.join(" ")
}
