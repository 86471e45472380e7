//! Under default settings, no engine is rated for something other than its play.

use serde_json::json;

use crate::support::*;

/// A tournament with none of the tests' usual allowances.
fn by_default(lab: &Lab, arguments: &str) -> String {
    succeed(&mut lab.command(&format!("tournament {arguments} --out out")))
}

#[test]
fn an_engine_that_clears_its_board_only_on_restart_plays_the_same_games() {
    let play = |arguments: &str, options: &str| {
        let lab = Lab::new();
        let engines = mocks(&format!("{arguments} log=a.log"), "seed=1");
        let results = lab.play(&format!("{engines} {options} --size 7 --games 6 --concurrency 1"));
        (without_measurements(results), lab.read("a.log").matches("launched").count())
    };
    let (plain, _) = play("", "");
    assert_eq!(play("template=1", ""), (plain.clone(), 6));
    assert_eq!(play("template=1", "--fresh=false"), (plain.clone(), 1));
    assert_eq!(play("template=1 fault=no-restart", "--fresh=false"), (plain, 6));
}

#[test]
fn an_engine_that_is_not_ready_just_after_its_move_needs_no_option() {
    let lab = Lab::new();
    by_default(
        &lab,
        &format!("{} --games 2 --turn-time 30s --set a.pause=0s", mocks("", "busy=15 style=row")),
    );
    assert_eq!(lab.results("out")["engines"][1]["wins"], 2);
}

#[test]
fn the_default_clock_is_one_that_gomocup_engines_can_play_on() {
    let lab = Lab::new();
    let output = by_default(&lab, &format!("{} --games 2", mocks("log=a.log style=row", "")));
    assert_holds(&lab.read("a.log"), &["timeout_turn 1000\n", "timeout_match 60000\n", "time_left 60000\n"]);
    assert_holds(&output, &["200ms tolerance"]);
    succeed(
        &mut lab
            .tournament(&format!("{} --games 2 --turn-time 1s --out b", mocks("log=b.log style=row", ""))),
    );
    assert_holds(&lab.read("b.log"), &["timeout_match 2147483647\n", "time_left 2147483647\n"]);
}

#[test]
fn a_slow_engine_is_forgiven_its_first_move_and_then_loses_on_time() {
    let lab = Lab::new();
    let engines = mocks("sleep=300 style=row", "");
    by_default(&lab, &format!("{engines} --games 2 --turn-time 100ms --set b.tolerance=30s"));
    let totals = &lab.results("out")["engines"][0];
    assert_eq!((&totals["forfeits"], &totals["late_replies"]), (&json!({"time": 2}), &json!(2)));
}

#[test]
fn replies_within_the_tolerance_are_counted_as_late() {
    let lab = Lab::new();
    let engines = mocks("sleep=20 style=row", "");
    let output =
        succeed(&mut lab.tournament(&format!("{engines} --games 2 --turn-time 30s --set a.turn-time=10ms")));
    let results = lab.results("out");
    assert_eq!([&results["engines"][0]["late_replies"], &results["engines"][1]["late_replies"]], [10, 0]);
    assert_holds(&output, &["Late replies"]);
}

#[test]
fn identical_pairs_count_once_and_give_no_verdict() {
    let lab = Lab::new();
    lab.write("one.txt", "h8i9j8");
    let output =
        succeed(&mut lab.tournament(&format!("{} --openings one.txt --sprt 0,10", mocks("style=row", ""))));
    let results = lab.results("out");
    assert!(results["sprt"]["verdict"].is_null() && games(&results).len() < 2000);
    assert_eq!([&results["sprt"]["pairs"], &results["pairings"][0]["pairs"]], [&json!([0, 0, 0, 0, 1]); 2]);
    assert_eq!(results["distinct_pairs"], 1);
    for text in [output, lab.read("out/report.html")] {
        assert_holds(&text, &["Only 1 of ", "the games only repeat themselves"]);
    }
    assert_eq!(lab.read("out/games.pgn").matches("[Round ").count() / 2, 1);
}

#[test]
fn an_engine_that_would_not_keep_to_a_node_limit_is_refused_before_any_game() {
    for (arguments, limit, reason) in [
        ("unknown=max_node", "--nodes 1000", "does not know the limit on nodes: it said \"UNKNOWN"),
        ("sleep=450", "--nodes 1000", "ignores the limit on nodes"),
        ("unknown=max_depth", "--depth 3", "does not know the limit on depth"),
    ] {
        let lab = Lab::new();
        fail(&mut lab.tournament(&format!("{} {limit}", mocks("", arguments))), &["engine \"b\"", reason]);
        assert_eq!(lab.read("out/games.jsonl"), "");
    }
    let other_key = Lab::new().play(&format!("{} --nodes 1000 --games 2", mocks("", "unknown=game_type")));
    assert_eq!(games(&other_key).len(), 2);
}

#[test]
fn an_old_result_is_not_shown_as_new() {
    let lab = Lab::new();
    let arguments = format!("{} --games 2", mocks("style=row", ""));
    assert!(!succeed(&mut lab.tournament(&arguments)).contains("earlier"));
    let results = lab.results("out");
    let date = &results["games"][1]["finished"].as_str().unwrap()[..4];
    let expected = format!("All 2 games were played earlier, the last on {date}");
    assert_holds(&succeed(&mut lab.tournament(&arguments)), &[&expected, "none now"]);
}

#[test]
fn renju_is_drawn_where_the_engine_expects_it() {
    let lab = Lab::new();
    lab.write("long.txt", include_str!("../fixtures/tournaments/renju-199-stones.txt"));
    let results = lab.play("--rule renju --openings long.txt --games 2 --nodes 200");
    assert!(games(&results).iter().all(|game| game["reason"] == "no win after 200 stones"));
}
