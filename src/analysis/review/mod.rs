//! Goes over a game: the win chance after each move, the mistakes, and where the game was lost.

mod annotate;
mod assessor;
mod decisions;
mod findings;
mod moves;
mod opening;
mod performance;

pub use annotate::annotate;
pub use findings::{BetterMove, DecisionKind, Judgement, Review, ReviewedDecision, ReviewedMove};
pub use performance::Performance;

use crate::record::{GameRecord, NodeId, RecordError};
use crate::search::{Handle, Limits, Searcher};
use assessor::Assessor;
use decisions::review_decision;
use moves::{Turn, review_moves};
use opening::Opening;

/// Reviews a record's main line, with `limits` for each search. It works from the last move to the
/// first, so that a forced ending is known earlier on; `on_move` sees the moves in that order.
/// Fails before any search if a move is illegal.
pub fn review_record(
    record: &GameRecord,
    searcher: &mut Searcher,
    limits: Limits,
    handle: &Handle,
    on_move: &mut dyn FnMut(&ReviewedMove),
) -> Result<Review, RecordError> {
    let (turns, opening) = (turns_of(record)?, Opening::of(record));
    let mut assessor = Assessor { searcher, limits, handle };
    let mut review = review_moves(&turns, opening.length, &mut assessor, on_move);
    for decided in &opening.decisions {
        let reviewed = review_decision(decided, &mut assessor);
        if handle.is_stopped() {
            review.start_chance = None;
            break;
        }
        review.decisions.extend(reviewed);
    }
    Ok(review)
}

fn turns_of(record: &GameRecord) -> Result<Vec<Turn>, RecordError> {
    record.main_game()?;
    let mut turns = Vec::new();
    for (number, (node, played)) in (1..).zip(record.tree.main_line()) {
        let Some(point) = played.point else { continue };
        let mut game = record.game_at(record.tree.parent(node).unwrap_or(NodeId::ROOT))?;
        if game.position().to_move != played.side {
            game.pass();
        }
        turns.push(Turn { number, game, point });
    }
    Ok(turns)
}
