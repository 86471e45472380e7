//! Engines that misbehave.

use serde_json::json;

use crate::support::*;

#[test]
fn a_faulty_engine_loses_that_game_with_the_reason_and_is_launched_again() {
    let cases = [
        ("exit", "crash", "3 after writing \"giving up\""),
        ("silent", "time", "did not answer within 1000 ms"),
        ("chatter", "time", "said \"MESSAGE still thinking\" and did not answer"),
        ("stderr", "time", "did not answer"),
        ("flood", "flood", "wrote over 16 MiB"),
        ("occupied", "illegal-move", "occupied"),
        ("99,99", "illegal-move", "played 99,99, but the point is off"),
        ("-1,256", "illegal-move", "played -1,256"),
        ("SWAP", "illegal-move", "SWAP in place of one move"),
        ("ERROR no such rule", "error", "said \"ERROR no such rule\""),
    ];
    let check = |(fault, ending, reason): (&str, &str, &str)| {
        let lab = Lab::new();
        let engines = mocks("", &format!("'fault={fault}' once=marker style=row log=b.log"));
        let clock =
            if matches!(ending, "time" | "error") { "--set b.turn-time=1s --set b.tolerance=0s" } else { "" };
        let results = lab.play(&format!("{engines} {clock} --fresh=false --games 4 --concurrency 1"));
        assert_holds(results["games"][0]["reason"].as_str().unwrap(), &["b ", reason]);
        assert_eq!(results["engines"][0]["forfeits"], json!({}), "{fault}");
        assert_eq!(results["engines"][1]["forfeits"], json!({ending: 1}), "{fault}");
        assert_eq!(results["pairings"][0]["pairs"], json!([1, 0, 1, 0, 0]), "{fault}");
        assert_eq!(results["pairings"][0]["without_forfeits"]["pairs"], json!([1, 0, 0, 0, 0]));
        assert_eq!(lab.read("b.log").matches("launched").count(), 2, "{fault}");
    };
    std::thread::scope(|scope| cases.into_iter().for_each(|case| _ = scope.spawn(move || check(case))));
}

#[test]
fn a_refused_start_ends_the_run_before_any_game() {
    for others in [mock("a", ""), mocks("", "")] {
        let lab = Lab::new();
        let engines = format!("{others} {}", mock("picky", "'start=ERROR size'"));
        fail(&mut lab.tournament(&engines), &["\"picky\"", "ERROR size"]);
        assert_eq!(lab.read("out/games.jsonl"), "");
        // The folder is not tied to settings that never played.
        assert_eq!(games(&lab.play(&format!("{} --games 2", mocks("", "")))).len(), 2);
    }
}

#[test]
fn a_game_that_never_began_is_replayed_and_the_right_engine_is_blamed() {
    let engines = mocks("", "fault=deaf once=marker style=row");
    let results = Lab::new().play(&format!("{engines} --games 2 --set b.start-time=1s"));
    assert_eq!([&results["engines"][0]["failed_starts"], &results["engines"][1]["failed_starts"]], [0, 1]);
    assert_eq!(results["pairings"][0]["without_forfeits"]["pairs"], json!([1, 0, 0, 0, 0]));
}

#[test]
fn an_engine_that_never_starts_stops_the_run() {
    let arguments = format!("{} --set b.start-time=50ms", mocks("", "fault=deaf"));
    fail(&mut Lab::new().tournament(&arguments), &["\"b\" failed to start", "did not answer"]);
}

#[test]
fn a_complaint_about_an_info_line_is_passed_on() {
    let arguments = format!("{} --games 2 --set 'b.info=misspelt 1'", mocks("", ""));
    let output = succeed(&mut Lab::new().tournament(&arguments));
    assert_holds(&output, &["\"b\" answered its settings with: ERROR unknown key", "2 of 2 games"]);
}

#[test]
fn a_crash_quotes_the_line_that_names_a_missing_library() {
    let lab = Lab::new();
    let words = "'last-words=Library x.dll not found\nImporting dlls failed'";
    let results = lab.play(&format!("{} --games 2", mocks(&format!("fault=exit {words}"), "")));
    assert_holds(results["games"][0]["reason"].as_str().unwrap(), &["x.dll not found"]);
}
