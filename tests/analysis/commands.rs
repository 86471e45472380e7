//! `analyse`, `solve` and the input of the study commands, through pipes.

use serde_json::{Value, json};

use crate::program::{error, fivefold, json, run_with_input, succeed, text};

/// Black has an open three, which white ignores at move 6.
pub const GAME: &str = "h8h9i8i9j8a1k8l8g8";

#[test]
fn the_board_has_a1_at_the_bottom_left() {
    let expected = " 5  .  .  .  .  .  .\n 4  .  .  .  .  .  .\n 3  .  .  .  .  . (O)\n 2  .  .  .  .  .  .\n \
                    1  X  .  .  .  .  .\n    a  b  c  d  e  f\n";
    assert!(text("analyse a1f3 --size 6x5 --depth 1").starts_with(expected));
    assert!(text("analyse f8a1g8c1h6e1h7o15 --rule renju --depth 1").contains(" X  X  ! "));
}

#[test]
fn analyse_ranks_its_lines_and_leaves_out_excluded_moves() {
    let first_moves = |analysis: &Value| -> Vec<String> {
        let lines = analysis["lines"].as_array().unwrap().iter();
        lines.map(|line| line["move"].as_str().unwrap().to_owned()).collect()
    };
    let analysis = json("analyse h8a1i8c1j8o15 --lines 4 --depth 4");
    let mut moves = first_moves(&analysis);
    moves[..2].sort();
    assert_eq!((moves.len(), &moves[..2]), (4, &["g8".to_owned(), "k8".to_owned()][..]));
    assert_eq!(
        (&analysis["lines"][0]["score"], &analysis["lines"][0]["win_chance"]),
        (&json!("+M3"), &json!(1.0))
    );
    let rest = first_moves(&json("analyse h8a1i8c1j8o15 --exclude G8,f8 --exclude l8 --depth 4 --time 1min"));
    assert!(rest[0] == "k8" && !rest.iter().any(|point| ["g8", "f8", "l8"].contains(&&**point)), "{rest:?}");
}

#[test]
fn analyse_lists_every_win_that_is_in_sight() {
    // Black has three open threes, each with two ends.
    let analysis = json("analyse e4a1f4c1g4o15e8a15f8m1g8o1e12c15f12m15g12o13 --lines 7 --depth 1");
    let is_quickest = |line: &&Value| line["score"] == "+M3";
    assert_eq!(analysis["lines"].as_array().unwrap().iter().filter(is_quickest).count(), 6, "{analysis}");
}

#[test]
fn analyse_names_the_first_of_its_last_lines_wherever_it_is_cut_short() {
    for nodes in (1..3000).step_by(150) {
        let output = text(&format!("analyse h8i9j8i8 --nodes {nodes}"));
        let first = output.lines().rfind(|line| line.starts_with("  1. ")).expect(&output);
        let [_, chance, _, point, ..] = first.split_whitespace().collect::<Vec<_>>()[..] else { panic!() };
        assert!(output.ends_with(&format!("best move: {point}, {chance} for black\n")), "{output}");
    }
}

