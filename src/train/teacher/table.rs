//! One game after another, each of which stops whenever it needs the teacher's opinion.

use fastrand::Rng;

use super::canvas::Canvas;
use super::record::{Record, Step, thin_out};
use super::situation::Situation;
use super::tree::{Choice, Opinion, Tree};
use crate::board::{Board, Cell};
use crate::game::Position;
use crate::train::data::shard::TrainingGame;
use crate::train::openings::{draw_from_mix, random_opening};

/// A game is cut off at this many stones, unless its value is nearly sure.
const MAX_STONES: usize = 100;
const NEARLY_SURE: f32 = 0.9;
/// Such a game is likelier to be drawn than its value says.
const CUT_OFF_SHARE: f32 = 0.7;
/// Openings with a value further from even than this are rarely kept.
const BALANCE: f32 = 0.4;
const LOPSIDED_CHANCE: f32 = 0.02;
/// How often a side that stands even plays another move than the best: with a search, and without.
const SEARCHED_EXPLORING: f32 = 0.06;
const UNSEARCHED_EXPLORING: f32 = 0.17;
/// That move is drawn by this power of its chance.
const EXPLORING_POWER: f32 = 0.4;
/// A move that was tried goes before all that were not, if it is at least this likely.
const TRUSTED_CHANCE: f32 = 0.05;

pub struct Table {
    canvas: Canvas,
    /// For each move. With 1, the teacher's first thought is played.
    opinions: u32,
    /// Shows the position that waits for an opinion.
    pub board: Board,
    tree: Tree,
    record: Record,
    rng: Rng,
    /// The opening has yet to be found even.
    is_screening: bool,
    /// Opinions for this move so far.
    heard: u32,
}

impl Table {
    pub fn new(canvas: Canvas, opinions: u32, mut rng: Rng) -> Self {
        let (record, board) = deal(canvas, &mut rng);
        Self { canvas, opinions, board, tree: Tree::default(), record, rng, is_screening: true, heard: 0 }
    }

    /// Takes the opinion about the board, and plays on until it needs another. Returns a game that ended.
    pub fn play_on(&mut self, opinion: Opinion) -> Option<TrainingGame> {
        if self.is_screening {
            if opinion.value().abs() > BALANCE && self.rng.f32() > LOPSIDED_CHANCE {
                self.start_afresh();
                return None;
            }
            self.is_screening = false;
            self.tree.descend(&mut self.board);
        }
        self.tree.hear(&mut self.board, opinion);
        self.heard += 1;
        let ending = self.play_until_in_doubt()?;
        Some(self.start_afresh().into_game(ending))
    }

    /// Returns the game before.
    fn start_afresh(&mut self) -> Record {
        let fresh = Self::new(self.canvas, self.opinions, self.rng.fork());
        std::mem::replace(self, fresh).record
    }

    /// Returns the value after the last move if the game ends before an opinion is needed.
    fn play_until_in_doubt(&mut self) -> Option<f32> {
        loop {
            if self.heard == 0
                && let Some(ending) = self.play_settled_moves()
            {
                return Some(ending);
            } else if self.heard < self.opinions && self.tree.descend(&mut self.board) {
                return None;
            }
            let (value, choices) = self.tree.conclude();
            if self.board.ply() >= MAX_STONES && value.abs() < NEARLY_SURE {
                self.choose(CUT_OFF_SHARE * value, &choices);
                return Some(-CUT_OFF_SHARE * value);
            }
            self.choose(value, &choices);
        }
    }

    /// Returns the value after the last move if they end the game.
    fn play_settled_moves(&mut self) -> Option<f32> {
        loop {
            let is_won_at_sight = self.board.quick_win().is_some();
            let (cell, value) = match Situation::of(&mut self.board) {
                Situation::Open => return None,
                Situation::Lost => return Some(-1.0),
                Situation::Drawn => return Some(0.0),
                Situation::Won(cell) => (cell, Some(1.0)),
                Situation::Forced(cell) => (cell, None),
            };
            self.play(Step { played: cell, best: cell, value, options: Vec::new() });
            if is_won_at_sight {
                return Some(-1.0);
            }
        }
    }

    fn choose(&mut self, value: f32, choices: &[Choice]) {
        let rank =
            |choice: &&Choice| (choice.is_tried && choice.chance > TRUSTED_CHANCE, choice.chance.to_bits());
        let best = choices.iter().max_by_key(rank).expect("an open position has moves");
        let exploring = if self.opinions > 1 { SEARCHED_EXPLORING } else { UNSEARCHED_EXPLORING };
        // The side that is ahead strays more, which keeps the game in doubt.
        let explores = value.abs() < 1.0 && self.rng.f32() < exploring * (1.0 + 2.0 * value).max(0.2);
        let played = if explores { self.draw_other(choices, best.cell) } else { best.cell };
        let options = thin_out(choices, best, &mut self.rng);
        self.play(Step { played, best: best.cell, value: Some(value), options });
    }

    fn draw_other(&mut self, choices: &[Choice], best: Cell) -> Cell {
        let (mut drawn, mut total) = (best, 0.0);
        for choice in choices.iter().filter(|choice| choice.cell != best) {
            let weight = choice.chance.powf(EXPLORING_POWER);
            total += weight;
            if self.rng.f32() * total < weight {
                drawn = choice.cell;
            }
        }
        drawn
    }

    fn play(&mut self, step: Step) {
        self.board.play(step.played);
        self.tree.advance(step.played, &mut self.rng);
        self.record.steps.push(step);
        self.heard = 0;
    }
}

/// An opening that the rules do not settle, from the part of the mix that belongs on this canvas.
fn deal(canvas: Canvas, rng: &mut Rng) -> (Record, Board) {
    loop {
        let (rule, size) = draw_from_mix(rng);
        if Canvas::of(size) != Some(canvas) {
            continue;
        }
        let opening = random_opening(rule, size, rng);
        let mut board = Board::new(&Position::empty(rule, size));
        for &point in opening.moves() {
            board.play(point.into());
        }
        if opening.outcome().is_none() && matches!(Situation::of(&mut board), Situation::Open) {
            return (Record { opening, steps: Vec::new() }, board);
        }
    }
}
