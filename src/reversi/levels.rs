//! The computer's levels. All but the top one are bounded by what they see, not by time, so they
//! play alike on every machine.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::eval::Evaluation;
use super::rules::{Board, Move, Position};
use super::search::{Config, Engine, Limits, ShouldStop, forced_move};

const SMALL_HASH_BYTES: usize = 1 << 20;

struct Style {
    is_trained: bool,
    depth: u32,
    /// Each move's score is raised at random by up to this many discs.
    whim: f32,
}

const LIMITED_STYLES: [Style; 5] = [
    Style { is_trained: false, depth: 1, whim: 30.0 },
    Style { is_trained: false, depth: 2, whim: 10.0 },
    Style { is_trained: false, depth: 4, whim: 3.0 },
    Style { is_trained: true, depth: 3, whim: 2.0 },
    Style { is_trained: true, depth: 8, whim: 0.5 },
];

/// From 1, which a beginner can beat, to full strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "usize")]
pub struct Level(usize);

impl Level {
    pub const TOP: Self = Self(LIMITED_STYLES.len() + 1);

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

impl FromStr for Level {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse().unwrap_or(0usize).try_into()
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A player at one level, on one thread.
pub struct Computer {
    /// `None` at the top level.
    style: Option<&'static Style>,
    engine: Engine,
    rng: Rng,
}

impl Computer {
    pub fn new(level: Level, rng: Rng) -> Self {
        let style = LIMITED_STYLES.get(level.0 - 1);
        let config = style.map_or_else(Config::default, |style| {
            let evaluation = if style.is_trained { Evaluation::default() } else { Evaluation::Classic };
            Config { hash_bytes: SMALL_HASH_BYTES, ..Config::new(evaluation) }
        });
        Self { style, engine: Engine::new(config), rng }
    }

    /// A legal move, within both the level's limits and `time`. A pass if there is none.
    pub fn choose(&mut self, position: &Position, time: Duration, should_stop: ShouldStop) -> Move {
        if let Some(forced) = forced_move(position) {
            return forced;
        }
        if position.board() == Board::START {
            // The four first moves are the same but for symmetry.
            return self.rng.choice(position.legal_squares()).map_or(Move::Pass, Move::Place);
        }
        let Some(style) = self.style else {
            return self.engine.choose(
                position,
                Limits { time: Some(time), ..Limits::default() },
                should_stop,
            );
        };
        self.engine.clear();
        let limits = Limits { time: Some(time), lines: usize::MAX, ..Limits::to_depth(style.depth) };
        let analysis = self.engine.search(position, limits, should_stop, |_| {});
        let liked =
            analysis.lines.iter().map(|line| (line.score.discs() + style.whim * self.rng.f32(), line));
        liked.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(Move::Pass, |(_, line)| line.moves[0])
    }
}
