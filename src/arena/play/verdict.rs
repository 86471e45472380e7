//! When a game is over: by the rules, by its length, or by the engines' own scores.

use crate::arena::played::{Ending, PlayedMove};
use crate::arena::setup::{Settings, Streak};
use crate::game::{Game, Outcome, Side};

pub struct Verdict {
    pub winner: Option<Side>,
    pub ending: Ending,
    pub reason: String,
}

pub fn judge(game: &Game, moves: &[PlayedMove], settings: &Settings) -> Option<Verdict> {
    let verdict = |winner, ending, reason| Some(Verdict { winner, ending, reason });
    if let Some(outcome) = game.outcome() {
        let (ending, reason) = match outcome {
            Outcome::Five { winner, .. } => (Ending::Five, format!("{winner} made five")),
            Outcome::Foul(foul) => (Ending::Foul, format!("black played a forbidden {foul}")),
            Outcome::FullBoard => (Ending::FullBoard, "the board is full".to_owned()),
        };
        return verdict(outcome.winner(), ending, reason);
    }
    if let Some(stones) = settings.draw_after.filter(|&stones| game.moves().len() >= stones) {
        return verdict(None, Ending::Length, format!("no win after {stones} stones"));
    }
    let last_mover = !game.position().to_move;
    let agree = |streak: Option<Streak>, side: Side, holds: fn(i64, i64) -> bool| {
        streak.is_some_and(|streak| {
            let recent = moves.rchunks_exact(2 * usize::from(streak.moves)).next();
            let holds = |lead: Option<i64>| lead.is_some_and(|lead| holds(lead, streak.score.into()));
            recent.is_some_and(|recent| leads(recent, side == last_mover).all(holds))
        })
    };
    let is_winning = |&side: &Side| agree(settings.adjudicate_win, side, |lead, score| lead >= score.max(1));
    if let Some(side) = Side::BOTH.into_iter().find(is_winning) {
        verdict(Some(side), Ending::Adjudication, format!("both engines saw {side} winning"))
    } else if agree(settings.adjudicate_draw, last_mover, |lead, score| lead.abs() <= score) {
        verdict(None, Ending::Adjudication, "both engines saw a draw".to_owned())
    } else {
        None
    }
}

/// Each move's score, last first, as the lead of the last mover or of its opponent.
fn leads(moves: &[PlayedMove], of_last_mover: bool) -> impl Iterator<Item = Option<i64>> {
    let signs = if of_last_mover { [1, -1] } else { [-1, 1] };
    moves.iter().rev().zip(signs.into_iter().cycle()).map(|(played, sign)| {
        let forced =
            played.mate.filter(|&distance| distance != 0).map(|distance| distance.signum() * i32::MAX);
        forced.or(played.score).map(|score| sign * i64::from(score))
    })
}
