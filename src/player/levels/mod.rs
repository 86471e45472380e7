//! The computer's levels. All but the top one are bounded by what they see, not by time, so they
//! play alike on every machine.

mod instinct;
mod reading;

use std::fmt;
use std::str::FromStr;

use fastrand::Rng;
use instinct::Instinct;
use reading::Reading;
use serde::{Deserialize, Serialize};

use crate::game::{Point, Rule};
use crate::search::{Request, Searcher};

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

/// For each level, the most nodes for a decision of an opening, and how far it misjudges a win chance.
const OPENING_SKILLS: [(Option<u64>, f64); 6] = [
    (Some(100), 0.5),
    (Some(200), 0.3),
    (Some(400), 0.15),
    (Some(1500), 0.06),
    (Some(8000), 0.0),
    (None, 0.0),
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

    /// `None` if the level sees no move that is legal and not excluded.
    pub(super) fn choose(self, searcher: &mut Searcher, request: &Request, rng: &mut Rng) -> Option<Point> {
        let position = request.position;
        let centre = position.size().centre();
        let may_open_there = position.grid.stone_count() == 0 && !request.excluded.contains(&centre);
        match &STYLES[self.0 - 1] {
            Style::Instinct(_) if may_open_there => Some(centre),
            Style::Instinct(instinct) => instinct.choose(position, request.excluded, rng),
            // Renju opens there. Otherwise a search rates many points alike, and people expect this one.
            Style::Reading(_) if may_open_there && (position.rule == Rule::Renju || rng.bool()) => {
                Some(centre)
            }
            Style::Reading(reading) => reading.choose(searcher, request, rng),
        }
    }

    pub(super) fn opening_skill(self) -> (Option<u64>, f64) {
        OPENING_SKILLS[self.0 - 1]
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

impl FromStr for Level {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::try_from(text.trim().parse().unwrap_or(0))
    }
}
