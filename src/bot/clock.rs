//! Turns the move limit and the match clock into time for one move.

use std::time::Duration;

/// For a move with no limit of any kind.
pub const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(5);
/// The match clock is shared out as if this many moves always remained.
const MOVES_TO_GO: u32 = 18;
/// No move takes more than this part of the match clock.
const LARGEST_SHARE: u32 = 5;
/// Managers charge for their own polling and switching; the judge about this much a move.
const MANAGER_COST: Duration = Duration::from_millis(15);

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
    }

    /// Yixin-Board sends `time_left` before START, so a value not yet used is kept.
    pub fn start_game(&mut self) {
        if !self.is_left_fresh {
            self.left = self.match_time;
        }
    }

    /// Keeps the match clock running for managers that never send `time_left`.
    pub fn spend(&mut self, time: Duration) {
        self.left = self.left.map(|left| left.saturating_sub(time).saturating_add(self.increment));
        self.is_left_fresh = false;
    }

    /// `None` if no time limit is set.
    pub fn allowance(&self, empty_points: usize) -> Option<Allowance> {
        let turn = self.turn_time.map(with_safety_margin);
        let Some(left) = self.left.filter(|left| !(self.is_untimed && left.is_zero())) else {
            return turn.map(|most| Allowance { most, pace: None });
        };
        let reserve = (MANAGER_COST * (empty_points as u32 / 2)).min(left / 4);
        let usable = with_safety_margin(left - reserve);
        let share = |parts| (usable / parts).saturating_add(self.increment).min(usable);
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
            let allowance = Clock { turn_time: Some(limit), ..Clock::default() }.allowance(200).unwrap();
            assert!(
                allowance.most > limit.mul_f64(0.75)
                    && allowance.most + ms(10) < limit
                    && allowance.pace.is_none()
            );
        }
    }

    #[test]
    fn the_match_clock_lasts_a_full_board_at_its_pace() {
        for (game, manager_cost) in [(ms(2000), ms(1)), (ms(120_000), ms(10))] {
            let mut clock = Clock { turn_time: Some(ms(5000)), ..Clock::default() };
            clock.set_match_time(Some(game));
            for empty_points in (0..100).map(|moves| 400 - 2 * moves) {
                let allowance = clock.allowance(empty_points).unwrap();
                assert!(allowance.most + manager_cost < clock.left.unwrap());
                clock.spend(allowance.pace.unwrap_or(allowance.most) + manager_cost);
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
