//! The review of a line, and the puzzles that its missed wins make.

use std::time::Duration;

use super::puzzles::prove;
use super::reversi;
use super::searches::searcher;
use crate::analysis::{self, DecisionKind};
use crate::game::Side;
use crate::record::NodeId;
use crate::round::{Action, GameKind};
use crate::search::{Handle, Limits};
use crate::web::entry::{Excerpt, lines};
use crate::web::limits;
use crate::web::wire::{
    Code, Decided, Judgement, Line, Progress, Refusal, Review, ReviewedDecision, ReviewedMove,
};

const TIME_PER_SEARCH: Duration = Duration::from_millis(200);
/// A review searches each position, and for a suspected mistake the better move too.
const SEARCHES_PER_MOVE: u32 = 2;
/// The first few missed wins of a game; the later ones mostly repeat them.
const MOST_PUZZLES: usize = 4;

pub struct Reviewed {
    pub review: Review,
    pub puzzles: Vec<Line>,
}

pub fn review(
    excerpt: &Excerpt,
    handle: &Handle,
    tell: &mut dyn FnMut(Progress),
) -> Result<Reviewed, Refusal> {
    if excerpt.kind == GameKind::Reversi {
        return Ok(Reviewed { review: reversi::review(excerpt, handle, tell)?, puzzles: Vec::new() });
    }
    let total = excerpt.moves.len();
    let share = limits::REVIEW_TIME / (total as u32 * SEARCHES_PER_MOVE + 1);
    let each = Limits { time: Some(share.min(TIME_PER_SEARCH)), ..Limits::default() };
    let found = analysis::review_record(&excerpt.record, &mut searcher(), each, handle, &mut |reviewed| {
        tell(Progress { done: total + 1 - reviewed.number, total });
    })?;
    let node_of = |number: usize| excerpt.moves[number - 1];
    let reviewed_move = |reviewed: &analysis::ReviewedMove| ReviewedMove {
        node: node_of(reviewed.number),
        chance: reviewed.win_chance_of(Side::Black),
        judgement: reviewed.judgement.map(judgement),
        better: reviewed.better.as_ref().map(|better| better.point),
    };
    let review = Review {
        start: found.start_chance.ok_or_else(|| Code::NoEngine.because("the review was stopped"))?,
        moves: found.moves.iter().map(reviewed_move).collect(),
        decisions: found
            .decisions
            .iter()
            .filter_map(|it| reviewed_decision(it, &excerpt.decisions))
            .collect(),
        lost_at: found.lost_at.map(node_of),
    };
    Ok(Reviewed { review, puzzles: puzzles_of(excerpt, &found, handle) })
}

fn judgement(judgement: analysis::Judgement) -> Judgement {
    match judgement {
        analysis::Judgement::Inaccuracy => Judgement::Inaccuracy,
        analysis::Judgement::Mistake => Judgement::Mistake,
        analysis::Judgement::Blunder => Judgement::Blunder,
    }
}

/// The offers are judged together, and the last one carries the verdict.
fn reviewed_decision(reviewed: &analysis::ReviewedDecision, made: &[Decided]) -> Option<ReviewedDecision> {
    let is_it = |decided: &&Decided| {
        let kind = match decided.action {
            Action::Swap | Action::Stay | Action::Detour => DecisionKind::Swap,
            Action::Offer { .. } => DecisionKind::Offer,
            Action::Keep { .. } => DecisionKind::Keep,
            _ => return false,
        };
        kind == reviewed.kind && decided.moves == reviewed.after
    };
    Some(ReviewedDecision {
        decision: *made.iter().rfind(is_it)?,
        judgement: reviewed.judgement.map(judgement),
    })
}

fn puzzles_of(excerpt: &Excerpt, review: &analysis::Review, handle: &Handle) -> Vec<Line> {
    let record = &excerpt.record;
    let nodes: Vec<_> = record.tree.main_line().map(|(node, _)| node).collect();
    let mut puzzles = Vec::new();
    for missed in review.moves.iter().filter(|reviewed| reviewed.missed_win).take(MOST_PUZZLES) {
        let before = record.tree.parent(nodes[missed.number - 1]).unwrap_or(NodeId::ROOT);
        if prove(&record.position_at(before), handle).is_some() {
            puzzles.push(lines::line_to(record, before));
        }
    }
    puzzles
}
