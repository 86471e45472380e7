//! Measures how far a shallow search's score lies from a deep one's, which Multi-ProbCut must know.

use super::selfplay::{Settings, play_games};
use super::shard::Ply;
use crate::reversi::eval::{Evaluation, Score};
use crate::reversi::kernels::Scalar;
use crate::reversi::rules::{Game, Position};
use crate::reversi::search::{Engine, Limits};

/// Games like those of training, from a seed that training does not use.
pub fn games(evaluation: Evaluation, count: usize) -> Vec<Game> {
    let replay = |plies: &Vec<Ply>| {
        let mut game = Game::default();
        plies.iter().try_for_each(|ply| game.place(ply.square)).expect("self-play is legal");
        game
    };
    play_games(evaluation, Settings { games: count, depth: 4, solve_within: 8 }, u64::MAX)
        .iter()
        .map(replay)
        .collect()
}

/// The scores of some positions at each depth from 0, and after those their exact scores if solved.
pub struct Scores(Vec<Vec<Score>>);

impl Scores {
    /// Takes from each game the position with `empties` empty squares, which must exceed `depth`.
    pub fn measure(engine: &mut Engine, games: &[Game], empties: u32, depth: u32, solves: bool) -> Self {
        let is_wanted = |position: &&Position| {
            position.board().empty_count() == empties && position.legal_squares().len() > 0
        };
        let scores_of = |position: &Position| {
            engine.clear();
            let mut scores = vec![engine.config().evaluation.evaluate(Scalar, position.board())];
            let limits = Limits { depth: Some(depth), ..Limits::default() };
            engine.search(position, limits, &|| false, |analysis| scores.extend(analysis.score()));
            if solves {
                scores.extend(engine.search(position, Limits::default(), &|| false, |_| {}).score());
            }
            scores
        };
        Self(games.iter().flat_map(Game::positions).filter(is_wanted).map(scores_of).collect())
    }

    /// The root of the mean squared difference, in discs. The exact score is one past the last depth.
    pub fn deviation(&self, shallow: u32, deep: u32) -> f32 {
        let square = |scores: &Vec<Score>| (scores[deep as usize] - scores[shallow as usize]).discs().powi(2);
        (self.0.iter().map(square).sum::<f32>() / self.0.len() as f32).sqrt()
    }
}
