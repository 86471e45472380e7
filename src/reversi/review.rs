//! Compares each move of a game with the best one.

use super::eval::Score;
use super::rules::{Game, Move};
use super::search::{Engine, Limits, ShouldStop};

/// Scores are for the side that moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveReview {
    /// The index into the game's moves, passes included.
    pub ply: usize,
    pub played: Move,
    pub score: Score,
    /// The move played, unless another is better.
    pub best: Move,
    pub best_score: Score,
    pub is_exact: bool,
}

/// Reports the moves from last to first, so that each search can use what later ones found.
/// `limits` apply to each position. All its moves are scored, so that they compare at one depth.
pub fn review(
    engine: &mut Engine,
    game: &Game,
    limits: Limits,
    should_stop: ShouldStop,
    mut report: impl FnMut(MoveReview),
) {
    let limits = Limits { lines: usize::MAX, ..limits };
    for (ply, &played) in game.moves().iter().enumerate().rev() {
        let analysis = engine.search(&game.positions()[ply], limits, should_stop, |_| {});
        if should_stop() {
            return;
        }
        let line = analysis.lines.iter().find(|line| line.moves[0] == played);
        let (score, best_score) = (line.expect("every legal move has a line").score, analysis.lines[0].score);
        let best = if score == best_score { played } else { analysis.best_move() };
        report(MoveReview { ply, played, score, best, best_score, is_exact: analysis.is_exact });
    }
}
