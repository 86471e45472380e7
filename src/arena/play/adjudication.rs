//! Ends a game early by the players' own scores.

use crate::arena::played::PlayedMove;
use crate::arena::setup::{Settings, Streak};
use crate::round::{Ending, Reason, Seat};

/// `last_mover` made the last of `moves`.
pub fn adjudicate(moves: &[PlayedMove], last_mover: Seat, settings: &Settings) -> Option<Ending> {
    for seat in Seat::BOTH {
        if both_saw(moves, settings.adjudicate_win, seat == last_mover, |lead, score| lead >= score.max(1.0))
        {
            return Some(Ending::lost_by(!seat, Reason::Adjudication));
        }
    }
    let is_level = both_saw(moves, settings.adjudicate_draw, true, |lead, score| lead.abs() <= score);
    is_level.then_some(Ending::drawn(Reason::Adjudication))
}

/// Whether every move of the streak had a score that `holds`, read as the lead of the last mover or
/// of its opponent.
fn both_saw(
    moves: &[PlayedMove],
    streak: Option<Streak>,
    for_last_mover: bool,
    holds: fn(f64, f64) -> bool,
) -> bool {
    let Some(streak) = streak else { return false };
    let Some(recent) = moves.rchunks_exact(2 * usize::from(streak.moves)).next() else { return false };
    let mut sign = if for_last_mover { 1.0 } else { -1.0 };
    for played in recent.iter().rev() {
        if !played.thought.lead().is_some_and(|lead| holds(sign * lead, streak.score.into())) {
            return false;
        }
        sign = -sign;
    }
    true
}
