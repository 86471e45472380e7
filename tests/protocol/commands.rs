//! Each command, used as it should be.

use fivefold::game::Rule;

use crate::engine::*;

#[test]
fn about_is_the_first_thing_printed_and_starts_with_the_name() {
    let mut engine = Engine::with_args(&["--force-utf8"]);
    engine.send("ABOUT");
    let start = format!(r#"name="Fivefold", version="{}", author=""#, env!("CARGO_PKG_VERSION"));
    assert!(engine.line().starts_with(&start));
}

#[test]
fn any_line_ending_and_letter_case_will_do() {
    let scripts = [
        "START 15\r\nBEGIN\r\n",
        "start 15\nBegin\n",
        "\u{feff}\n START  15\t\n\r\n\nBEGIN\r",
        "START 15\nBEGIN",
    ];
    for script in scripts {
        let mut engine = Engine::launch();
        engine.write(script.as_bytes());
        engine.close_input();
        assert!(matches!(&engine.finish()[..], [ok, _, reply] if ok == "OK" && reply == "7,7"), "{script:?}");
    }
}

#[test]
fn input_may_come_a_byte_at_a_time() {
    let mut engine = Engine::launch();
    for byte in b"START 15\r\nBEGIN\r\n" {
        engine.write(&[*byte]);
        std::thread::sleep(ms(5));
    }
    assert_eq!(engine.line(), "OK");
    assert_eq!(engine.answer().line, "7,7");
    engine.is_silent_on("");
}

#[test]
fn info_is_never_answered_whatever_its_bytes() {
    let mut engine = Engine::quick();
    engine.write(b"INFO folder C:\\Moje mozky\\\xe8\xed\xff x\r\n");
    engine.is_silent_on("INFO / INFO evaluate 3,4 / INFO pondering 1 / INFO no_such_key / info RULE 1");
    assert_eq!(engine.ask("TURN 0,0").remarks.len(), 1);
}

#[test]
fn takeback_removes_either_sides_stone_and_play_places_ours() {
    let mut engine = Engine::quick();
    let reply = engine.ask("TURN 7,7").line;
    engine.ok(&format!("TAKEBACK {reply}"));
    engine.ok("TAKEBACK 7,7");
    for (ours, theirs) in [("1,0", "0,0"), ("2,0", "9,9"), ("3,0", "9,12"), ("4,0", "12,3")] {
        assert_eq!(engine.ask(&format!("PLAY {ours}")).line, ours);
        let answer = engine.ask(&format!("TURN {theirs}"));
        assert_eq!(answer.field("ev") == "+M1", ours == "4,0");
        engine.ok(&format!("TAKEBACK {}", answer.line));
    }
}

#[test]
fn x_runs_along_the_width_of_a_rectangle() {
    let mut engine = Engine::quick();
    engine.ok("RECTSTART 20,6");
    engine.refuses("TURN 5,19", "off the 20x6 board");
    assert!(engine.ask("TURN 19,5").point().y() < 6);
}

#[test]
fn play_after_start_or_restart_equals_a_fresh_process() {
    let play = |engine: &mut Engine| {
        let first = engine.ask(&board(QUIET)).signature();
        [first, engine.ask("TURN 0,14").signature(), engine.ask("TURN 14,0").signature()]
    };
    let settings = "INFO max_node 20000 / INFO rule 4";
    let fresh = play(&mut Engine::started(settings));
    let mut engine = Engine::started(settings);
    assert_eq!(play(&mut engine), fresh);
    for again in ["RESTART", "START 15"] {
        engine.ok(again);
        assert_eq!(play(&mut engine), fresh, "{again}");
    }
    // The comparison can tell: without a restart, what was learnt shows.
    assert_ne!(play(&mut engine), fresh);
}

#[test]
fn depth_and_node_limits_are_honoured_and_can_be_lifted() {
    let mut engine = Engine::started("INFO max_depth 3");
    assert!(engine.ask(&board(QUIET)).field("depth").starts_with("3-"));
    assert_eq!(
        engine.ask(&format!("INFO max_depth 0 / INFO max_node 7000 / {}", board(QUIET))).nodes(),
        7000
    );
    let unlimited = format!("INFO max_node 1 / INFO max_node -1 / INFO timeout_turn 100 / {}", board(QUIET));
    assert!(engine.ask(&unlimited).nodes() > 1);
}

#[test]
fn a_move_comes_with_one_message_that_pygomo_can_read() {
    let mut engine = Engine::started("INFO max_node 20000 / INFO game_type 2");
    let answer = engine.ask(&board(QUIET));
    let [message] = &answer.remarks[..] else { panic!("{answer:?}") };
    let words: Vec<&str> = message.split(' ').collect();
    let ["MESSAGE", "depth", depths, "ev", score, "n", nodes, "n/ms", speed, "tm", time, "pv", line @ ..] =
        &words[..]
    else {
        panic!("{message}")
    };
    let (depth, selective_depth) = depths.split_once('-').unwrap();
    assert!([depth, selective_depth, score, nodes, speed, time].iter().all(|n| n.parse::<i64>().is_ok()));
    assert_eq!(game(Rule::Freestyle, &format!("{QUIET}{}", line.concat())).moves()[4], answer.point());
    assert!(message.len() < 120);
    assert_eq!(engine.ask(&board("h8a1i8c1j8e1")).field("ev"), "+M3");
    assert_eq!(engine.ask(&board("h8a1i8c1j8e1k8")).field("ev"), "-M2");
}

#[test]
fn a_human_opponent_gets_a_message_for_each_depth() {
    let mut engine = Engine::started("INFO max_depth 5 / INFO game_type 0");
    let answer = engine.ask(&board(QUIET));
    let depths: Vec<&str> = answer.said("MESSAGE depth ").iter().map(|rest| &rest[..2]).collect();
    assert_eq!(depths, ["1-", "2-", "3-", "4-", "5-"]);
    assert_eq!(answer.remarks.len(), 5);
}
