//! One engine's time in one game.

use std::time::Duration;

use crate::arena::setup::Limits;

/// What `INFO time_left` says when there is no game clock.
const UNLIMITED_MS: u128 = i32::MAX as u128;

pub struct Clock<'a> {
    limits: &'a Limits,
    pub moves: u32,
    pub used: Duration,
    pub longest: Duration,
}

impl<'a> Clock<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        Self { limits, moves: 0, used: Duration::ZERO, longest: Duration::ZERO }
    }

    /// The game time with the increments earned so far.
    fn granted(&self) -> Option<Duration> {
        self.limits.game_time.map(|time| time.0 + self.limits.increment.0 * self.moves)
    }

    /// Never 0, which some engines read as no limit.
    pub fn milliseconds_left(&self) -> u128 {
        let left = self.granted().map(|granted| granted.saturating_sub(self.used).as_millis());
        left.map_or(UNLIMITED_MS, |left| left.clamp(1, UNLIMITED_MS))
    }

    /// How long the next move may take. The game clock's tolerance is given once, not per move.
    pub fn allowance(&self) -> Duration {
        let tolerance = self.limits.tolerance.0;
        let for_turn = self.limits.turn_time.map(|time| time.0 + tolerance);
        let for_game = self.granted().map(|granted| (granted + tolerance).saturating_sub(self.used));
        for_turn.into_iter().chain(for_game).min().expect("one of the two clocks always runs")
    }

    pub fn charge(&mut self, elapsed: Duration) {
        self.moves += 1;
        self.used += elapsed;
        self.longest = self.longest.max(elapsed);
    }
}
