//! Decides between iterations whether a move has had enough thought.

use std::time::Duration;

use super::node::Best;
use super::params::Params;

pub struct Pace {
    typical: Option<Duration>,
    previous: Option<Best>,
    /// Changes of best move, older ones counting less.
    unrest: f64,
    /// A running mean of the score.
    usual_score: f64,
}

impl Pace {
    pub fn new(typical: Option<Duration>) -> Self {
        Self { typical, previous: None, unrest: 0.0, usual_score: 0.0 }
    }

    /// Takes the result of each iteration in turn.
    pub fn has_had_enough(&mut self, best: Best, elapsed: Duration, params: &Params) -> bool {
        let score = f64::from(best.score.value());
        match self.previous.replace(best) {
            Some(previous) => self.unrest = 0.65 * self.unrest + f64::from(previous.cell != best.cell),
            None => self.usual_score = score,
        }
        let worry = ((self.usual_score - score) / f64::from(params.pace_fall)).clamp(0.0, 1.0);
        self.usual_score += (score - self.usual_score) / 3.0;
        let share = (f64::from(params.pace_share) + f64::from(params.pace_unrest) * self.unrest) / 100.0
            * (1.0 + worry);
        self.typical.is_some_and(|typical| elapsed.as_secs_f64() >= typical.as_secs_f64() * share)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Cell;
    use crate::eval::Score;

    fn stops_at_the_pace(iterations: &[(usize, i32)]) -> bool {
        let second = Duration::from_secs(1);
        let (mut pace, params) = (Pace::new(Some(second)), Params::default());
        let elapsed = second * (params.pace_share as u32 + 10) / 100;
        let results = iterations
            .iter()
            .map(|&(cell, score)| Best { cell: Cell::from_index(cell), score: Score::estimate(score) });
        results.fold(false, |_, best| pace.has_had_enough(best, elapsed, &params))
    }

    #[test]
    fn a_new_best_move_or_a_falling_score_earns_more_time() {
        assert!(stops_at_the_pace(&[(1, 50), (1, 50), (1, 50)]));
        assert!(!stops_at_the_pace(&[(1, 50), (1, 50), (2, 50)]));
        assert!(!stops_at_the_pace(&[(1, 50), (1, 50), (1, -90)]));
    }
}
