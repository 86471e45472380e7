use std::time::Duration;

use fastrand::Rng;
use fivefold::reversi::protocol::nboard::{Command, Reply};
use fivefold::reversi::record::{Note, Record};
use fivefold::reversi::{Game, Move};

use crate::support::*;

const NBOARD: [&str; 3] = ["nboard", "--hash", "1MiB"];

fn set_game(game: &Game) -> String {
    format!("{}\n", Command::SetGame(Record::new(game.clone())))
}

fn replies(script: &str) -> Vec<Reply> {
    run(&NBOARD, script).success().lines().map(|line| Reply::parse(line).unwrap().expect(line)).collect()
}

fn chosen(engine: &mut Dialogue) -> Move {
    engine.send("go\r\n");
    match Reply::parse(engine.until("===").last().unwrap()).unwrap() {
        Some(Reply::Move(played, _)) => played,
        other => panic!("{other:?}"),
    }
}

#[test]
fn it_plays_a_whole_game_and_go_leaves_the_board_alone() {
    let mut engine = Dialogue::start(&NBOARD);
    let mut game = game(BEFORE_PASS);
    engine.send(&format!("nboard 2\nset depth 3\nset contempt 0\nnonsense\n{}ping 7\n", set_game(&game)));
    assert_eq!(engine.until("pong"), ["set myname Fivefold", "pong 7"]);
    while !game.position().is_over() {
        game.position().after(chosen(&mut engine)).unwrap();
        let played = chosen(&mut engine);
        game.play(played).unwrap();
        engine.send(&format!("move {played}/0.5/1.2\n"));
    }
    engine.send("learn\n");
    assert_eq!(engine.line(), "learned");
}

#[test]
fn hints_and_analysis_are_exact_near_the_end() {
    let game = random_game(&mut Rng::with_seed(18), 8);
    let replies = replies(&format!("set depth 4\n{}hint 2\nanalyze\n", set_game(&game)));
    let mut exact_lines = 0;
    let mut analysed = Vec::new();
    for reply in replies {
        match reply {
            Reply::Search { line, score, depth } if depth == "100%" => {
                assert_eq!(
                    score,
                    -plain_result(game.position().after(line[0]).unwrap().board(), -64, 64) as f32
                );
                exact_lines += 1;
            }
            Reply::Analysis { moves_made, score } => analysed.push((moves_made, score)),
            _ => {}
        }
    }
    assert_eq!(exact_lines, 2);
    assert_eq!(analysed.len(), game.positions().len());
    assert_eq!(analysed[0], (game.moves().len(), plain_result(game.position().board(), -64, 64) as f32));
}

#[test]
fn a_ping_a_clock_or_a_limit_ends_a_search_of_depth_sixty() {
    let mut engine = Dialogue::start(&NBOARD);
    engine.send("set depth 60\nset threads 2\nhint 3\n");
    engine.until("search");
    engine.send("ping 1\n");
    engine.until("pong 1");
    engine.send("ping 2\n");
    assert_eq!(engine.line(), "pong 2", "nothing of the old search follows its pong");

    for limit in ["set game (;TI[15:00]B[F5//899.5]W[D6];)", "set movetime 20", "set nodes 5000"] {
        let mut engine = Dialogue::start(&NBOARD);
        engine.send(&format!("set depth 60\n{limit}\n"));
        assert_ne!(chosen(&mut engine), Move::Pass);
    }
}

#[test]
fn a_bad_command_ends_the_program_with_its_line() {
    run(&NBOARD, "nboard 2\nmove F5\nmove A1\ngo\n").fails_with("line 3: move 2, a1, is illegal");
    run(&NBOARD, "set game (;GM[Othello]BO[8 --- *];)\n").fails_with("line 1: set game: expected 64 squares");
    run(&NBOARD, "\nset depth deep\n").fails_with("line 2: set depth needs a whole number");
}

#[test]
fn every_command_reads_back_as_it_is_written() {
    let mut record = Record::new(game(BEFORE_PASS));
    record.set_tag("TY", "8");
    let note = Note { score: None, time: Some(Duration::from_millis(250)) };
    for command in [
        Command::Hello,
        Command::SetDepth(12),
        Command::SetMoveTime(Duration::from_millis(200)),
        Command::SetNodes(1000),
        Command::SetThreads(2),
        Command::SetGame(record),
        Command::Move(Move::Pass, note),
        Command::Go,
        Command::Hint(3),
        Command::Analyze,
        Command::Ping("4".into()),
        Command::Learn,
        Command::Quit,
    ] {
        assert_eq!(Command::parse(&command.to_string()).unwrap(), Some(command));
    }
}

#[test]
fn the_replies_of_other_engines_are_understood() {
    let note = Note { score: Some(-1.0), time: Some(Duration::ZERO) };
    for line in ["=== d6 -1.00 0.0", "=== D6/-1.00/0.0"] {
        assert_eq!(Reply::parse(line).unwrap(), Some(Reply::Move(Move::Place(square("d6")), note)));
    }
    let line = vec![Move::Place(square("f5")), Move::Pass];
    let expected = Reply::Search { line, score: 2.0, depth: "100%W".into() };
    assert_eq!(Reply::parse("book F5-PA 2,-2 17 100%W more").unwrap(), Some(expected));
    assert_eq!(Reply::parse("Loading the book").unwrap(), None);
    assert!(Reply::parse("=== Z9").is_err());
}
