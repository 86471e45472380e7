//! Ends a game early by the players' own scores.

use std::cmp::Ordering;

use crate::arena::played::PlayedMove;
use crate::arena::setup::Settings;
use crate::round::{Ending, Reason, Seat, agreed_result};

/// `last_mover` made the last of `moves`.
pub fn adjudicate(moves: &[PlayedMove], last_mover: Seat, settings: &Settings) -> Option<Ending> {
    let lead = |played: &PlayedMove| played.thought.lead();
    Some(match agreed_result(moves, lead, settings.adjudicate_win, settings.adjudicate_draw)? {
        Ordering::Greater => Ending::lost_by(!last_mover, Reason::Adjudication),
        Ordering::Less => Ending::lost_by(last_mover, Reason::Adjudication),
        Ordering::Equal => Ending::drawn(Reason::Adjudication),
    })
}
