use std::fs;
use std::path::Path;

use fastrand::Rng;
use fivefold::reversi::record::format_moves;
use serde_json::json;

use crate::support::*;

#[test]
fn solve_prints_a_best_move_and_the_exact_score() {
    let position = *random_game(&mut Rng::with_seed(19), 10).position();
    let result = plain_result(position.board(), -64, 64);
    let must_pass = format!("OX{} X", "-".repeat(62));
    let lower_case = position.to_string().to_lowercase();
    let file = format!(
        "% Mine\r\n{position}; A1:+99;\r\n\r\n{lower_case}\r\n{must_pass};\r\n{}",
        game(WIPEOUT).position()
    );
    let solved = run(&["solve", "--json", "-"], &file).json();

    let best = solved["positions"][0]["move"].as_str().unwrap();
    assert_eq!(-plain_result(position.after(best.parse().unwrap()).unwrap().board(), -64, 64), result);
    assert_eq!(solved["positions"][0], json!({ "move": best, "score": result }));
    assert_eq!(solved["positions"][1]["score"], result);
    assert_eq!(solved["positions"][2], json!({ "move": "pa", "score": -64 }));
    assert_eq!(solved["positions"][3], json!({ "move": null, "score": -64 }));
    assert_eq!(run(&["solve", "-"], &file).success().lines().count(), 6);

    let utf16: Vec<u8> = format!("\u{feff}{file}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(run(&["solve", "--json", "-"], utf16).json(), solved);
    run(&["solve", "--json", "-"], format!("{file}\nXO X")).fails_with("line 7: expected 64 squares");
    run(&["solve", "-"], "\n").fails_with("has no positions");
    run(&["solve", "missing.obf"], "").fails_with("missing.obf");
}

#[test]
fn the_first_ffo_endgames_have_their_published_scores() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/reversi/ffo-1-19.obf");
    // Without that file, a position whose only move takes both of White's discs.
    let text = fs::read_to_string(path).unwrap_or(format!("XOO{} X; D1:+64;", "-".repeat(61)));
    let solved = run(&["solve", "--json", "--threads", "2", "-"], &text).json();
    assert_eq!(solved["positions"].as_array().unwrap().len(), text.lines().count());
    for (line, solution) in text.lines().zip(solved["positions"].as_array().unwrap()) {
        let (best, score) = (solution["move"].as_str().unwrap(), solution["score"].as_i64().unwrap());
        assert!(line.contains(&format!("{}:{score:+};", best.to_uppercase())), "{solution} for {line}");
        assert!(line.split(';').nth(1).unwrap().ends_with(&format!(":{score:+}")), "{solution} for {line}");
    }
}

#[test]
fn analyse_takes_moves_ggf_a_position_or_a_file() {
    let analyse =
        |input: &[&str], text: &str| run(&[&["analyse", "--json", "--depth", "5"], input].concat(), text);
    let expected = analyse(&["F5d6"], "").json();
    assert_eq!((&expected["depth"], expected["lines"].as_array().unwrap().len()), (&json!(5), 3));
    assert_eq!(analyse(&["(;GM[Othello]B[F5]W[D6];)"], "").json(), expected);
    assert_eq!(analyse(&[expected["position"].as_str().unwrap()], "").json(), expected);
    assert_eq!(analyse(&["-", "--game", "2"], "d3\nf5d6\n").json(), expected);
    analyse(&["-"], "d3\nf5d6\n").fails_with("choose one with --game");
    analyse(&["f5f5"], "").fails_with("move 2, f5, is illegal: the square is taken");
    assert!(run(&["analyse", WIPEOUT], "").success().contains("black (X) 13, white (O) 0; the game is over"));
}

#[test]
fn a_review_finds_what_each_late_move_lost() {
    let game = random_game(&mut Rng::with_seed(20), 0);
    let review = run(&["analyse", "--review", "--json", "--depth", "4", &format_moves(&game)], "").json();
    let moves = review["moves"].as_array().unwrap();
    assert_eq!(moves.len(), game.moves().len());
    for (ply, reviewed) in moves.iter().enumerate().skip(moves.len() - 8) {
        let result = |ply: usize| plain_result(game.positions()[ply].board(), -64, 64) as f32;
        assert_eq!(
            (&reviewed["best_score"], &reviewed["score"]),
            (&json!(result(ply)), &json!(0.0 - result(ply + 1)))
        );
        assert_eq!(reviewed["best"] == reviewed["move"], result(ply) == -result(ply + 1));
    }
}

#[test]
fn bench_counts_the_same_nodes_with_either_instruction_set() {
    let count = |arguments: &[&str]| -> u64 {
        run(arguments, "").success().lines().last().unwrap().split(' ').next().unwrap().parse().unwrap()
    };
    assert_eq!(count(&["bench"]), count(&["bench", "--scalar"]));
}
