//! The computer's levels. All but the top one are bounded by what they see, not by time, so they
//! play alike on every machine.

mod instinct;
mod reading;

use std::fmt;

use fastrand::Rng;
use instinct::Instinct;
use reading::Reading;
use serde::{Deserialize, Serialize};

use crate::game::{Game, Point, Position, Rule, Side};
use crate::search::{Config, Handle, Limits, Searcher};

const HASH_BYTES: usize = 32 << 20;
const SMALL_HASH_BYTES: usize = 1 << 20;

enum Style {
    Instinct(Instinct),
    Reading(Reading),
}

const STYLES: [Style; 6] = [
    Style::Instinct(Instinct { caution: 0.5, misses_threes: 0.4, misses_fours: 0.1, whim: 0.6 }),
    Style::Instinct(Instinct { caution: 0.8, misses_threes: 0.12, misses_fours: 0.02, whim: 0.3 }),
    Style::Reading(Reading { depth: Some(2), nodes: Some(400), oversight: 0.035 }),
    Style::Reading(Reading { depth: Some(4), nodes: Some(1500), oversight: 0.008 }),
    Style::Reading(Reading { depth: None, nodes: Some(8000), oversight: 0.0 }),
    Style::Reading(Reading { depth: None, nodes: None, oversight: 0.0 }),
];

/// From 1, which a beginner can beat, to full strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "usize")]
pub struct Level(usize);

impl Level {
    pub const TOP: Self = Self(STYLES.len());

    /// Weakest first.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=Self::TOP.0).map(Self)
    }
}

impl TryFrom<usize> for Level {
    type Error = String;

    fn try_from(number: usize) -> Result<Self, String> {
        Self::all()
            .find(|level| level.0 == number)
            .ok_or_else(|| format!("levels go from 1 to {}", Self::TOP))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A player at one level. It carries nothing over from one move to the next.
pub struct Computer {
    style: &'static Style,
    searcher: Searcher,
    rng: Rng,
}

impl Computer {
    pub fn new(level: Level, rng: Rng) -> Self {
        let hash_bytes = if level == Level::TOP { HASH_BYTES } else { SMALL_HASH_BYTES };
        Self {
            style: &STYLES[level.0 - 1],
            searcher: Searcher::new(Config { hash_bytes, ..Config::default() }),
            rng,
        }
    }

    /// Chooses within both the level's limits and `budget`. It fouls only if nothing else is left.
    ///
    /// # Panics
    /// If the board is full.
    pub fn choose(&mut self, game: &Game, budget: Limits, handle: &Handle) -> Point {
        let position = game.position();
        self.searcher.clear();
        let choice = required_move(position).or_else(|| match self.style {
            Style::Instinct(instinct) => instinct.choose(position, &mut self.rng),
            Style::Reading(reading) => {
                reading.choose(game, &mut self.searcher, budget, handle, &mut self.rng)
            }
        });
        let fallback = || position.legal_moves().chain(position.grid.empty_points()).next();
        choice.or_else(fallback).expect("the board is not full")
    }
}

/// Renju opens in the centre.
pub fn required_move(position: &Position) -> Option<Point> {
    let opens_renju =
        position.rule == Rule::Renju && position.to_move == Side::Black && position.grid.stone_count() == 0;
    opens_renju.then(|| position.size().centre())
}
