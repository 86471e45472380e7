//! One seat's time.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_with::{DurationMilliSeconds, serde_as};

/// The default sets no limit.
#[serde_as]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(ts_rs::TS))]
pub struct TimeControl {
    /// For each decision.
    #[serde_as(as = "Option<DurationMilliSeconds<u64>>")]
    #[serde(rename = "perMoveMs")]
    #[cfg_attr(feature = "web", ts(type = "number | null"))]
    pub per_move: Option<Duration>,
    #[serde_as(as = "Option<DurationMilliSeconds<u64>>")]
    #[serde(rename = "perGameMs")]
    #[cfg_attr(feature = "web", ts(type = "number | null"))]
    pub per_game: Option<Duration>,
    /// Added to the game's time after each turn. A turn that is taken back and played again earns it once.
    #[serde_as(as = "DurationMilliSeconds<u64>")]
    #[serde(rename = "incrementMs")]
    #[cfg_attr(feature = "web", ts(type = "number"))]
    pub increment: Duration,
    /// How far either limit may be overstepped. The game's time has it once, not for each move.
    #[serde_as(as = "DurationMilliSeconds<u64>")]
    #[serde(rename = "toleranceMs")]
    #[cfg_attr(feature = "web", ts(type = "number"))]
    pub tolerance: Duration,
}

/// What a seat's clock shows at one moment. The tolerance is left out.
#[serde_as]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "web", derive(ts_rs::TS))]
pub struct ClockReading {
    #[serde_as(as = "DurationMilliSeconds<u64>")]
    #[serde(rename = "usedMs")]
    #[cfg_attr(feature = "web", ts(type = "number"))]
    pub used: Duration,
    /// Of the game's time.
    #[serde_as(as = "Option<DurationMilliSeconds<u64>>")]
    #[serde(rename = "leftMs")]
    #[cfg_attr(feature = "web", ts(type = "number | null"))]
    pub left: Option<Duration>,
    /// Of the time for this decision.
    #[serde_as(as = "Option<DurationMilliSeconds<u64>>")]
    #[serde(rename = "moveLeftMs")]
    #[cfg_attr(feature = "web", ts(type = "number | null"))]
    pub move_left: Option<Duration>,
    pub running: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Clock {
    used: Duration,
    used_on_move: Duration,
    increments: u32,
}

impl Clock {
    pub fn charge(&mut self, time: Duration) {
        self.used += time;
        self.used_on_move += time;
    }

    /// Starts the time for a move afresh, and gives what the last one took.
    pub fn end_move(&mut self) -> Duration {
        std::mem::take(&mut self.used_on_move)
    }

    /// Pays for the seat's timed turns so far. It never pays twice, and never takes back.
    pub fn earn_increments(&mut self, turns: u32) {
        self.increments = self.increments.max(turns);
    }

    fn granted(&self, control: &TimeControl) -> Option<Duration> {
        control.per_game.map(|time| time.saturating_add(control.increment.saturating_mul(self.increments)))
    }

    /// How much longer it may run, tolerance included.
    pub fn allowance(&self, control: &TimeControl) -> Option<Duration> {
        let rest = |limit: Duration, used| limit.saturating_add(control.tolerance).saturating_sub(used);
        let for_move = control.per_move.map(|limit| rest(limit, self.used_on_move));
        let for_game = self.granted(control).map(|limit| rest(limit, self.used));
        for_move.into_iter().chain(for_game).min()
    }

    pub fn read(&self, control: &TimeControl, running: bool) -> ClockReading {
        ClockReading {
            used: self.used,
            left: self.granted(control).map(|granted| granted.saturating_sub(self.used)),
            move_left: control.per_move.map(|limit| limit.saturating_sub(self.used_on_move)),
            running,
        }
    }
}
