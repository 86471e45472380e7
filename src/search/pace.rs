//! Decides between iterations whether a move has had enough thought.

use super::node::Best;
use super::params::Params;

/// The median share of the nodes that goes to other moves than the best.
const USUAL_RIVALS_SHARE: f64 = 0.3;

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
    pub fn share_after(&mut self, best: Best, rivals_share: f64, params: &Params) -> f64 {
        let score = f64::from(best.score.value());
        match self.previous.replace(best) {
            Some(previous) => self.unrest = 0.65 * self.unrest + f64::from(previous.cell != best.cell),
            None => self.usual_score = score,
        }
        let worry = ((self.usual_score - score) / f64::from(params.pace_fall)).clamp(0.0, 1.0);
        self.usual_score += (score - self.usual_score) / 3.0;
        let rivalry = f64::from(params.pace_rivalry) / 100.0 * (rivals_share - USUAL_RIVALS_SHARE);
        let share = (f64::from(params.pace_share) + f64::from(params.pace_unrest) * self.unrest) / 100.0;
        share * (1.0 + worry) * (1.0 + rivalry)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Cell;
    use crate::eval::Score;

    fn stops_at_the_pace(iterations: &[(usize, i32)], rivals_share: f64) -> bool {
        let (mut pace, params) = (Pace::default(), Params::default());
        let elapsed = f64::from(params.pace_share + 10) / 100.0;
        let results = iterations
            .iter()
            .map(|&(cell, score)| Best { cell: Cell::from_index(cell), score: Score::estimate(score) });
        results.fold(false, |_, best| elapsed >= pace.share_after(best, rivals_share, &params))
    }

    #[test]
    fn a_new_best_move_or_a_falling_score_earns_more_time() {
        assert!(stops_at_the_pace(&[(1, 50), (1, 50), (1, 50)], USUAL_RIVALS_SHARE));
        assert!(!stops_at_the_pace(&[(1, 50), (1, 50), (2, 50)], USUAL_RIVALS_SHARE));
        assert!(!stops_at_the_pace(&[(1, 50), (1, 50), (1, -90)], USUAL_RIVALS_SHARE));
    }

    #[test]
    fn rivals_that_are_hard_to_turn_down_earn_more_time() {
        assert!(stops_at_the_pace(&[(1, 50), (1, 50)], 0.1));
        assert!(!stops_at_the_pace(&[(1, 50), (1, 50)], 0.7));
    }
}
