//! Yixin-Board's commands, in the dialogues that it uses.

use std::collections::HashSet;

use fivefold::game::{Game, Point, Rule, Size, parse_moves};

use crate::engine::*;

/// An engine that has had Yixin-Board's greeting.
fn greeted(show_detail: u8, max_node: i64) -> Engine {
    let mut engine = Engine::launch();
    let answer = engine.ask(&format!(
        "info show_detail {show_detail} / yxshowinfo / START 15 15 / INFO max_node {max_node} / \
         INFO timeout_match 100000000 / INFO time_left 100000000 / INFO timeout_turn 2000000 / \
         INFO max_depth 225 / INFO time_increment 0 / INFO caution_factor 1 / INFO thread_num 1 / \
         INFO hash_size 4096 / INFO pondering 0 / INFO vcthread 0 / info usedatabase 1"
    ));
    assert_eq!(answer.line, "OK");
    assert_eq!(answer.remarks, ["MESSAGE INFO MAX_THREAD_NUM 256", "MESSAGE INFO MAX_HASH_SIZE 25"]);
    engine
}

fn set_up(engine: &mut Engine, moves: &str) {
    assert_eq!(engine.output_of(&format!("start 15 15 / yx{}", board(moves).to_lowercase())), ["OK"]);
}

fn analyse(engine: &mut Engine, moves: &str, command: &str) -> Answer {
    set_up(engine, moves);
    engine.ask(command)
}

/// The first move of each labelled line at the last depth.
fn labelled_moves(answer: &Answer) -> Vec<Point> {
    let count: usize = answer.said("INFO NUMPV ").last().unwrap().parse().unwrap();
    let lines = answer.said("INFO BESTLINE ");
    lines[lines.len() - count..].iter().map(|line| parse_coord(line.split(' ').next().unwrap())).collect()
}

/// The reports on the line of one rank.
fn ranked(answer: &Answer, rank: usize) -> Vec<&str> {
    let mut reports = answer.said("MESSAGE depth ");
    reports.retain(|report| report.contains(&format!(" multipv {rank} ev ")));
    reports
}

#[test]
fn each_of_several_lines_gives_its_rank_and_depth() {
    let answer = Engine::launch().replay("nbest-lines.txt");
    for rank in 1..=3 {
        let words: Vec<_> = ranked(&answer, rank)[0].split(' ').collect();
        assert_eq!([3, 5, 7, 9, 11].map(|index| words[index]), ["ev", "n", "n/ms", "tm", "pv"]);
        assert!(words[0].split_once('-').unwrap().0.parse::<u32>().unwrap() > 0);
    }
}

#[test]
fn a_turn_after_yxboard_is_played_by_the_side_to_move() {
    assert_eq!(Engine::launch().replay("yxboard-then-turn.txt").line, "7,11");
    // Whichever side is called 1, and whichever moves next.
    let mut engine = greeted(0, 2000);
    for (a, b) in [(1, 2), (2, 1)] {
        for first in [String::new(), format!("14,0,{b} / ")] {
            let stones = format!("7,7,{a} / 7,6,{b} / 7,8,{a} / 0,0,{b} / 7,9,{a} / 0,14,{b}");
            let answer = engine.ask(&format!("yxboard / {first}{stones} / done / turn 7,10"));
            assert!(answer.line == "7,11" && answer.field("ev") != "+M1", "{answer:?}");
        }
    }
}

#[test]
fn balancing_keeps_off_barred_points() {
    let mut engine = greeted(0, 500);
    engine.ok("START 5");
    let points: Vec<_> = Size::square(5).unwrap().points().collect();
    // Two points are left for the pair, and then only one.
    for barred in [23, 24] {
        let list: String = points[..barred].iter().map(|&point| coord(point) + " / ").collect();
        let played = engine.ask(&format!("yxblock / {list}done / yxboard / done / yxbalancetwo 0")).points();
        assert!(
            played.len() == 25 - barred && played.iter().all(|at| points[barred..].contains(at)),
            "{played:?}"
        );
    }
}

