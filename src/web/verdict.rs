//! The referee's word on a position, for the page to draw.

use serde::Serialize;

use super::line::{Ending, Line};
use super::refusal::Refusal;
use crate::game::{Foul, Game, Outcome, Point, Side};
use crate::player::levels::required_move;

#[derive(Serialize)]
struct Forbidden {
    point: Point,
    foul: Foul,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Verdict {
    to_move: Side,
    result: Option<Ending>,
    five: Vec<Point>,
    forbidden: Vec<Forbidden>,
    required: Option<Point>,
}

impl Verdict {
    pub fn of(game: &Game) -> Self {
        let position = game.position();
        let open_points = position.grid.empty_points().filter(|_| game.outcome().is_none());
        Self {
            to_move: position.to_move,
            result: game.outcome().map(Ending::from),
            five: match game.outcome() {
                Some(Outcome::Five { line, .. }) => line.clone(),
                _ => Vec::new(),
            },
            forbidden: open_points
                .filter_map(|point| Some(Forbidden { point, foul: position.foul(point)? }))
                .collect(),
            required: required_move(position),
        }
    }
}

/// Checks a move that is being made now, the last of the line. A game from a file may open anywhere
/// and end in a foul; a player is stopped instead, unless only fouls are left.
pub fn check_fresh_move(line: &Line) -> Result<(), Refusal> {
    let mut before = line.clone();
    let Some(point) = before.moves.pop() else { return Ok(()) };
    let game = before.replay()?;
    let position = game.position();
    if game.outcome().is_some() || !line.size.contains(point) {
        return line.replay().map(drop);
    } else if position.grid.get(point).is_some() {
        return Err(Refusal::Occupied(point));
    } else if required_move(position).is_some_and(|centre| centre != point) {
        return Err(Refusal::Centre);
    }
    match position.foul(point) {
        Some(foul) if position.legal_moves().next().is_some() => Err(Refusal::Foul(foul)),
        _ => Ok(()),
    }
}
