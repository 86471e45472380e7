//! The referee on known cases and recorded games.

use fivefold::board::Board;
use fivefold::game::Foul::*;
use fivefold::game::Rule::*;
use fivefold::game::{Foul, MoveError, Outcome, Rule, Side};

use crate::support::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Wins,
    GoesOn,
    Fouls(Foul),
}
use Verdict::*;

/// Rules, moves so far, the next move, and what it does.
pub const CASES: &[(&[Rule], &str, &str, Verdict)] = &[
    // A five in a gap.
    (&[Freestyle, Standard, Renju], "d4d10e5e10g7f10h8g10", "f6", Wins),
    // Overlines.
    (&[Freestyle, CaroOverline], "c8a1d8c1e8e1g8g1h8i1", "f8", Wins),
    (&[Standard, Caro], "c8a1d8c1e8e1g8g1h8i1", "f8", GoesOn),
    (&[Renju], "c8a1d8c1e8e1g8g1h8i1", "f8", Fouls(Overline)),
    (&[Freestyle, Renju], "a1c8c1d8e1e8g1g8i1h8k1", "f8", Wins),
    (&[Standard], "a1c8c1d8e1e8g1g8i1h8k1", "f8", GoesOn),
    // The only block is forbidden.
    (&[Renju], "f8e5g8f6h6g7h7a1d4i9", "h8", Fouls(DoubleThree)),
    // Real, false and nested threes.
    (&[Renju], "f8a1g8c1h6e1h7g1", "h8", Fouls(DoubleThree)),
    (&[Renju], "f8d8g8j8h6a1h7c1", "h8", GoesOn),
    (&[Renju], "g9a1g7c1f10e1g10g1i8i1f8k1", "h8", GoesOn),
    (&[Renju], "j8a1g6c1g9e1h10g1i7i1i6k1g8m1j9o1", "h8", Fouls(DoubleThree)),
    // A five beats a foul.
    (&[Renju], "d8c8e8a1f8c1g8e1h6g1h7i1i7k1j6m1", "h8", Wins),
    (&[Renju], "d8c8e8a1f8c1g8e1h5g1h6i1h7k1h9m1h10o1", "h8", Wins),
    (&[Renju], "e8f3g8a1h10c1h9e1f4g1f5i1f6k1f7m1", "h8", GoesOn),
    // Two fours on one line.
    (&[Renju], "d8a1f8c1h8e1j8g1", "g8", Fouls(DoubleFour)),
    // Caro's ends.
    (&[Caro, CaroOverline], "e8d8f8j8g8a1h8c1", "i8", GoesOn),
    (&[Caro, CaroOverline], "b8f8c8a1d8c1e8e1", "a8", Wins),
    (&[CaroOverline], "c8b8d8i8e8a1g8c1h8e1", "f8", Wins),
    (&[Caro], "c8b8d8i8e8a1g8c1h8e1", "f8", GoesOn),
    // Edges.
    (&[Freestyle, Standard, Renju], "k15j15l15a1m15c1n15e1", "o15", Wins),
    (&[Freestyle], "m3h8n3h10o3j8a4j10", "b4", GoesOn),
];

#[test]
fn known_cases_get_their_verdicts() {
    for &(rules, moves, next, expected) in CASES {
        for &rule in rules {
            let mut game = game(rule, moves);
            let board = Board::new(game.position());
            assert_eq!(board.is_foul(board.to_move(), point(next).into()), matches!(expected, Fouls(_)));
            game.play(point(next)).unwrap();
            let verdict = match game.outcome() {
                Some(Outcome::Five { .. }) => Wins,
                Some(Outcome::Foul(foul)) => Fouls(*foul),
                _ => GoesOn,
            };
            assert_eq!(verdict, expected, "{rule} {moves} {next}");
            assert_eq!(game.play(point("o12")) == Err(MoveError::GameOver), expected != GoesOn);
        }
    }
}

/// In the columns of the Gomocup list: two names, the result, the ending and the moves.
const OWN_GAMES: &str = "a\tb\tblack\tfive\th8h9i8i9j8j9k8g8l8
a\tb\twhite\tfive\th8a1h9b2j9c3j10d4m3e5
a\tb\tdraw\tdraw\th8h9i8g8j8k8";

#[test]
fn games_end_as_recorded() {
    check_results(OWN_GAMES);
    if let Some(games) = shared_data("gomocup2024.txt") {
        check_results(&games);
    }
}

fn check_results(text: &str) {
    let mut fives = 0;
    for line in text.lines() {
        let fields: Vec<&str> = line.split('\t').collect();
        let winner = game(Freestyle, fields[4]).outcome().and_then(Outcome::winner);
        assert_eq!(winner.map_or("draw".into(), |side: Side| side.to_string()), fields[2], "{line}");
        fives += usize::from(winner.is_some());
    }
    assert!(fives > 0);
}
