use std::time::Duration;

use fivefold::game::{Point, Rule, Size, parse_moves};
use fivefold::round::{Action, OpeningRule, Refusal, Round, Seat, Terms};

pub fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

pub fn point(text: &str) -> Point {
    text.parse().unwrap()
}

pub fn points(text: &str) -> Vec<Point> {
    parse_moves(text).unwrap()
}

/// `h8` places a stone, `?h8` offers it, `-h8` withdraws it, `!h8` keeps it, and `3` is a count.
pub fn action(word: &str) -> Action {
    match (word, word.split_at(1)) {
        ("swap", _) => Action::Swap,
        ("stay", _) => Action::Stay,
        ("detour", _) => Action::Detour,
        ("pass", _) => Action::Pass,
        (_, ("?", at)) => Action::Offer { point: point(at) },
        (_, ("-", at)) => Action::Withdraw { point: point(at) },
        (_, ("!", at)) => Action::Keep { point: point(at) },
        _ => word
            .parse()
            .map_or_else(|_| Action::Place { point: point(word) }, |count| Action::Count { count }),
    }
}

/// Renju with passes.
pub fn terms(opening_rule: OpeningRule) -> Terms {
    Terms { opening_rule, passes: true, ..Terms::new(Rule::Renju, Size::STANDARD) }
}

/// Takes each action for the seat whose turn it is, in no time.
#[track_caller]
pub fn play(round: &mut Round, script: &str) {
    for word in script.split_whitespace() {
        let result = round.act(round.prompt().unwrap().seat, action(word), round.time());
        assert!(result.is_ok(), "{word} in {script}: {result:?}");
    }
}

#[track_caller]
pub fn after(terms: Terms, script: &str) -> Round {
    let mut round = Round::new(terms).unwrap();
    play(&mut round, script);
    round
}

/// Why a seat's action is refused. The refusal must change nothing.
#[track_caller]
pub fn refusal_of(round: &Round, seat: Seat, action: Action) -> Refusal {
    let mut copy = round.clone();
    let refusal = copy.act(seat, action, round.time() + ms(1)).expect_err(&format!("{action:?}"));
    assert_eq!(&copy, round);
    refusal
}

#[track_caller]
pub fn refusal(round: &Round, word: &str) -> Refusal {
    refusal_of(round, round.prompt().unwrap().seat, action(word))
}