#[test]
fn rule_two_is_renju_only_to_yixin_board() {
    let double_three = "f8a1g8c1h6e1h7g1";
    let mut engine = Engine::started("INFO rule 2");
    assert_eq!(analyse(&mut engine, double_three, "yxshowforbid").line, "FORBID .");
    engine.output_of("yxshowinfo");
    assert_eq!(analyse(&mut engine, double_three, "yxshowforbid").line, "FORBID 0707.");
    assert_eq!(analyse(&mut engine, "f8a1g8c1h6e1h7g1a15", "yxshowforbid").line, "FORBID .");
    assert_eq!(analyse(&mut engine, "b3a1c3c1d3e1f3g1g3i1", "yxshowforbid").line, "FORBID 0402.");
}

#[test]
fn forbidden_points_are_shown_after_the_engines_own_move() {
    let mut engine = greeted(1, 2000);
    let answer = engine.ask(&format!("INFO rule 2 / {}", board("f8a1g8c1h6e1h7g1a15a14b15i1c15k1d15")));
    assert_eq!(answer.point(), point("e15"));
    assert_eq!(engine.ask("yxshowforbid").line, "FORBID 0707.");
}

#[test]
fn show_detail_chooses_the_live_output() {
    for detail in 0..4 {
        let mut engine = greeted(detail, -1);
        let answer = engine.ask(&format!("INFO max_depth 4 / {}", board(QUIET)));
        assert_eq!(answer.said("MESSAGE depth ").len(), 4);
        let best = answer.said("MESSAGE REALTIME BEST ");
        assert_eq!(best.last().copied(), (detail & 1 != 0).then_some(answer.line.as_str()));
        assert_eq!(answer.said("MESSAGE REALTIME ").len(), 3 * best.len());
        assert_eq!(answer.said("INFO ").len(), if detail & 2 != 0 { 4 * 7 } else { 0 });
    }
}

#[test]
fn lines_are_spelled_as_yixin_board_labels_its_points() {
    // Row 7 from the top and column 11 is l8 on 15 rows; row 2 and column 11 is l4 on 6.
    let mut engine = greeted(3, 2000);
    let answer = engine.ask("board / 7,7,1 / 7,6,2 / 7,8,1 / 7,9,1 / 7,10,1 / done");
    assert_eq!((answer.line.as_str(), answer.field("pv")), ("7,11", "l8"));
    assert_eq!(answer.said("MESSAGE REALTIME PV ")[0], "l8");
    let label = ["PV 0", "NUMPV 1", "DEPTH 1", "EVAL +M1", "WINRATE 1.000", "BESTLINE 7,11", "PV DONE"];
    assert_eq!(answer.said("INFO "), label);
    engine.ok("start 20 6");
    let answer = engine.ask("board / 2,7,1 / 2,6,2 / 2,8,1 / 2,9,1 / 2,10,1 / done");
    assert_eq!((answer.line.as_str(), answer.field("pv")), ("2,11", "l4"));
}

#[test]
fn nbest_labels_distinct_moves_and_prints_one() {
    let mut engine = greeted(3, -1);
    let answer = analyse(&mut engine, QUIET, "INFO max_depth 4 / info nbestsym 0 / yxnbest 5");
    let moves = labelled_moves(&answer);
    assert_eq!((moves[0], moves.iter().collect::<HashSet<_>>().len()), (answer.point(), 5));
    assert_eq!(ranked(&answer, 5).len(), 4);
    engine.is_silent_on("");
    for (count, lines) in [("0", 1), ("9999", 221)] {
        let answer = analyse(&mut engine, QUIET, &format!("INFO max_depth 1 / yxnbest {count}"));
        assert_eq!(labelled_moves(&answer).len(), lines);
    }
}

