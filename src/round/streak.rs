//! Calls a game early, when both players' own scores agree on how it will end.

use std::cmp::Ordering;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A score that both players must report for some moves in a row.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Streak {
    pub score: u16,
    pub moves: u16,
}

impl FromStr for Streak {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = || {
            let (score, moves) = text.split_once(',')?;
            Some(Self { score: score.trim().parse().ok()?, moves: moves.trim().parse().ok()? })
        };
        read().filter(|streak| streak.moves > 0).ok_or("write SCORE,MOVES, such as 800,3")
    }
}

impl Streak {
    /// Whether every move of the streak has a score that `holds`, read as the last mover's lead.
    fn is_met<M>(self, moves: &[M], lead: impl Fn(&M) -> Option<f64>, holds: impl Fn(f64) -> bool) -> bool {
        let Some(recent) = moves.rchunks_exact(2 * usize::from(self.moves)).next() else { return false };
        let mut sign = 1.0;
        for played in recent.iter().rev() {
            if !lead(played).is_some_and(|lead| holds(sign * lead)) {
                return false;
            }
            sign = -sign;
        }
        true
    }
}

/// How the last mover stands to its opponent, if a streak says so. `lead` is a move's score for its mover.
pub fn agreed_result<M>(
    moves: &[M],
    lead: impl Fn(&M) -> Option<f64>,
    win: Option<Streak>,
    draw: Option<Streak>,
) -> Option<Ordering> {
    if let Some(win) = win {
        let margin = f64::from(win.score.max(1));
        if win.is_met(moves, &lead, |lead| lead >= margin) {
            return Some(Ordering::Greater);
        } else if win.is_met(moves, &lead, |lead| lead <= -margin) {
            return Some(Ordering::Less);
        }
    }
    let draw = draw?;
    draw.is_met(moves, &lead, |lead| lead.abs() <= draw.score.into()).then_some(Ordering::Equal)
}
