//! Puzzles, and the judging of answers.

use fivefold::analysis::{Answer, Puzzle};
use fivefold::game::{Game, MoveError, Rule, Size, parse_moves};
use fivefold::solve::Allowance;

fn allowance() -> Allowance {
    Allowance { nodes: Some(100_000), ..Puzzle::allowance() }
}

fn puzzle(rule: Rule, moves: &str) -> Option<Puzzle> {
    let game = Game::from_moves(rule, Size::STANDARD, &parse_moves(moves).unwrap()).unwrap();
    Puzzle::prove(game.position(), allowance())
}

fn answer(puzzle: &Puzzle, point: &str) -> Answer {
    puzzle.answer(point.parse().unwrap(), allowance()).unwrap()
}

/// Follows the puzzle's own solutions, and checks that they end in the solver's five.
fn play_out(mut puzzle: Puzzle) {
    let (mut game, solver) = (Game::from_position(puzzle.position().clone()), puzzle.position().to_move);
    loop {
        let point = puzzle.solution()[0];
        game.play(point).unwrap();
        match puzzle.answer(point, allowance()).unwrap() {
            Answer::Solved => return assert_eq!(game.outcome().unwrap().winner(), Some(solver)),
            Answer::Right { reply, next } => {
                game.play(reply).unwrap();
                assert_eq!(game.position(), next.position());
                puzzle = *next;
            }
            other => panic!("{point}: {other:?}"),
        }
    }
}

#[test]
fn a_solution_is_accepted_up_to_the_five() {
    play_out(puzzle(Rule::Freestyle, "f8a1g8c1h6o1h7o15").unwrap());
    play_out(puzzle(Rule::Renju, "f8e5g8f6h6g7h7a1d4").unwrap());
    assert!(puzzle(Rule::Freestyle, "h8h9").is_none());
}

#[test]
fn any_winning_move_counts_and_no_other() {
    // Both sides have an open three, so black must keep making fours.
    let race = puzzle(Rule::Freestyle, "h8h2i8i2j8j2").unwrap();
    for right in ["g8", "k8"] {
        let Answer::Right { next, .. } = answer(&race, right) else { panic!("{right}") };
        play_out(*next);
    }
    for wrong in ["a15", "i9", "f8", "l8"] {
        assert!(matches!(answer(&race, wrong), Answer::Wrong { reply: Some(_) }), "{wrong}");
    }
    assert_eq!(race.answer("h8".parse().unwrap(), allowance()).unwrap_err(), MoveError::Occupied);

    // With two open threes, black wins even after a wasted move.
    let rich = puzzle(Rule::Freestyle, "h8a1i8o1j8a15h3o15i3a8j3o12").unwrap();
    assert!(matches!(answer(&rich, "c12"), Answer::Right { .. }));
}

#[test]
fn a_foul_is_wrong() {
    let with_fork = puzzle(Rule::Renju, "f8a1g8o1h6a15h7o15c12a8d12o8e12o4").unwrap();
    assert!(matches!(answer(&with_fork, "h8"), Answer::Wrong { reply: None }));
}