#[cfg(unix)]
#[test]
fn analyse_reports_live_until_ctrl_c() {
    use std::io::{BufRead, BufReader};
    let mut child = fivefold("analyse h8i9").spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.starts_with("depth 3")));
    crate::program::signal(&child, "INT");
    assert!(lines.last().unwrap().starts_with("best move: "));
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_reader_that_has_seen_enough_ends_a_command_quietly() {
    use std::io::Read;
    let mut child = fivefold("analyse h8i9").spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn solve_tells_win_from_none_from_unknown() {
    let win = json("solve f8a1g8c1h6o1h7o15");
    assert_eq!((&win["result"], &win["by"], &win["version"]), (&json!("win"), &json!("threes"), &json!(1)));
    assert_eq!(win["line"].as_array().unwrap().len() % 2, 1);
    assert_eq!(json("solve f8a1g8c1h6o1h7o15 --by fours")["result"], "none");
    let unknown = json("solve f8a1g8c1h6o1h7o15 --nodes 1");
    assert_eq!((&unknown["result"], &unknown["limit"]), (&json!("unknown"), &json!("nodes")));
    assert_eq!(json("solve h8h9i9g7i7i8g9j6 --time 0s")["limit"], "time");
    assert!(text("solve h8a1i8c1j8o15").contains("win: black wins by fours"));
}

#[test]
fn solve_takes_a_puzzles_stones_in_any_order() {
    let puzzle = "f8a1g8c1h6o1h7o15h8a15 --rule renju";
    let output = run_with_input(&format!("solve {puzzle}"), b"");
    assert!(String::from_utf8_lossy(&output.stderr).contains("move 9, h8, is a double three"));
    assert!(succeed(output).contains("win: black"));
    assert!(error(&format!("review {puzzle}"), "").contains("move 10, a15"));
    assert!(
        error("solve f8a1g8c1h6o1h7o15h8h8 --rule renju", "").contains("move 10, h8: the point is occupied")
    );
}

#[test]
fn analyse_spends_no_line_on_a_mirror_move_and_names_the_pattern() {
    let analysis = json("analyse h8h9h10h7 --rule renju --lines 8 --nodes 20000");
    let mut covered = std::collections::BTreeSet::new();
    for line in analysis["lines"].as_array().unwrap() {
        let point = line["move"].as_str().unwrap();
        let mirror = format!("{}{}", char::from(2 * b'h' - point.as_bytes()[0]), &point[1..]);
        assert_eq!(line["mirrors"], if mirror == point { json!([]) } else { json!([mirror]) });
        assert!(covered.insert(point.to_owned().min(mirror)), "{analysis}");
    }
    assert_eq!((covered.len(), &analysis["pattern"]["english"]), (8, &json!("Kansei")));
    assert!(text("analyse h8i9i7 --depth 1").contains("opening: I7 Hogetsu"));
    assert_eq!(json("analyse a1b2c3 --depth 1")["pattern"], Value::Null);

    // Leaving a move out leaves its mirror image in.
    for (excluded, left) in [("g8", "k8"), ("k8", "g8")] {
        let best =
            &json(&format!("analyse h8a1i8q1j8i15 --size 17 --exclude {excluded} --depth 2"))["lines"][0];
        assert_eq!((&best["move"], &best["mirrors"]), (&json!(left), &json!([])));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn little_address_space_means_smaller_tables_and_no_crash() {
    for arguments in
        ["analyse h8i9 --threads 64 --nodes 20000", "solve h8h9i9g7i7i8g9j6 --nodes 300000 --hash 4000"]
    {
        let script = format!("ulimit -v 120000; exec \"$0\" {arguments} --json");
        let mut shell = std::process::Command::new("sh");
        let output = shell.args(["-c", &script, env!("CARGO_BIN_EXE_fivefold")]).output().unwrap();
        assert!(succeed(output).contains("\"nodes\""));
    }
}

#[test]
fn files_supply_rule_and_size_and_flags_fill_the_gaps() {
    let folder = tempfile::tempdir().unwrap();
    let solve = |name: &str, content: &str, flags: &str| {
        std::fs::write(folder.path().join(name), content).unwrap();
        let output =
            fivefold(&format!("solve --json {flags}")).arg(name).current_dir(&folder).output().unwrap();
        let answer: Value = serde_json::from_str(&succeed(output)).unwrap();
        ["rule", "size", "to_move"].map(|field| answer[field].as_str().unwrap().to_owned()).join(" ")
    };
    assert_eq!(
        solve("a b.psq", "Piskvorky 20x20, 0:0, 0\r\n20,20,0\r\n0\r\n", "--rule caro"),
        "caro 20x20 white"
    );
    let games = "(;SZ[9]RU[1];B[aa])(;RU[4];B[aa];W[bb];B[cc])";
    assert_eq!(solve("五.sgf", games, "--rule caro"), "standard 9x9 white");
    assert_eq!(solve("games", games, "--game 2 --after 2 --size 12"), "renju 12x12 black");
}

#[test]
fn bad_input_is_named() {
    for (arguments, input, culprit) in [
        ("solve h8i9h8", "", "move 3, h8: the point is occupied"),
        ("analyse h8p1", "", "move 2, p1: the point is off the 15x15 board"),
        ("review h8i", "", "move 2"),
        (&format!("solve {GAME}"), "", "move 9, g8, ended the game"),
        ("solve missing.sgf", "", "cannot read missing.sgf"),
        ("solve -", " \n", "is empty"),
        ("review -", "Piskvorky 15x15, 0:0, 0\n8,8,0\n9;9\n1,1,0\n", "line 3"),
        ("review -", "(;B[hh]\n;W[zz])", "line 2: move 2"),
        ("solve - --game 2", "(;)", "--game 2"),
        ("solve h8 --after 2", "", "--after 2"),
        ("analyse h8 --exclude h8", "", "h8 is occupied"),
        ("analyse h8 --time soon", "", "--time"),
    ] {
        let message = error(arguments, input);
        assert!(message.contains(culprit), "{arguments}: {message}");
    }
}
