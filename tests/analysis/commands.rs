//! The real `fivefold` program, through pipes.

use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};

/// Black has an open three, which white ignores at move 6.
const GAME: &str = "h8h9i8i9j8a1k8l8g8";

fn fivefold(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fivefold"));
    command.args(arguments.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn run_with_input(arguments: &str, input: &[u8]) -> Output {
    let mut child = fivefold(arguments).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    child.wait_with_output().unwrap()
}

fn succeed(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn text(arguments: &str) -> String {
    succeed(run_with_input(arguments, b""))
}

fn json(arguments: &str) -> Value {
    serde_json::from_str(&text(&format!("{arguments} --json"))).unwrap()
}

fn error(arguments: &str, input: &str) -> String {
    let output = run_with_input(arguments, input.as_bytes());
    assert!(!output.status.success() && output.stdout.is_empty(), "{arguments}");
    String::from_utf8(output.stderr).unwrap()
}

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
    assert!(
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success()
    );
    assert!(lines.last().unwrap().starts_with("best move: "));
    assert!(child.wait().unwrap().success());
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
fn review_finds_the_losing_move_and_a_better_one() {
    let review = json(&format!("review {GAME} --depth 5"));
    let moves = review["moves"].as_array().unwrap();
    assert_eq!((moves.len(), &moves[8]["win_chance"]), (9, &json!(1.0)));
    assert_eq!((&moves[5]["win_chance"], &moves[5]["forced_win"]), (&json!(0.0), &json!("black")));
    assert!([2, 4, 6].contains(&review["lost_at"].as_u64().unwrap()));

    // With a stone to spare, white is winning until it fails to make its five.
    let thrown = "(;AB[aa][ab][ac][ad]AW[hh][ih][jh][kh]PL[W];W[oo];B[ae])";
    let review: Value =
        serde_json::from_str(&succeed(run_with_input("review - --depth 2 --json", thrown.as_bytes())))
            .unwrap();
    assert_eq!((&review["lost_at"], &review["moves"][0]["judgement"]), (&json!(1), &json!("blunder")));
    assert!(["g8", "l8"].contains(&review["moves"][0]["better"]["move"].as_str().unwrap()));
    assert_eq!(review["moves"][1]["judgement"], Value::Null);
    let shown = succeed(run_with_input("review - --depth 2 --time 1min", thrown.as_bytes()));
    assert!(shown.contains("The game was lost at move 1, white's o15"), "{shown}");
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
