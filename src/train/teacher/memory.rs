//! The latest positions, from which the teacher's batches are drawn.

use std::collections::VecDeque;
use std::sync::Arc;

use fastrand::Rng;
use rayon::prelude::*;

use super::canvas::{Canvas, Facts};
use super::situation::Situation;
use crate::train::data::shard::TrainingGame;
use crate::train::data::{Lesson, Replayer, Teaching};

const TEACHING: Teaching = Teaching { lookahead: 0.7, softness: 1.0 };
/// Positions that one thread draws with one board.
const CHUNK: usize = 64;

pub struct Memory {
    canvas: Canvas,
    capacity: usize,
    /// Each is a lesson and a move number, the oldest first.
    positions: VecDeque<(Arc<Lesson>, usize)>,
}

impl Memory {
    pub fn new(canvas: Canvas, capacity: usize) -> Self {
        Self { canvas, capacity, positions: VecDeque::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.positions.is_empty()
    }

    /// Takes the positions that belong on its canvas, and that the teacher would be asked about.
    pub fn add(&mut self, games: Vec<TrainingGame>) {
        let mut replayer = Replayer::default();
        for game in games.into_iter().filter(|game| Canvas::of(game.size) == Some(self.canvas)) {
            let lesson = Arc::new(Lesson::new(game, TEACHING));
            let game = &lesson.game;
            for number in 0..game.moves.len() {
                let board = replayer.set_up(game.rule, game.size, game.stones_before(number));
                if matches!(Situation::of(board), Situation::Open) {
                    self.positions.push_back((Arc::clone(&lesson), number));
                }
            }
        }
        self.positions.drain(..self.positions.len().saturating_sub(self.capacity));
    }

    /// Fills a batch with random positions, each under a random symmetry. A target has each move's
    /// chance, all zero if the position is lost, and then the chance to win.
    pub fn draw_batch(&self, rng: &mut Rng, facts: &mut [Facts], targets: &mut [f32]) {
        let (canvas, mut picked) = (self.canvas, Vec::new());
        for _ in 0..facts.len() / canvas.area() {
            let (lesson, number) = &self.positions[rng.usize(..self.positions.len())];
            let symmetries: Vec<_> = lesson.game.size.symmetries().collect();
            picked.push((lesson, *number, rng.choice(symmetries).expect("there is the identity")));
        }
        // Games of one kind follow each other, to share a board.
        picked.sort_by_key(|(lesson, ..)| (lesson.game.rule.number(), lesson.game.size.area()));
        let rows = (picked, facts.par_chunks_mut(canvas.area()), targets.par_chunks_mut(canvas.row_length()));
        rows.into_par_iter().with_min_len(CHUNK).for_each_init(Replayer::default, |replayer, row| {
            let ((lesson, number, symmetry), facts, target_row) = row;
            let (game, target) = (&lesson.game, lesson.target(number));
            let stones = game.stones_before(number).map(|point| symmetry.apply(point));
            canvas.draw(replayer.set_up(game.rule, game.size, stones), facts);
            let total: f32 = target.moves.iter().map(|(_, weight)| weight).sum();
            target_row.fill(0.0);
            for (point, weight) in target.moves {
                target_row[canvas.index(symmetry.apply(point).into())] = weight / total;
            }
            target_row[canvas.area()] = target.value;
        });
    }
}
