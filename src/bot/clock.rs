//! Turns the move limit and the match clock into time for one move. It is told the time, and reads no clock.

use std::time::{Duration, Instant};

/// For a move with no limit of any kind.
pub const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(5);
/// The match clock is shared out as if this many moves always remained.
const MOVES_TO_GO: u32 = 18;
/// No move takes more than this part of the match clock.
const LARGEST_SHARE: u32 = 5;
/// Managers charge for their own polling and switching; the judge about this much a move.
const MANAGER_COST: Duration = Duration::from_millis(15);
/// A short match clock cannot afford that, and keeps this part of itself for each move instead.
const AFFORDABLE_PART: u32 = 500;
/// About what an instant reply takes through a pipe.
const LEAST_COST: Duration = Duration::from_micros(1500);
/// The judge charges a process's launch to its first move, which holds back this much, or half its limit.
const LAUNCH_TIME: Duration = Duration::from_secs(3);

#[derive(Clone, Debug, Default)]
pub struct Clock {
    pub turn_time: Option<Duration>,
    pub increment: Duration,
    match_time: Option<Duration>,
    /// The manager said that there is no match clock.
    is_untimed: bool,
    left: Option<Duration>,
    /// `left` came from the manager and no move has used it yet.
    is_left_fresh: bool,
    /// The most time left that this game has seen, which stands in for a match time never sent.
    fullest: Duration,
    /// `None` until this process has made a move.
    last_answer: Option<Instant>,
}

/// The time for one move, from its request to its reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    pub most: Duration,
    /// `None` when time saved now is of no use later.
    pub pace: Option<Duration>,
}

impl Clock {
    pub fn set_match_time(&mut self, time: Option<Duration>) {
        if time != self.match_time && !self.is_left_fresh {
            self.left = time;
        }
        (self.match_time, self.is_untimed) = (time, time.is_none());
    }

    pub fn set_left(&mut self, left: Option<Duration>) {
        (self.left, self.is_left_fresh) = (left, true);
        self.fullest = self.fullest.max(left.unwrap_or_default());
    }

    /// Yixin-Board sends `time_left` before START, so a value not yet used is kept.
    pub fn start_game(&mut self) {
        if !self.is_left_fresh {
            self.left = self.match_time;
        }
        self.fullest = self.left.unwrap_or_default();
    }

    /// A request that queued behind another is timed from that one's answer.
    pub fn time_on_move(&self, arrived: Instant, now: Instant) -> Duration {
        now.saturating_duration_since(self.last_answer.map_or(arrived, |answer| answer.max(arrived)))
    }

    pub fn end_move(&mut self, arrived: Instant, now: Instant) {
        self.spend(self.time_on_move(arrived, now));
        self.last_answer = Some(now);
    }

    /// Keeps the match clock running for managers that never send `time_left`.
    fn spend(&mut self, time: Duration) {
        self.left = self.left.map(|left| left.saturating_sub(time).saturating_add(self.increment));
        self.is_left_fresh = false;
    }

    /// `None` if no time limit is set.
    pub fn allowance(&self, empty_points: usize, may_charge_launch: bool) -> Option<Allowance> {
        let launch =
            if may_charge_launch && self.last_answer.is_none() { LAUNCH_TIME } else { Duration::ZERO };
        let turn = self.turn_time.map(|limit| with_safety_margin(limit - launch.min(limit / 2)));
        let Some(left) = self.left.filter(|left| !(self.is_untimed && left.is_zero())) else {
            return turn.map(|most| Allowance { most, pace: None });
        };
        // The reserve must not shrink with the time left, or a long game would spend it too.
        let move_cost =
            (self.match_time.unwrap_or(self.fullest) / AFFORDABLE_PART).clamp(LEAST_COST, MANAGER_COST);
        let moves_with_a_spare = (empty_points as u32).div_ceil(2) + 1;
        let reserve = move_cost.saturating_sub(self.increment) * moves_with_a_spare;
        let usable = with_safety_margin(left.saturating_sub(reserve));
        let share = |parts: u32| (usable / parts).saturating_add(self.increment).min(usable);
        let most = share(LARGEST_SHARE).min(turn.unwrap_or(Duration::MAX));
        Some(Allowance { most, pace: Some(share(MOVES_TO_GO)).filter(|&pace| pace < most) })
    }

    /// Roughly the longest that a move of this game will take.
    pub fn longest_move(&self) -> Option<Duration> {
        let from_match = self.match_time.map(|time| time / MOVES_TO_GO);
        self.turn_time.into_iter().chain(from_match).min()
    }
}

/// Leaves time for the pipe and for a late wake-up.
fn with_safety_margin(limit: Duration) -> Duration {
    limit.saturating_sub((Duration::from_millis(9) + limit / 20).min(Duration::from_millis(300)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    #[test]
    fn a_lone_move_limit_is_mostly_used_and_never_reached() {
        for limit in [50, 200, 5000, 300_000].map(ms) {
            let allowance =
                Clock { turn_time: Some(limit), ..Clock::default() }.allowance(200, false).unwrap();
            assert!(
                allowance.most > limit.mul_f64(0.75)
                    && allowance.most + ms(10) < limit
                    && allowance.pace.is_none()
            );
        }
    }

    #[test]
    fn the_match_clock_lasts_a_full_board_even_if_every_move_takes_its_most() {
        let games = [(300, 1, 225), (2000, 3, 400), (120_000, 15, 225), (120_000, 15, 484)];
        for (game, move_cost, area) in games {
            for announce in [Clock::set_match_time, Clock::set_left] {
                let mut clock = Clock { turn_time: Some(ms(5000)), ..Clock::default() };
                announce(&mut clock, Some(ms(game)));
                assert!(clock.allowance(area, false).unwrap().most >= ms(game / 30));
                for empty_points in (1..=area).rev().step_by(2) {
                    let taken = clock.allowance(empty_points, false).unwrap().most + ms(move_cost);
                    assert!(taken < clock.left.unwrap(), "{game} ms run out, {empty_points} points empty");
                    clock.spend(taken);
                }
            }
        }
    }

    #[test]
    fn a_new_game_resets_the_clock_unless_time_left_just_came() {
        let mut clock = Clock::default();
        clock.set_match_time(Some(ms(1000)));
        clock.set_left(Some(ms(300)));
        clock.start_game();
        assert_eq!(clock.left, Some(ms(300)));
        clock.spend(ms(100));
        clock.start_game();
        assert_eq!(clock.left, Some(ms(1000)));
    }
}
