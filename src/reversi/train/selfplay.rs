//! The engine plays itself from random openings.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::shard::{Choice, Ply};
use crate::reversi::eval::{Evaluation, Score};
use crate::reversi::rules::{Board, Move, Position, Square};
use crate::reversi::search::{Config, Engine, Limits};

const OPENING_PLIES: RangeInclusive<usize> = 3..=14;
/// A search meets bad moves all the time, so the games must have some too.
const STRAY_CHANCE: f32 = 0.1;
/// A side further behind than this never strays, which keeps many games close.
const STRAY_FLOOR: Score = Score::from_discs(-2);
/// No search that matters evaluates a position with fewer.
const MIN_EMPTIES: u32 = 4;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub games: usize,
    pub depth: u32,
    pub solve_within: u32,
}

/// The same seed gives the same games.
pub fn play_games(evaluation: Evaluation, settings: Settings, seed: u64) -> Vec<Vec<Ply>> {
    // Shallow searches are fastest with a table that stays in the processor's cache.
    let hash_bytes = (4 << 10) << settings.depth.min(10);
    let mut engine = Engine::new(Config { hash_bytes, ..Config::new(evaluation) });
    let limits =
        Limits { depth: Some(settings.depth), solve_within: settings.solve_within, ..Limits::default() };
    let mut rng = Rng::with_seed(seed);
    let mut games: Vec<Playout> = (0..settings.games).map(|_| Playout::new(&mut rng)).collect();
    // The games advance in step, so that the tables of one phase stay in the cache too.
    for _ in MIN_EMPTIES..=Board::START.empty_count() {
        games.iter_mut().for_each(|game| game.advance(&mut engine, limits, &mut rng));
    }
    games.into_iter().map(|game| game.plies).collect()
}

struct Playout {
    position: Position,
    plies: Vec<Ply>,
    opening_plies: usize,
}

impl Playout {
    fn new(rng: &mut Rng) -> Self {
        Self { position: Position::START, plies: Vec::new(), opening_plies: rng.usize(OPENING_PLIES) }
    }

    /// Places one more disc, unless the game is over.
    fn advance(&mut self, engine: &mut Engine, limits: Limits, rng: &mut Rng) {
        let position = self.position.after(Move::Pass).unwrap_or(self.position);
        let Some(square) = rng.choice(position.legal_squares()) else { return };
        let ply = if self.plies.len() < self.opening_plies {
            Ply { square, choice: Choice::Opening, score: Score::default() }
        } else {
            searched_ply(engine, &position, limits, (rng.f32() < STRAY_CHANCE).then_some(square))
        };
        self.position = position.after(Move::Place(ply.square)).expect("the move is legal");
        self.plies.push(ply);
    }
}

fn searched_ply(engine: &mut Engine, position: &Position, limits: Limits, stray: Option<Square>) -> Ply {
    let analysis = engine.search(position, limits, &|| false, |_| {});
    let (Move::Place(best), Some(score)) = (analysis.best_move(), analysis.score()) else {
        unreachable!("the position has a move")
    };
    let square = stray.filter(|_| score >= STRAY_FLOOR).unwrap_or(best);
    let choice = match (analysis.is_exact, square == best) {
        (true, _) => Choice::Solved,
        (false, true) => Choice::Searched,
        (false, false) => Choice::Stray,
    };
    Ply { square, choice, score }
}
