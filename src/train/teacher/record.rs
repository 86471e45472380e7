//! A teacher's game while it is played, and how it becomes a game of a shard.

use fastrand::Rng;

use super::tree::{Choice, log_odds};
use crate::board::Cell;
use crate::eval::Score;
use crate::game::Game;
use crate::train::data::shard::{SearchedMove, TrainingGame, WeighedMove};

/// A move that is less likely than this is kept only now and then, and counts as this likely.
const SMALLEST_KEPT: f32 = 0.04;
/// A proof does not say how long the win takes.
const PROVEN_PLIES: usize = 21;

pub struct Step {
    pub played: Cell,
    pub best: Cell,
    /// From -1 to 1. A forced move has none of its own.
    pub value: Option<f32>,
    /// Empty where the rules settle the move.
    pub options: Vec<WeighedMove>,
}

pub struct Record {
    pub opening: Game,
    pub steps: Vec<Step>,
}

impl Record {
    /// `ending` is the value after the last step.
    pub fn into_game(self, ending: f32) -> TrainingGame {
        let (mut moves, mut later) = (Vec::new(), ending);
        for Step { played, best, value, options } in self.steps.into_iter().rev() {
            let value = value.unwrap_or(-later);
            moves.push(SearchedMove {
                played: played.point(),
                best: best.point(),
                score: score(value),
                options,
            });
            later = value;
        }
        moves.reverse();
        let position = self.opening.position();
        TrainingGame {
            rule: position.rule,
            size: position.size(),
            opening: self.opening.moves().to_vec(),
            moves,
        }
    }
}

fn score(value: f32) -> Score {
    match value {
        1.0.. => Score::win_in(PROVEN_PLIES),
        ..=-1.0 => Score::loss_in(PROVEN_PLIES + 1),
        _ => Score::estimate((log_odds(value) * Score::PER_LOGIT) as i32),
    }
}

/// A few moves whose weights are, on average, the whole policy's.
pub fn thin_out(choices: &[Choice], best: &Choice, rng: &mut Rng) -> Vec<WeighedMove> {
    let mut options = Vec::new();
    for choice in choices {
        if choice.cell == best.cell || rng.f32() * SMALLEST_KEPT < choice.chance {
            let points = WeighedMove::SHORTFALL_SCALE * (best.chance / choice.chance.max(SMALLEST_KEPT)).ln();
            let shortfall = (points / WeighedMove::SHORTFALL_STEP as f32).round() as u8;
            options.push(WeighedMove { point: choice.cell.point(), shortfall, effort: 1 });
        }
    }
    options
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Rule, Size, parse_moves};
    use crate::train::data::{Lesson, Teaching};

    #[test]
    fn a_thinned_policy_teaches_the_whole_one_on_average() {
        const ROUNDS: usize = 4000;
        let (points, chances) = (parse_moves("a1b1c1d1").unwrap(), [0.7, 0.27, 0.02, 0.01]);
        let choice = |i: usize| Choice { cell: points[i].into(), chance: chances[i], is_tried: true };
        let (choices, rng, mut means) = ([0, 1, 2, 3].map(choice), &mut Rng::with_seed(1), [0.0; 4]);
        for _ in 0..ROUNDS {
            let (cell, options) = (choices[0].cell, thin_out(&choices, &choices[0], rng));
            let steps = vec![Step { played: cell, best: cell, value: Some(0.5), options }];
            let game = Record { opening: Game::new(Rule::Freestyle, Size::STANDARD), steps }.into_game(0.0);
            let target = Lesson::new(game, Teaching { lookahead: 0.0, softness: 1.0 }).target(0);
            assert!((target.value - 0.75).abs() < 0.002);
            for (point, weight) in target.moves {
                means[usize::from(point.x())] += chances[0] * weight / ROUNDS as f32;
            }
        }
        for (mean, chance) in means.into_iter().zip(chances) {
            assert!((mean / chance - 1.0).abs() < 0.1, "{means:?}");
        }
    }
}
