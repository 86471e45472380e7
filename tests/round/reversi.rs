//! Reversi in a round.

use fivefold::game::{Setup, Side, Size};
use fivefold::round::Seat::{First, Second};
use fivefold::round::{
    Action, Ending, OpeningRule, Play, Proposal, Reason, Refusal, ReversiCourse, Round, Terms, TermsError,
};

use crate::support::*;

fn course(round: &Round) -> &ReversiCourse {
    let Play::Reversi(course) = round.play() else { panic!("not Reversi") };
    course
}

fn from(black: &str, white: &str, passes: bool) -> Terms {
    let setup = Some(Setup { black: points(black), white: points(white), to_move: Side::Black });
    Terms { setup, passes, ..Terms::reversi() }
}

fn lines(play: &Play, depth: u32) -> usize {
    if depth == 0 {
        return 1;
    }
    let after = |action| {
        let mut play = play.clone();
        play.apply(action).unwrap();
        lines(&play, depth - 1)
    };
    play.legal_actions().into_iter().map(after).sum()
}

#[test]
fn the_numbers_of_lines_are_the_published_ones() {
    let start = Play::new(&Terms::reversi()).unwrap();
    assert_eq!(start.open_points(), points("d3 c4 f5 e6"));
    assert_eq!([1, 2, 3, 4, 5, 6].map(|depth| lines(&start, depth)), [4, 12, 56, 244, 1396, 8200]);
}

#[test]
fn a_move_must_turn_a_disc() {
    let round = after(Terms::reversi(), "f5");
    assert_eq!(course(&round).last_flips(), points("e5"));
    assert_eq!(refusal(&round, "a1"), Refusal::NoFlip { point: point("a1") });
    assert_eq!(refusal(&round, "f5"), Refusal::Occupied { point: point("f5") });
    assert_eq!(refusal(&round, "i1").to_string(), "the point is off the 8x8 board");
    assert_eq!(refusal(&round, "pass"), Refusal::NoPass);
    assert_eq!(refusal(&round, "swap").to_string(), "the next step is to place a white stone");
}

#[test]
fn the_game_ends_when_neither_side_can_move_and_discs_decide_it() {
    let wipe_out = after(Terms::reversi(), "d3 c3 b3 d2 e1 d6 d7 e3 f4");
    assert_eq!(wipe_out.ending(), Some(Ending::lost_by(Second, Reason::Discs)));
    assert_eq!((course(&wipe_out).discs(Side::Black), course(&wipe_out).score()), (13, 64));
    let tie = after(from("a1", "b1 f8 g8 h8", false), "c1");
    assert_eq!((tie.ending(), course(&tie).score()), (Some(Ending::drawn(Reason::Discs)), 0));
}

#[test]
fn a_seat_with_no_move_is_asked_to_pass_or_is_passed_over() {
    let asked = after(from("a1 a8", "b1 b8", true), "c1");
    assert_eq!(asked.play().legal_actions(), [Action::Pass]);
    assert!(asked.prompt().is_some_and(|prompt| prompt.seat == Second && prompt.may_pass));

    let terms = from("a1 a8", "b1 b8", false);
    let mut round = after(terms.clone(), "c1");
    assert_eq!(round.play().plies(), after(asked.terms().clone(), "c1 pass").play().plies());
    round.act(First, Action::Propose { proposal: Proposal::TakeBack }, ms(0)).unwrap();
    round.act(Second, Action::Accept, ms(0)).unwrap();
    assert_eq!(round.play(), after(terms, "").play());

    let fixed = after(Terms { fixed_opening: points("c1 c8"), ..asked.terms().clone() }, "");
    assert_eq!(fixed.play().plies().len(), 3);
}

#[test]
fn terms_that_do_not_fit_are_named() {
    let error = Round::new(Terms { fixed_opening: points("f5 a1"), ..Terms::reversi() }).unwrap_err();
    assert_eq!(error.to_string(), "move 2, a1: the move turns no disc");
    for terms in [
        Terms { size: Size::STANDARD, ..Terms::reversi() },
        Terms { opening_rule: OpeningRule::Swap, ..Terms::reversi() },
    ] {
        assert_eq!(Round::new(terms), Err(TermsError::NotForReversi));
    }
}
