//! A player at one level, who can take any decision of a game.

use fastrand::Rng;

use super::fallback;
use super::levels::Level;
use super::opening::{self, Choice};
use crate::game::{Game, Point};
use crate::round::{Action, Course};
use crate::search::{Config, Handle, Limits, Request, Searcher};

const HASH_BYTES: usize = 32 << 20;
const SMALL_HASH_BYTES: usize = 1 << 20;

/// It carries nothing over from one decision to the next, and keeps within both the level's limits
/// and the ones that it is given.
pub struct Computer {
    level: Level,
    searcher: Searcher,
    rng: Rng,
}

impl Computer {
    pub fn new(level: Level, rng: Rng) -> Self {
        let hash_bytes = if level == Level::TOP { HASH_BYTES } else { SMALL_HASH_BYTES };
        Self { level, searcher: Searcher::new(Config { hash_bytes, ..Config::default() }), rng }
    }

    /// Answers the prompt. Stones or offers that belong together come together.
    ///
    /// # Panics
    /// If the game is over.
    pub fn act(&mut self, course: &Course, budget: Limits, handle: &Handle) -> Vec<Action> {
        let prompt = course.prompt().expect("the game goes on");
        if prompt.in_opening {
            return self.open(course, budget, handle).actions;
        }
        let request =
            Request { draw_at_stones: course.stone_limit(), ..request(course.game(), budget, handle) };
        let point = self.answer(&request);
        let must_pass = prompt.may_pass && course.position().foul(point).is_some();
        vec![if must_pass { Action::Pass } else { Action::Place { point } }]
    }

    /// Takes a decision of an opening.
    pub fn open(&mut self, course: &Course, budget: Limits, handle: &Handle) -> Choice {
        self.searcher.clear();
        opening::decide(&mut self.searcher, course, self.level, budget, handle, &mut self.rng)
    }

    /// A move in a game with no opening rule.
    pub fn choose(&mut self, game: &Game, budget: Limits, handle: &Handle) -> Point {
        self.answer(&request(game, budget, handle))
    }

    /// A move that is a foul or excluded only if nothing else is left.
    ///
    /// # Panics
    /// If the board is full.
    pub fn answer(&mut self, request: &Request) -> Point {
        self.searcher.clear();
        let choice = self.level.choose(&mut self.searcher, request, &mut self.rng);
        choice.or_else(|| fallback::plain_move(request.position, request.excluded)).expect("a point is empty")
    }
}

fn request<'a>(game: &'a Game, budget: Limits, handle: &Handle) -> Request<'a> {
    Request { recent: game.moves(), handle: handle.clone(), ..Request::new(game.position(), budget) }
}