#[test]
fn searchdefend_marks_every_losing_move_once() {
    for (moves, defences) in [("h8a1i8o1j8", "g8 k8"), ("h8g8i8a1j8o1k8", "l8")] {
        let answer = analyse(&mut greeted(3, -1), moves, "INFO max_depth 2 / yxsearchdefend");
        let losing: Vec<Point> = answer.said("MESSAGE REALTIME LOSE ").into_iter().map(parse_coord).collect();
        let left = game(Rule::Freestyle, moves).position().legal_moves().collect::<Vec<_>>();
        let saving: Vec<Point> = left.iter().copied().filter(|point| !losing.contains(point)).collect();
        assert_eq!(saving, parse_moves(defences).unwrap());
        assert_eq!(losing.len() + saving.len(), left.len());
        assert!(saving.contains(&answer.point()));
        assert!(ranked(&answer, 11).is_empty(), "lost moves should not flood the log");
    }
}

#[test]
fn blocked_moves_are_not_played_until_they_are_freed() {
    let (mut engine, open_four) = (greeted(1, 2000), "h8a1i8c1j8e1k8g1");
    engine.is_silent_on("yxblock / 6,7 / 11,7 / done");
    assert!(!["6,7", "11,7"].contains(&analyse(&mut engine, open_four, "yxnbest 2").line.as_str()));
    engine.is_silent_on("yxblockundo / 11,7 / done");
    assert_eq!(engine.ask(&board(open_four)).line, "11,7");
    engine.is_silent_on("yxblock / 11,7 / done / yxblockreset / yxblock / 11,7 / done");
    assert_eq!(engine.ask(&board(open_four)).line, "6,7");
}

#[test]
fn balancing_moves_follow_the_target() {
    let mut engine = greeted(1, 150_000);
    for (command, count) in [("yxbalanceone", 1), ("yxbalancetwo", 2)] {
        let [low, high] = [-600, 600].map(|target| {
            let added =
                analyse(&mut engine, "f8h9c12", &format!("INFO max_node 150000 / {command} {target}"));
            let stones = [parse_moves("f8h9c12").unwrap(), added.points()].concat();
            Game::from_moves(Rule::Freestyle, Size::STANDARD, &stones).unwrap();
            assert_eq!(stones.len(), 3 + count);
            // A second opinion, turned to the side that asked.
            let check = engine.ask(&format!("yxhashclear / INFO max_node 5000 / {}", board_of(&stones)));
            check.score() * if count == 1 { -1 } else { 1 }
        });
        assert!(low + 100 < high, "{command}: {low} {high}");
    }
}

#[test]
fn balancing_ends_under_a_depth_limit_and_never_makes_five() {
    let mut engine = greeted(1, -1);
    let answer = analyse(&mut engine, "h8g8i8a1j8c1k8e1", "INFO max_depth 1 / yxbalanceone 9999");
    assert_ne!(answer.point(), point("l8"));
}

#[test]
fn the_swap2_steps_answer_in_messages() {
    let mut engine = greeted(1, 20_000);
    let mut step = |moves: &str, number: u8| {
        set_up(&mut engine, moves);
        let lines = engine.output_of(&format!("INFO rule 1 / yxswap2step{number}"));
        assert!(lines.iter().all(|line| line.starts_with("MESSAGE ")), "{lines:?}");
        lines
            .iter()
            .filter_map(|line| Some(line.strip_prefix("MESSAGE SWAP2 ")?.to_owned()))
            .collect::<Vec<_>>()
    };
    let proposal = step(QUIET, 1);
    let stone =
        |(line, name): (&String, &str)| parse_coord(&line.strip_prefix(name).unwrap().replace(' ', ","));
    let stones: HashSet<Point> = proposal.iter().zip(["MOVE1 ", "MOVE2 ", "MOVE3 "]).map(stone).collect();
    assert_eq!((proposal.len(), stones.len()), (3, 3));
    assert_eq!(step("a1h8o15", 2), ["SWAP1 NO"]);
    assert_eq!(step("h8a1i8", 2), ["SWAP1 YES"]);
    assert_eq!(step("a1h8o15i8o1", 3), ["SWAP2 NO"]);
    assert_eq!(step("h8a1i8o1j8", 3), ["SWAP2 YES"]);
    assert_eq!(engine.ask("turn 0,14").field("ev"), "+M3");
}

