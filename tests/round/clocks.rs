use fivefold::round::Seat::{First, Second};
use fivefold::round::{
    Action, BySeat, Ending, OpeningRule, Proposal, Reason, Refusal, Round, Ruling, Terms, TimeControl,
};

use crate::support::*;

fn fischer() -> TimeControl {
    TimeControl { per_game: Some(ms(10_000)), increment: ms(500), ..TimeControl::default() }
}

fn timed(rule: OpeningRule, control: TimeControl, untimed_turns: u32) -> Round {
    Round::new(Terms { clocks: BySeat::both(control), untimed_turns, ..terms(rule) }).unwrap()
}

/// Each action takes this many milliseconds.
fn play_taking(round: &mut Round, each: u64, script: &str) {
    for word in script.split(' ') {
        round.act(round.prompt().unwrap().seat, action(word), round.time() + ms(each)).unwrap();
    }
}

fn left(round: &Round) -> [u128; 2] {
    [First, Second].map(|seat| round.clock(seat, round.time()).left.unwrap().as_millis())
}

#[test]
fn a_seat_keeps_its_clock_through_a_swap_and_earns_one_increment_a_turn() {
    let mut round = timed(OpeningRule::Swap2, fischer(), 0);
    play_taking(&mut round, 1000, "h8 h9 h7");
    assert_eq!(left(&round), [7500, 10_000]);
    play_taking(&mut round, 100, "swap a1");
    assert_eq!(left(&round), [7900, 10_400]);
    assert_eq!(round.clock(Second, round.time() + ms(400)).left, Some(ms(10_000)));
    assert_eq!(round.deadline(), Some(ms(3200 + 10_400)));
}

#[test]
fn the_tolerance_comes_with_each_move_limit_but_once_with_the_game() {
    let control = TimeControl {
        per_move: Some(ms(100)),
        per_game: Some(ms(250)),
        tolerance: ms(20),
        ..TimeControl::default()
    };
    let mut round = timed(OpeningRule::Free, control, 0);
    play_taking(&mut round, 120, "a1 a2 b1 b2");
    assert_eq!(round.deadline(), Some(ms(480 + 30)));
    assert_eq!(round.rule(Ruling::Flag, ms(509)), Err(Refusal::TimeRemains));
    for late in [action("c1"), Action::Resign] {
        assert_eq!(round.act(First, late, ms(511)), Err(Refusal::OutOfTime));
    }
    assert_eq!(round.rule(Ruling::Pause, ms(511)), Err(Refusal::OutOfTime));
    round.rule(Ruling::Flag, ms(511)).unwrap();
    assert_eq!(round.ending(), Some(Ending::lost_by(First, Reason::Time)));
    assert_eq!((left(&round), round.deadline()), ([0, 10], None));
}

#[test]
fn a_pause_is_not_charged() {
    let mut round = timed(OpeningRule::Free, fischer(), 0);
    round.rule(Ruling::Pause, ms(1000)).unwrap();
    assert_eq!((round.deadline(), refusal(&round, "h8")), (None, Refusal::Paused));
    round.rule(Ruling::Resume, ms(900_000)).unwrap();
    play_taking(&mut round, 1000, "h8");
    assert_eq!((left(&round), round.history()[0].time), ([8500, 10_000], ms(2000)));
}

#[test]
fn untimed_turns_cost_and_earn_nothing() {
    let mut round = timed(OpeningRule::Free, fischer(), 1);
    assert_eq!(round.deadline(), None);
    play_taking(&mut round, 60_000, "h8");
    play_taking(&mut round, 1000, "h9");
    assert_eq!(left(&round), [10_000, 9500]);
    play_taking(&mut round, 1000, "h7");
    assert_eq!(left(&round), [9500, 9500]);
}

#[test]
fn taking_back_and_playing_again_gains_no_time() {
    let mut round = timed(OpeningRule::Free, fischer(), 0);
    for spent in [100, 200, 300] {
        play_taking(&mut round, 100, "h8 h9");
        round.act(First, Action::Propose { proposal: Proposal::TakeBack }, round.time()).unwrap();
        round.act(Second, Action::Accept, round.time()).unwrap();
        assert_eq!(left(&round), [10_500 - spent; 2]);
    }
}
