//! Decides between iterations whether a move has had enough thought.

use super::node::Best;
use super::params::Params;

#[derive(Default)]
pub struct Pace {
    previous: Option<Best>,
    /// Changes of best move, older ones counting less.
    unrest: f64,
    /// A running mean of the score.
    usual_score: f64,
}

impl Pace {
    /// Takes the result of each iteration in turn, and gives the share of a typical move's time after
    /// which no further iteration should start.
    pub fn share_after(&mut self, best: Best, params: &Params) -> f64 {
        let score = f64::from(best.score.value());
        match self.previous.replace(best) {
            Some(previous) => self.unrest = 0.65 * self.unrest + f64::from(previous.cell != best.cell),
            None => self.usual_score = score,
        }
        let worry = ((self.usual_score - score) / f64::from(params.pace_fall)).clamp(0.0, 1.0);
        self.usual_score += (score - self.usual_score) / 3.0;
        (f64::from(params.pace_share) + f64::from(params.pace_unrest) * self.unrest) / 100.0 * (1.0 + worry)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Cell;
    use crate::eval::Score;

    fn stops_at_the_pace(iterations: &[(usize, i32)]) -> bool {
        let (mut pace, params) = (Pace::default(), Params::default());
        let elapsed = f64::from(params.pace_share + 10) / 100.0;
        let results = iterations
            .iter()
            .map(|&(cell, score)| Best { cell: Cell::from_index(cell), score: Score::estimate(score) });
        results.fold(false, |_, best| elapsed >= pace.share_after(best, &params))
    }

    #[test]
    fn a_new_best_move_or_a_falling_score_earns_more_time() {
        assert!(stops_at_the_pace(&[(1, 50), (1, 50), (1, 50)]));
        assert!(!stops_at_the_pace(&[(1, 50), (1, 50), (2, 50)]));
        assert!(!stops_at_the_pace(&[(1, 50), (1, 50), (1, -90)]));
    }
}