#[test]
fn the_hash_table_outlives_start_until_it_is_cleared() {
    let mut engine = greeted(0, 30_000);
    let empty = ["MESSAGE hash table 0.0% full, of 4096 KiB"];
    assert_eq!(engine.output_of("yxshowhashusage"), empty);
    let first = analyse(&mut engine, QUIET, "yxnbest 1").signature();
    engine.ok("start 15 15");
    assert_ne!(engine.output_of("yxshowhashusage"), empty);
    assert_eq!(engine.output_of("yxhashclear / yxshowhashusage"), empty);
    assert_eq!(analyse(&mut engine, QUIET, "yxnbest 1").signature(), first);
}

#[test]
fn every_search_prints_exactly_one_move_even_if_abandoned() {
    let mut engine = greeted(1, -1);
    let query = "yxquerydatabaseall / 7,7 / done";
    for search in [&board(QUIET), "yxnbest 3", "yxsearchdefend", "yxbalanceone 0", "yxbalancetwo 0"] {
        // The stop button, and an undo, which sends the new position without stopping.
        for (interruption, after) in [("yxstop / yxstop", &[][..]), ("start 15 15 / yxboard / done", &["OK"])]
        {
            set_up(&mut engine, QUIET);
            engine.send(search);
            std::thread::sleep(ms(20));
            assert!(!engine.ask(&format!("{query} / {interruption}")).points().is_empty());
            assert_eq!(engine.output_of("yxstop"), after, "{search}");
        }
    }
}

#[test]
fn what_it_lacks_is_read_to_the_end_and_named_when_the_user_asked() {
    let mut engine = greeted(1, 2000);
    set_up(&mut engine, "h8g8i8a1j8c1k8");
    engine.is_silent_on(
        "yxquerydatabaseall / 7,7 / 8,8 / done / yxquerydatabaseallt / done / yxquerydatabaseone / 7,7 / done / \
         yxquerydatabasetext / done / yxblockpathreset / yxdraw / yxresign / yxprintfeature",
    );
    let paths =
        ["setdatabase", "dbtotxt", "dbtotxtall", "dbtopos", "txttodb", "libtodb", "dbmerge", "dbsplit"];
    let paths = paths.map(|name| format!("yx{name} / C:\\my games\\end"));
    let others = [
        ("yxhashdump / end", "hash table"),
        ("yxhashload / board", "hash table"),
        ("yxblockpath / 7,7 / 8,8 / done", "paths"),
        ("yxblockpathundo / 7,7 / done", "paths"),
        ("yxforbid add 1 7 7", "forbidden"),
        ("yxdbcheck", "database"),
        ("yxsavedatabase", "database"),
        ("yxdeletedatabaseall wlinstep 9 / 7,7 / done", "database"),
        ("yxsetbestmovedatabase / 7,7 / done", "database"),
        ("yxeditlabeldatabase 3,4 \" / 7,7 / done", "database"),
        (r#"yxedittextdatabase "one \"line\\" / 7,7 / done"#, "database"),
        (r#"yxedittextdatabase "a \" / end / done / begin / last" / 7,7 / done"#, "database"),
    ];
    for (script, feature) in paths.iter().map(|script| (script.as_str(), "database")).chain(others) {
        let lines = engine.output_of(script);
        let is_remark =
            |line: &String| line.starts_with("MESSAGE Fivefold does not") && line.contains(feature);
        assert!(matches!(&lines[..], [line] if is_remark(line)), "{script}: {lines:?}");
    }
    assert_eq!(engine.ask("yxnbest 1").line, "11,7");
}
