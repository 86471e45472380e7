//! Writes a review into the game's record.

use super::findings::{Judgement, Review, ReviewedDecision, ReviewedMove};
use crate::analysis::chance::whole_percent;
use crate::game::Side;
use crate::record::{GameRecord, Mark, NodeId};

/// Adds comments, marks and the better lines to the record that was reviewed. What it had stays.
pub fn annotate(record: &mut GameRecord, review: &Review) {
    let nodes: Vec<NodeId> = record.tree.main_line().map(|(node, _)| node).collect();
    for reviewed in &review.moves {
        let node = nodes[reviewed.number - 1];
        let notes = record.tree.notes_mut(node);
        notes.add_comment(&move_comment(reviewed, review.lost_at));
        notes.mark = notes.mark.or(reviewed.judgement.map(mark_of));
        if let Some((better, parent)) = reviewed.better.as_ref().zip(record.tree.parent(node))
            && record.side_to_move(parent) == reviewed.side
        {
            record.add_line(parent, &better.line);
        }
    }
    for decision in &review.decisions {
        record.tree.notes_mut(nodes[decision.after - 1]).add_comment(&decision_comment(decision));
    }
}

fn mark_of(judgement: Judgement) -> Mark {
    match judgement {
        Judgement::Inaccuracy => Mark::Dubious,
        Judgement::Mistake => Mark::Bad,
        Judgement::Blunder => Mark::VeryBad,
    }
}

fn move_comment(reviewed: &ReviewedMove, lost_at: Option<usize>) -> String {
    let mut comment = match reviewed.forced_win {
        Some(winner) => format!("Forced win for {winner}."),
        None => format!("Black {}.", whole_percent(reviewed.win_chance_of(Side::Black))),
    };
    if let Some((judgement, better)) = reviewed.judgement.zip(reviewed.better.as_ref()) {
        let merit = if reviewed.missed_win { "wins by force" } else { "was better" };
        comment += &format!(" {}: {} {merit}.", capitalised(judgement), better.point);
    }
    if lost_at == Some(reviewed.number) {
        comment += " The game was lost here.";
    }
    comment
}

fn decision_comment(decision: &ReviewedDecision) -> String {
    let mut comment = decision.to_string();
    if let Some((judgement, better)) = decision.judgement.zip(decision.better.as_ref()) {
        comment += &format!(" {}: {better} was better.", capitalised(judgement));
    }
    comment
}

fn capitalised(judgement: Judgement) -> String {
    let word = judgement.to_string();
    word[..1].to_uppercase() + &word[1..]
}
