//! Turns games into positions to learn from.

use fastrand::Rng;

use super::factors::combo_row;
use super::grid::Grid;
use super::shard::{SearchedMove, TrainingGame};
use crate::board::{Board, Cell};
use crate::eval::Score;
use crate::eval::features::{Context, Nearness};
use crate::eval::network::inputs::{CellInputs, region};
use crate::game::Position;

#[derive(Clone, Copy)]
pub struct SampleCell {
    pub inputs: CellInputs,
    pub region: u8,
    /// Whether the policy chooses among this cell and others.
    pub is_option: bool,
    pub nearness: [u8; 2],
    /// The cell's index in its sample's [`Grid`].
    pub place: u16,
}

impl SampleCell {
    #[inline(always)]
    pub fn combo_rows(&self, context: Context) -> [usize; 2] {
        let [own, enemy] = self.inputs.codes.map(usize::from);
        [combo_row(context, 0, own), combo_row(context, 1, enemy)]
    }

    #[inline(always)]
    pub fn rows(&self, context: Context) -> [usize; 6] {
        let ([a, b, c, d], [own, enemy]) = (self.inputs.lines.map(usize::from), self.combo_rows(context));
        [a, b, c, d, own, enemy]
    }
}

/// A position as the side to move sees it.
pub struct Sample {
    pub context: Context,
    pub grid: Grid,
    pub cells: Vec<SampleCell>,
    /// The places of the mover's forcing cells, and of the enemy's.
    pub forcing: [Vec<u16>; 2],
    /// The expected result, from 0 to 1.
    pub value: f32,
    /// The score of this position's own search.
    pub searched_logit: f32,
    /// The best move's index in `cells`, unless there was no real choice.
    pub best: Option<usize>,
}

/// What each move's position was worth: its own score, blended with those of the moves after it
/// for as long as the game followed the search. `lookahead` is the weight of all later moves.
fn value_targets(game: &TrainingGame, lookahead: f32) -> Vec<f32> {
    let mut later: Option<f32> = None;
    let blend = |searched: &SearchedMove| {
        let own = searched.score.win_chance() as f32;
        let follows = searched.played == searched.best && !searched.score.is_decisive();
        let target = later.filter(|_| follows).map_or(own, |later| own + lookahead * (1.0 - later - own));
        *later.insert(target)
    };
    let mut targets: Vec<f32> = game.moves.iter().rev().map(blend).collect();
    targets.reverse();
    targets
}

/// The positions of a game that `is_wanted` picks by move number, less those that a search never evaluates.
pub fn samples_of(game: &TrainingGame, lookahead: f32, is_wanted: impl Fn(usize) -> bool) -> Vec<Sample> {
    let mut board = Board::new(&Position::empty(game.rule, game.size));
    game.opening.iter().for_each(|&point| board.play(point.into()));
    let mut samples = Vec::new();
    for (number, (searched, value)) in game.moves.iter().zip(value_targets(game, lookahead)).enumerate() {
        if is_wanted(number) && board.enemy_five().is_none() && board.quick_win().is_none() {
            samples.push(Sample::new(&board, value, searched.score, searched.best.into()));
        }
        board.play(searched.played.into());
    }
    samples
}

impl Sample {
    pub fn new(board: &Board, value: f32, score: Score, best: Cell) -> Self {
        let (size, side, nearness) = (board.size(), board.to_move(), Nearness::new(board));
        let options = board.forced_replies().unwrap_or_else(|| board.empty_cells());
        let (grid, mut cells) = (Grid::new(size), Vec::with_capacity(size.area()));
        size.points().for_each(|point| {
            let cell = Cell::from(point);
            cells.push(SampleCell {
                inputs: CellInputs::new(board, cell, side),
                region: region(size, point),
                is_option: options.contains(cell) && !board.is_foul(side, cell),
                nearness: nearness.of(cell).map(|index| index as u8),
                place: grid.place(point),
            });
        });
        let index = |cell: Cell| {
            usize::from(cell.point().y()) * usize::from(size.width()) + usize::from(cell.point().x())
        };
        let is_choice = options.len() > 1 && !score.is_loss();
        let best = Some(index(best)).filter(|&index| is_choice && cells[index].is_option);
        let searched_logit = score.value() as f32 / Score::PER_LOGIT;
        let forcing = [side, !side]
            .map(|side| board.forcing(side).iter().map(|cell| grid.place(cell.point())).collect());
        Self { context: Context::new(board.rule(), side), grid, cells, forcing, value, searched_logit, best }
    }
}

/// An epoch is this many passes over the games, each taking a different share of their positions,
/// so that a batch never holds many positions of one game.
pub const PASSES_PER_EPOCH: usize = 7;
/// Positions are shuffled within this many games.
const GAMES_PER_SHUFFLE: usize = 1024;

/// The positions of one pass, in an order that depends only on `seed` and `pass`.
pub fn shuffled_pass(
    games: &[TrainingGame],
    lookahead: f32,
    seed: u64,
    pass: usize,
) -> impl Iterator<Item = Sample> {
    let mut rng = Rng::with_seed(seed << 32 | pass as u64);
    let mut order: Vec<usize> = (0..games.len()).collect();
    rng.shuffle(&mut order);
    (0..order.len()).step_by(GAMES_PER_SHUFFLE).flat_map(move |start| {
        let of_game = |&index: &usize| {
            samples_of(&games[index], lookahead, |number| {
                (number + index + pass).is_multiple_of(PASSES_PER_EPOCH)
            })
        };
        let mut samples: Vec<Sample> =
            order[start..].iter().take(GAMES_PER_SHUFFLE).flat_map(of_game).collect();
        rng.shuffle(&mut samples);
        samples
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Rule, Size, parse_moves};

    #[test]
    fn later_scores_count_until_the_game_leaves_the_best_move() {
        let points = parse_moves("a1b1c1d1e1").unwrap();
        let searched = |played: usize, best: usize, score| SearchedMove {
            played: points[played],
            best: points[best],
            score,
            options: Vec::new(),
        };
        let moves = vec![
            searched(0, 4, Score::DRAW),
            searched(1, 1, Score::DRAW),
            searched(2, 2, Score::DRAW),
            searched(3, 3, Score::win_in(5)),
        ];
        let game = TrainingGame { rule: Rule::Freestyle, size: Size::STANDARD, opening: Vec::new(), moves };
        assert_eq!(value_targets(&game, 0.5), [0.5, 0.625, 0.25, 1.0]);
    }
}
