//! When a game of a match is as good as over. Stopping there saves a third of a match's time.

use super::data::shard::{SearchedMove, TrainingGame};
use crate::round::{Streak, agreed_result};

/// 600 points are a chance of 95%.
const WIN: Streak = Streak { score: 600, moves: 1 };
const DRAW: Streak = Streak { score: 100, moves: 2 };
/// No game with fewer stones is called a draw.
const DRAWING_STONES: usize = 50;

/// 1 if black won, -1 if white did, and 0 for a draw.
pub fn black_result(game: &TrainingGame) -> i32 {
    let stones = game.opening.len() + game.moves.len();
    let for_last_mover = verdict(&game.moves, stones).unwrap_or(0);
    if stones.is_multiple_of(2) { -for_last_mover } else { for_last_mover }
}

/// The result for the side that made the last of `moves`, which left `stones` on the board.
pub(super) fn verdict(moves: &[SearchedMove], stones: usize) -> Option<i32> {
    let last = moves.last()?.score;
    if last.is_decisive() {
        return Some(last.value().signum());
    }
    let lead = |searched: &SearchedMove| Some(searched.score.value().into());
    let draw = (stones >= DRAWING_STONES).then_some(DRAW);
    agreed_result(moves, lead, Some(WIN), draw).map(|result| result as i32)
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
