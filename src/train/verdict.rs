//! When a game of a match is as good as over. Stopping there saves a third of a match's time.

use super::data::shard::{SearchedMove, TrainingGame};

/// A game is won once both sides give the same one this many points, a chance of 95%.
const WINNING_LEAD: i32 = 600;
/// From this many stones on, a game is drawn once its last few scores are all near level.
const DRAWING_STONES: usize = 50;
const LEVEL_MOVES: usize = 4;
const LEVEL_POINTS: i32 = 100;

/// 1 if black won, -1 if white did, and 0 for a draw.
pub fn black_result(game: &TrainingGame) -> i32 {
    let stones = game.opening.len() + game.moves.len();
    let for_last_mover = verdict(&game.moves, stones).unwrap_or(0);
    if stones.is_multiple_of(2) { -for_last_mover } else { for_last_mover }
}

/// The result for the side that made the last of `moves`, which left `stones` on the board.
pub(super) fn verdict(moves: &[SearchedMove], stones: usize) -> Option<i32> {
    let (last, earlier) = moves.split_last()?;
    let own_view = last.score.value();
    let other_view = earlier.last().map_or(0, |searched| -searched.score.value());
    let is_level = |searched: &SearchedMove| searched.score.value().abs() <= LEVEL_POINTS;
    if last.score.is_win() || own_view.min(other_view) >= WINNING_LEAD {
        Some(1)
    } else if last.score.is_loss() || own_view.max(other_view) <= -WINNING_LEAD {
        Some(-1)
    } else if stones >= DRAWING_STONES && moves.iter().rev().take(LEVEL_MOVES).all(is_level) {
        Some(0)
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::Score;
    use crate::game::Size;

    fn after(scores: &[Score], stones: usize) -> Option<i32> {
        let point = Size::STANDARD.centre();
        let searched = |&score| SearchedMove { played: point, best: point, score, options: Vec::new() };
        verdict(&scores.iter().map(searched).collect::<Vec<_>>(), stones)
    }

    #[test]
    fn a_win_needs_a_proof_or_both_sides_word() {
        assert_eq!(after(&[Score::DRAW, Score::win_in(9)], 20), Some(1));
        assert_eq!(after(&[Score::DRAW, Score::loss_in(8)], 20), Some(-1));
        assert_eq!(after(&[-700, 700].map(Score::estimate), 20), Some(1));
        assert_eq!(after(&[700, -700].map(Score::estimate), 20), Some(-1));
        assert_eq!(after(&[-300, 1500].map(Score::estimate), 20), None);
        assert_eq!(after(&[700, 700].map(Score::estimate), 20), None);
    }

    #[test]
    fn a_draw_needs_a_long_game_that_has_stayed_level() {
        assert_eq!(after(&[400, 20, -30, 40, 0].map(Score::estimate), 60), Some(0));
        assert_eq!(after(&[400, 20, -30, 40, 0].map(Score::estimate), 30), None);
        assert_eq!(after(&[20, 400, -30, 40, 0].map(Score::estimate), 60), None);
    }
}
