//! How well one player played, over any number of reviewed games.

use serde::Serialize;

use super::findings::{BLUNDER_LOSS, Judgement, Review};
use crate::game::Side;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Performance {
    pub games: usize,
    /// The moves and opening decisions that were judged.
    pub judged: usize,
    /// Their mean merit, which falls from 1 for the best move to 0 for a blunder.
    pub accuracy: Option<f64>,
    pub inaccuracies: usize,
    pub mistakes: usize,
    pub blunders: usize,
    pub missed_wins: usize,
}

impl Performance {
    /// Counts a game in which the player had `side`.
    pub fn add(&mut self, review: &Review, side: Side) {
        self.games += 1;
        for reviewed in review.moves.iter().filter(|reviewed| reviewed.side == side) {
            if let Some(loss) = reviewed.loss {
                self.count(loss, reviewed.judgement);
            }
            self.missed_wins += usize::from(reviewed.missed_win);
        }
        for decision in review.decisions.iter().filter(|decision| decision.player == side) {
            self.count(decision.loss, decision.judgement);
        }
    }

    fn count(&mut self, loss: f64, judgement: Option<Judgement>) {
        let merit = (1.0 - loss / BLUNDER_LOSS).max(0.0);
        let total = self.accuracy.unwrap_or(0.0) * self.judged as f64 + merit;
        self.judged += 1;
        self.accuracy = Some(total / self.judged as f64);
        match judgement {
            Some(Judgement::Inaccuracy) => self.inaccuracies += 1,
            Some(Judgement::Mistake) => self.mistakes += 1,
            Some(Judgement::Blunder) => self.blunders += 1,
            None => {}
        }
    }
}
