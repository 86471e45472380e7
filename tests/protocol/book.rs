//! Play from an opening book.

use std::process::Command;

use fivefold::game::{Size, parse_moves};
use serde_json::json;
use tempfile::NamedTempFile;

use crate::engine::*;

/// A freestyle book with these searches, each as the moves before it, its move and its score.
fn book(searches: &[(&str, &str, &str)]) -> NamedTempFile {
    let header = json!({"format": "fivefold-book", "version": 1, "rule": "freestyle", "size": "15x15"});
    let mut text = format!("{header}\n");
    for (moves, point, score) in searches {
        let entry = json!({"search": {"moves": moves, "best": {"move": point, "score": score}}});
        text += &format!("{entry}\n");
    }
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    file
}

fn engine_with(book: &NamedTempFile) -> Engine {
    let mut engine = Engine::with_args(&["--book", book.path().to_str().unwrap()]);
    engine.ok("START 15 / INFO max_node 5000");
    engine
}

#[test]
fn a_position_is_found_under_every_symmetry_and_order_of_moves() {
    // No search would choose b3.
    let book = book(&[("h8i9j8k11", "b3", "25")]);
    let mut engine = engine_with(&book);
    for order in ["h8i9j8k11", "j8i9h8k11", "h8k11j8i9", "j8k11h8i9"] {
        for symmetry in Size::STANDARD.symmetries() {
            let answer = engine.ask(&board_of(&symmetry.apply_all(&parse_moves(order).unwrap())));
            assert_eq!(
                (answer.point(), answer.score(), answer.nodes()),
                (symmetry.apply(point("b3")), 25, 0)
            );
        }
    }
    for request in [
        format!("yxblock / 1,2 / done / {}", board("h8i9j8k11")),
        format!("yxblockreset / yx{} / yxnbest 1", board("h8i9j8k11")),
    ] {
        assert_ne!(engine.ask(&request).point(), point("b3"), "{request}");
    }
}

#[test]
fn outside_the_book_it_plays_as_it_does_without_one() {
    let book = book(&[("h8i9j8k11", "b3", "25")]);
    let request = board(QUIET);
    assert_eq!(engine_with(&book).ask(&request).signature(), Engine::quick().ask(&request).signature());
}

#[test]
fn a_proven_loss_is_not_played_while_another_move_is_left() {
    // Only g7 and k11 stop the open three.
    let three = "h8h9i9i8j10";
    for (lost, left) in [("g7", "k11"), ("k11", "g7")] {
        let book = book(&[(three, lost, "0"), (&format!("{three}{lost}"), "a1", "+M3")]);
        assert_eq!(engine_with(&book).ask(&board(three)).point(), point(left));
    }
    let favourite = Engine::quick().ask(&board(QUIET)).point().to_string();
    let book = book(&[(QUIET, &favourite, "0"), (&format!("{QUIET}{favourite}"), "a1", "+M21")]);
    assert_ne!(engine_with(&book).ask(&board(QUIET)).point(), point(&favourite));
}

#[test]
fn a_lost_game_is_still_defended() {
    let four = "h8g8i8a1j8c1k8";
    let book = book(&[(four, "l8", "0"), (&format!("{four}l8"), "a15", "+M11")]);
    let answer = engine_with(&book).ask(&board(four));
    assert_eq!((answer.point(), answer.field("ev")), (point("l8"), "-M12"));
}

#[test]
fn a_book_for_another_game_is_named_once_a_game_and_not_used() {
    let book = book(&[("h8i9j8k11", "b3", "25")]);
    let mut engine = engine_with(&book);
    for _ in 0..2 {
        engine.ok("RESTART / INFO rule 1");
        let answer = engine.ask(&board("h8i9j8k11"));
        assert_eq!(
            answer.remarks[0],
            "MESSAGE the book is for freestyle on 15x15, so it is not used in this game"
        );
        assert!(answer.nodes() > 0);
        assert_eq!(engine.ask("TURN 0,0").remarks.len(), 1);
    }
}

#[test]
fn a_file_that_is_no_book_stops_the_launch() {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, "(;GM[4])").unwrap();
    let output = Command::new(program()).arg("--book").arg(file.path()).output().unwrap();
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success() && error.contains("not a Fivefold book"), "{error}");
}
