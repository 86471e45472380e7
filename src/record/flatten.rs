//! A game as alternating moves from the empty board, which is all that most formats know.

use std::time::Duration;

use super::error::{Limit, MAX_DEPTH, RecordError};
use super::format::Format;
use super::model::{GameRecord, NodeId};
use crate::game::{Point, Position, Side, Size};

pub(super) struct Step {
    /// `None` for a pass.
    pub point: Option<Point>,
    pub time: Option<Duration>,
}

pub(super) fn require_standard_size(game: &GameRecord, format: Format) -> Result<(), RecordError> {
    if game.size == Size::STANDARD {
        return Ok(());
    }
    Err(RecordError::NeedsSgf(format!("{format} holds only 15x15 boards, and this one is {}", game.size)))
}

/// The set-up stones and then the main line, with a pass before any move out of turn.
pub(super) fn main_line(game: &GameRecord, format: Format) -> Result<Vec<Step>, RecordError> {
    let untimed = |point| Step { point, time: None };
    let mut steps: Vec<_> = start_as_moves(game, format)?.into_iter().map(untimed).collect();
    for node in game.tree.line_from(NodeId::ROOT).skip(1) {
        if !game.tree.notes(node).setup.is_empty() {
            return Err(RecordError::NeedsSgf(format!("{format} cannot hold stones set up after the start")));
        }
        if let Some(played) = game.tree.played(node) {
            if played.side != Side::after_moves(steps.len()) {
                steps.push(untimed(None));
            }
            steps.push(Step { point: played.point, time: game.tree.time(node) });
        }
    }
    if steps.len() > MAX_DEPTH {
        return Err(Limit::Depth.into());
    }
    // Only a set-up with no move after it may end in a pass that `.psq` could not simply leave out.
    if format == Format::Psq
        && game.tree.main_line().next().is_none()
        && steps.iter().any(|s| s.point.is_none())
    {
        return Err(RecordError::NeedsSgf(".psq cannot hold set-up stones that do not alternate".to_owned()));
    }
    Ok(steps)
}

/// Moves that lead to the root's position without a foul or a five, with passes where the counts
/// need them. They are found backwards, by taking off a stone that could have been played last.
pub(super) fn start_as_moves(game: &GameRecord, format: Format) -> Result<Vec<Option<Point>>, RecordError> {
    let mut position = game.position_at(NodeId::ROOT);
    let mut moves = Vec::new();
    let mut stones_left = position.grid.stone_count();
    while stones_left > 0 || position.to_move == Side::White {
        position.to_move = !position.to_move;
        let own = position.grid.stones().filter(|(_, stone)| stone.side() == Some(position.to_move));
        let own: Vec<_> = own.map(|(point, _)| point).collect();
        let last = own.iter().rev().copied().find(|&point| could_be_last(&position, point));
        if let Some(point) = last {
            position.grid.set(point, None);
            stones_left -= 1;
        } else if !own.is_empty() {
            let problem =
                format!("{format} has no set-up stones, and no order of legal moves was found for these");
            return Err(RecordError::NeedsSgf(problem));
        }
        moves.push(last);
    }
    moves.reverse();
    Ok(moves)
}

fn could_be_last(position: &Position, point: Point) -> bool {
    let mut before = position.clone();
    before.grid.set(point, None);
    before.foul(point).is_none() && before.winning_line(point).is_none()
}
