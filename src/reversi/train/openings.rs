//! Level openings, for matches.

use std::collections::HashSet;

use fastrand::Rng;

use crate::reversi::eval::Score;
use crate::reversi::rules::Game;
use crate::reversi::search::{Config, Engine, Limits};

const PLIES: usize = 8;
/// Depths, and how far from level the score may be there. The shallow search weeds out most.
const SIEVES: [(u32, Score); 2] = [(4, Score::from_discs(4)), (12, Score::from_discs(2))];

/// Random openings that differ by more than symmetry.
pub fn balanced_openings(seed: u64) -> impl Iterator<Item = Game> {
    let mut engine = Engine::new(Config::default());
    let (mut rng, mut seen) = (Rng::with_seed(seed), HashSet::new());
    std::iter::repeat_with(move || random_opening(&mut rng)).flatten().filter(move |game| {
        let is_level = |&(depth, tolerance): &(u32, Score)| {
            let score = engine.search(game.position(), Limits::to_depth(depth), &|| false, |_| {}).score();
            score.is_some_and(|score| (-tolerance..=tolerance).contains(&score))
        };
        seen.insert(game.position().board().canonical()) && SIEVES.iter().all(is_level)
    })
}

fn random_opening(rng: &mut Rng) -> Option<Game> {
    let mut game = Game::default();
    for _ in 0..PLIES {
        game.place(rng.choice(game.position().legal_squares())?).ok()?;
    }
    Some(game)
}
