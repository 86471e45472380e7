//! What a game teaches: a value and a policy for each of its positions.

use super::sample::{Sample, Target};
use super::shard::{SearchedMove, TrainingGame, WeighedMove};
use crate::board::{Board, Cell};
use crate::eval::Score;
use crate::game::{Point, Position, Rule, Size};

/// A move's weight grows with this power of its share of the nodes.
const EFFORT_POWER: f32 = 0.3;

/// How a search's results become targets.
#[derive(Clone, Copy, Debug)]
pub struct Teaching {
    /// From 0 to 1: how much the scores of later moves count in a position's value.
    pub lookahead: f32,
    /// From 0 to 1: how much the moves other than the best count in its policy.
    pub softness: f32,
}

pub struct Lesson {
    pub game: TrainingGame,
    /// By move.
    values: Vec<f32>,
    softness: f32,
}

impl Lesson {
    pub fn new(game: TrainingGame, teaching: Teaching) -> Self {
        Self { values: value_targets(&game, teaching.lookahead), game, softness: teaching.softness }
    }

    pub fn target(&self, number: usize) -> Target {
        let searched = &self.game.moves[number];
        Target {
            value: self.values[number],
            searched_logit: searched.score.value() as f32 / Score::PER_LOGIT,
            moves: policy_target(searched, self.softness),
        }
    }
}

/// What each move's position was worth: its own score, blended with those of the moves after it
/// for as long as the game followed the search.
fn value_targets(game: &TrainingGame, lookahead: f32) -> Vec<f32> {
    let mut targets = vec![0.0; game.moves.len()];
    for (number, searched) in game.moves.iter().enumerate().rev() {
        let own = searched.score.win_chance() as f32;
        let follows = searched.played == searched.best && !searched.score.is_decisive();
        targets[number] = match targets.get(number + 1) {
            Some(later) if follows => own + lookahead * (1.0 - later - own),
            _ => own,
        };
    }
    targets
}

/// The best move first. A lost position has no move worth learning.
fn policy_target(searched: &SearchedMove, softness: f32) -> Vec<(Point, f32)> {
    if searched.score.is_loss() {
        return Vec::new();
    }
    let weight = |option: &WeighedMove| {
        let shortfall = (i32::from(option.shortfall) * WeighedMove::SHORTFALL_STEP) as f32;
        f32::from(option.effort.max(1)).powf(EFFORT_POWER) * (-shortfall / WeighedMove::SHORTFALL_SCALE).exp()
    };
    let best_weight =
        searched.options.iter().find(|option| option.point == searched.best).map_or(1.0, weight);
    let mut moves = vec![(searched.best, best_weight)];
    for option in searched.options.iter().filter(|option| option.point != searched.best) {
        let weight = softness * weight(option);
        if weight > 0.0 {
            moves.push((option.point, weight));
        }
    }
    moves
}

/// Sets positions up. It keeps its board from one to the next, and the moves that they share.
#[derive(Default)]
pub struct Replayer(Option<Board>);

impl Replayer {
    /// The position before a lesson's move, unless it is one that a search never evaluates.
    pub fn sample(&mut self, lesson: &Lesson, number: usize) -> Option<Sample> {
        let board = self.set_up(lesson.game.rule, lesson.game.size, lesson.game.stones_before(number));
        let is_evaluated = board.enemy_five().is_none() && board.quick_win().is_none();
        is_evaluated.then(|| Sample::new(board, lesson.target(number)))
    }

    pub fn set_up(&mut self, rule: Rule, size: Size, stones: impl Iterator<Item = Point>) -> &mut Board {
        self.0.take_if(|board| (board.rule(), board.size()) != (rule, size));
        let board = self.0.get_or_insert_with(|| Board::new(&Position::empty(rule, size)));
        let mut line = stones.map(Cell::from).peekable();
        let mut shared = 0;
        while shared < board.ply() && line.next_if_eq(&board.move_at(shared + 1)).is_some() {
            shared += 1;
        }
        while board.ply() > shared {
            board.undo();
        }
        for cell in line {
            board.play(cell);
        }
        board
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::parse_moves;

    fn searched(played: usize, best: usize, score: Score) -> SearchedMove {
        let points = parse_moves("a1b1c1d1e1").unwrap();
        SearchedMove { played: points[played], best: points[best], score, options: Vec::new() }
    }

    #[test]
    fn later_scores_count_until_the_game_leaves_the_best_move() {
        let moves = vec![
            searched(0, 4, Score::DRAW),
            searched(1, 1, Score::DRAW),
            searched(2, 2, Score::DRAW),
            searched(3, 3, Score::win_in(5)),
        ];
        let game = TrainingGame { rule: Rule::Freestyle, size: Size::STANDARD, opening: Vec::new(), moves };
        assert_eq!(value_targets(&game, 0.5), [0.5, 0.625, 0.25, 1.0]);
    }

    #[test]
    fn a_move_weighs_less_the_further_it_fell_short_and_the_less_work_it_took() {
        let points = parse_moves("a1b1c1d1").unwrap();
        let mut searched = searched(0, 0, Score::DRAW);
        assert_eq!(policy_target(&searched, 1.0), [(points[0], 1.0)]);
        for (&point, (shortfall, effort)) in points.iter().zip([(0, 100), (5, 100), (30, 100), (30, 10)]) {
            searched.options.push(WeighedMove { point, shortfall, effort });
        }
        let soft = policy_target(&searched, 1.0);
        assert!(soft.len() == 4 && soft.is_sorted_by(|earlier, later| earlier.1 > later.1), "{soft:?}");
        assert_eq!(policy_target(&searched, 0.0), soft[..1]);
    }
}
