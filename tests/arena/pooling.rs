//! Separate runs in one table, and ratings on a known scale.

use serde_json::{Value, json};

use crate::support::*;

fn play(lab: &Lab, out: &str, opponent: &str, options: &str) {
    let engines =
        format!("{} {}", mock("a", "seed=1"), mock(opponent, &format!("seed={}", opponent.len() + 1)));
    succeed(&mut lab.tournament(&format!("{engines} --size 7 --games 12 {options} --out {out}")));
}

fn rating(results: &Value, engine: usize) -> f64 {
    results["engines"][engine]["rating"]["value"].as_f64().unwrap()
}

#[test]
fn pooled_runs_rate_as_the_gauntlet_that_they_make_up() {
    let lab = Lab::new();
    play(&lab, "one", "b", "");
    play(&lab, "two", "cc", "");
    assert_holds(&succeed(&mut lab.command("report one two --out both")), &["24 games of 2 runs"]);
    let pooled = lab.results("both");
    play(&lab, "gauntlet", "b", &format!("{} --gauntlet", mock("cc", "seed=3")));
    let gauntlet = lab.results("gauntlet");
    assert_eq!(pooled["pairings"], gauntlet["pairings"]);
    assert_eq!(
        without_measurements(pooled["engines"].clone()),
        without_measurements(gauntlet["engines"].clone())
    );
    assert_eq!(
        (&pooled["games"][23]["number"], records(&lab.path("both/games.sgf")).len()),
        (&json!(24), 24)
    );

    assert_holds(&succeed(&mut lab.command("report one two --out both --pin b=2400")), &["2400 (pinned)"]);
    let pinned = lab.results("both");
    assert!((rating(&pinned, 2) - 2400.0 - (rating(&pooled, 2) - rating(&pooled, 1))).abs() < 1e-6);
    fail(&mut lab.command("report one two --out one"), &["would be overwritten"]);
}

#[test]
fn a_second_run_adds_only_its_new_pairs() {
    let lab = Lab::new();
    play(&lab, "one", "b", "");
    play(&lab, "shuffled", "b", "--seed 9");
    play(&lab, "same", "b", "--memory 1GB");
    succeed(&mut lab.command("report one shuffled same --out all"));
    let results = lab.results("all");
    assert_eq!(results["games_played"], 36);
    assert_eq!([&results["distinct_pairs"], &results["repeated_pairs"]], [12, 6]);
}

#[test]
fn a_match_is_pinned_by_its_own_elo() {
    let lab = Lab::new();
    play(&lab, "out", "b", "--pin b=2000");
    let results = lab.results("out");
    let lead = results["pairings"][0]["elo"]["value"].as_f64().unwrap();
    assert_eq!([rating(&results, 0), rating(&results, 1)], [2000.0 + lead, 2000.0]);
}

#[test]
fn runs_that_differ_are_not_pooled() {
    let lab = Lab::new();
    play(&lab, "base", "b", "");
    play(&lab, "rule", "cc", "--rule standard");
    play(&lab, "clock", "cc", "--turn-time 5s");
    play(&lab, "player", "cc", "--info 'style bold'");
    let strangers = format!("{} {} --size 7 --games 2 --nodes 9", mock("x", ""), mock("y", ""));
    succeed(&mut lab.tournament(&format!("{strangers} --out strangers")));
    for (run, difference) in [
        ("rule", r#"rule was "freestyle" and is now "standard""#),
        ("clock", r#"engine "a": game-time was "1m" and is now not set"#),
        ("player", r#"engine "a": info was []"#),
        ("strangers", "game-time was"),
    ] {
        fail(&mut lab.command(&format!("report base {run} --out mixed")), &["cannot be pooled", difference]);
        assert!(!lab.path("mixed").exists());
    }
}

#[test]
fn a_league_names_a_leader_only_as_far_as_the_games_show_one() {
    let verdict = |first: &str, games: usize| {
        let engines = format!("{} {}", mocks(first, "seed=1"), mock("c", "seed=1"));
        succeed(&mut Lab::new().tournament(&format!("{engines} --games {games} --size 9")))
    };
    assert_holds(&verdict("seed=1", 2), &["are level at the top"]);
    assert_holds(&verdict("style=row", 2), &["a (score 100.0%) is rated highest, but its interval overlaps"]);
    assert_holds(&verdict("style=row", 20), &["is rated highest, clearly ahead of"]);
}
