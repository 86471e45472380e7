//! Scatters a few stones, and keeps the positions that a search finds even.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::Mutex;

use fastrand::Rng;
use rayon::prelude::*;

use crate::game::{CanonicalKey, Game, Point, Position, Rule, Size};

/// Candidates are judged in parallel, this many at a time.
const BATCH: u64 = 64;
/// Small boards hold only so many openings, so give up after this many failures in a row.
const PATIENCE: u64 = 100 * BATCH;
/// Most candidates are lopsided, and a short search shows it. Each stage divides the nodes and
/// widens the margin by these factors.
const STAGES: [(u64, f64); 3] = [(25, 2.5), (5, 1.5), (1, 1.0)];

pub trait Judge: Send {
    /// The mover's chance of winning after a search of so many nodes. It must not depend on what
    /// was judged before.
    fn win_chance(&mut self, position: &Position, nodes: u64) -> f64;
}

pub struct Recipe {
    pub rule: Rule,
    pub size: Size,
    pub stones: RangeInclusive<usize>,
    pub nodes: u64,
    /// How far from a half the win chance may be.
    pub margin: f64,
    pub seed: u64,
}

/// Balanced openings, no two alike under symmetry. They depend on the recipe and the judge alone,
/// not on the number of threads.
pub fn generate<J: Judge>(recipe: &Recipe, new_judge: impl Fn() -> J) -> impl Iterator<Item = Vec<Point>> {
    let mut seeds = Rng::with_seed(recipe.seed);
    let mut seen = HashSet::new();
    let mut failures = 0;
    let judges: Vec<_> = (0..rayon::current_num_threads()).map(|_| Mutex::new(new_judge())).collect();
    let next_batch = move || {
        let scattered = (0..BATCH).filter_map(|_| recipe.scatter(&mut seeds));
        let fresh: Vec<Game> =
            scattered.filter(|game| seen.insert(CanonicalKey::of_moves(game.moves(), recipe.size))).collect();
        let is_balanced = |game: &&Game| {
            let judge = &judges[rayon::current_thread_index().unwrap_or(0)];
            judge.lock().is_ok_and(|mut judge| recipe.is_balanced(&mut *judge, game))
        };
        let found: Vec<_> = fresh.par_iter().filter(is_balanced).map(|game| game.moves().to_vec()).collect();
        failures = if found.is_empty() { failures + BATCH } else { 0 };
        (failures < PATIENCE).then_some(found)
    };
    std::iter::from_fn(next_batch).flatten()
}

impl Recipe {
    /// Stones in a square of 5, 7 or 9 points a side, somewhere near the centre.
    fn scatter(&self, rng: &mut Rng) -> Option<Game> {
        let mut near = |point: Point, reach: i64| {
            let mut tries = (0..100).map(|_| (rng.i64(-reach..=reach), rng.i64(-reach..=reach)));
            tries.find_map(|(dx, dy)| point.offset(dx, dy, self.size))
        };
        let middle = near(self.size.centre(), i64::from(self.size.width().min(self.size.height())) / 6)?;
        let (count, reach) = (rng.usize(self.stones.clone()), rng.i64(2..=4));
        let offsets = (-reach..=reach).flat_map(|dx| (-reach..=reach).map(move |dy| (dx, dy)));
        let mut points: Vec<Point> =
            offsets.filter_map(|(dx, dy)| middle.offset(dx, dy, self.size)).collect();
        rng.shuffle(&mut points);
        Game::from_moves(self.rule, self.size, points.get(..count)?)
            .ok()
            .filter(|game| game.outcome().is_none())
    }

    fn is_balanced(&self, judge: &mut impl Judge, game: &Game) -> bool {
        STAGES.iter().all(|&(divisor, widening)| {
            let chance = judge.win_chance(game.position(), self.nodes.div_ceil(divisor));
            (chance - 0.5).abs() <= self.margin * widening
        })
    }
}
