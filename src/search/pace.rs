//! Decides between iterations whether a move has had enough thought.

use std::time::Duration;

use super::node::Best;

/// An iteration takes about half as long as all before it, so stopping here averages out at the pace.
const USUAL_SHARE: f64 = 0.6;
/// Extra share for each recent change of best move.
const UNREST_SHARE: f64 = 0.7;
/// A fall of this many points doubles the time.
const WORRYING_FALL: f64 = 120.0;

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
    pub fn has_had_enough(&mut self, best: Best, elapsed: Duration) -> bool {
        let score = f64::from(best.score.value());
        match self.previous.replace(best) {
            Some(previous) => self.unrest = 0.65 * self.unrest + f64::from(previous.cell != best.cell),
            None => self.usual_score = score,
        }
        let worry = ((self.usual_score - score) / WORRYING_FALL).clamp(0.0, 1.0);
        self.usual_score += (score - self.usual_score) / 3.0;
        let share = (USUAL_SHARE + UNREST_SHARE * self.unrest) * (1.0 + worry);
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
        let mut pace = Pace::new(Some(second));
        let results = iterations
            .iter()
            .map(|&(cell, score)| Best { cell: Cell::from_index(cell), score: Score::estimate(score) });
        results.fold(false, |_, best| pace.has_had_enough(best, second))
    }

    #[test]
    fn a_new_best_move_or_a_falling_score_earns_more_time() {
        assert!(stops_at_the_pace(&[(1, 50), (1, 50), (1, 50)]));
        assert!(!stops_at_the_pace(&[(1, 50), (1, 50), (2, 50)]));
        assert!(!stops_at_the_pace(&[(1, 50), (1, 50), (1, -90)]));
    }
}
