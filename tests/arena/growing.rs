//! Tournaments that grow, resume from their folder alone, or were begun in version 1.

use std::collections::BTreeSet;
use std::{env, fs};

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::support::*;

const VERSION_1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/tournaments/version-1");

/// What was played, whatever its number.
fn plays(results: &Value) -> BTreeSet<String> {
    let play = |game: &Value| {
        without_measurements(json!([game["black"], game["white"], game["opening"], game["moves"]]))
            .to_string()
    };
    games(results).iter().map(play).collect()
}

#[test]
fn a_match_grows_by_games_and_then_by_an_engine() {
    let lab = Lab::new();
    let (two, third) = (mocks("seed=1", "seed=2") + " --size 9", mock("c", "seed=3"));
    let first = lab.play(&format!("{two} --games 4"));
    let journal = lab.read("out/games.jsonl");
    let second = lab.play(&format!("{two} --games 8"));
    let grown = lab.play(&format!("{third} {two} --games 8"));
    assert_eq!([&first, &second, &grown].map(|results| games(results).len()), [4, 8, 24]);
    assert_eq!((&games(&grown)[..4], &games(&grown)[..8]), (games(&first), games(&second)));
    assert!(lab.read("out/games.jsonl").starts_with(&journal));

    let last = lab.play(&format!("{two} {third} --games 10"));
    assert_eq!(&games(&last)[..24], games(&grown));
    let at_once = Lab::new().play(&format!("{two} {third} --games 10"));
    assert_eq!((plays(&last), &last["pairings"]), (plays(&at_once), &at_once["pairings"]));
}

#[test]
fn growth_that_is_refused_or_fails_changes_nothing() {
    let lab = Lab::new();
    let two = mocks("seed=1", "seed=2");
    lab.play(&format!("{two} --games 4 --gauntlet"));
    let before = lab.read("out/tournament.json");
    for (arguments, reason) in [
        (format!("{two} --games 2"), "games was 4 and is now 2"),
        (format!("{two} --games 8 --rule caro"), "rule was"),
        (format!("{two} --games 8 --seed 3"), "the openings were different"),
        (format!("{} {} --games 4", mock("a", "seed=1"), mock("c", "")), "engine \"b\" is missing"),
        (format!("{} {two} --games 4", mock("c", "")), "the gauntlet's first engine was \"a\""),
        (format!("{two} {} --games 4", mock("c", "'start=ERROR size'")), "\"c\" refused"),
    ] {
        fail(&mut lab.tournament(&format!("{arguments} --gauntlet")), &[reason]);
        assert_eq!(lab.read("out/tournament.json"), before);
    }
}

#[test]
fn the_folder_alone_resumes_and_grows_from_anywhere() {
    let lab = Lab::new();
    lab.write("list.txt", "c3\nd4\ne5\nc5\n");
    lab.write("elsewhere/.keep", "");
    let set_up =
        format!("{} --size 7 --rule caro --openings list.txt --seed 2", mocks("log=a.log", "seed=2"));
    let set_up = set_up + " --set b.nodes=5 --info 'x 1'";
    let whole = without_measurements(lab.play(&format!("{set_up} --games 4")));
    lab.write("out/games.jsonl", format!("{}\n", lab.read("out/games.jsonl").lines().next().unwrap()));
    let resume = |arguments: &str| {
        succeed(
            lab.command(&format!("tournament --out ../out {arguments}")).current_dir(lab.path("elsewhere")),
        );
        lab.results("out")
    };
    fs::rename(lab.path("list.txt"), lab.path("moved.txt")).unwrap();
    assert_eq!(without_measurements(resume("")), whole);
    fs::rename(lab.path("moved.txt"), lab.path("list.txt")).unwrap();
    assert_eq!(games(&resume("--games 8")).len(), 8);
    assert_eq!(games(&resume(&mock("c", "seed=3"))).len(), 24);
    assert_eq!(lab.files("elsewhere").len(), 1, "an engine ran in the wrong folder");
}

#[test]
fn a_share_resumes_as_that_share() {
    let lab = Lab::new();
    lab.play(&format!("{} --size 7 --games 8 --shard 2/2", mocks("", "")));
    succeed(&mut lab.command("tournament --out out --games 12"));
    let numbers: Vec<_> = games(&lab.results("out")).iter().map(|game| game["number"].clone()).collect();
    assert_eq!(numbers, [3, 4, 7, 8, 11, 12]);
}

/// Whether everything in `old` stands unchanged in `new`.
fn is_within(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(fields), _) => fields.iter().all(|(key, value)| is_within(value, &new[key])),
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| is_within(old, new))
        }
        // Logarithms differ in their last digits from system to system.
        (Value::Number(old), Value::Number(new)) => {
            (old.as_f64().unwrap() - new.as_f64().unwrap()).abs() < 1e-6
        }
        _ => old == new,
    }
}

#[test]
fn folders_of_version_1_open_whole_and_resume_with_their_own_command() {
    // Unless this variable names the engine that played them, today's stands in for it.
    let released = env::var("FIVEFOLD_RELEASED_ENGINE").ok();
    let engine = released.as_deref().unwrap_or(env!("CARGO_BIN_EXE_pbrain-fivefold"));
    let hash = format!("{:x}", Sha256::digest(fs::read(engine).unwrap()));
    let engines = format!("--engine 'fivefold-1={engine}' --engine 'fivefold-2={engine}'");
    for (name, command, count) in
        [("tournament", "--rule renju", 4), ("tournament-swap2", "--rule standard --swap2", 2)]
    {
        let lab = Lab::new();
        let stored = |file| fs::read_to_string(format!("{VERSION_1}/{name}/{file}")).unwrap();
        for file in ["tournament.json", "games.jsonl"] {
            lab.write(&format!("out/{file}"), stored(file));
        }
        succeed(&mut lab.command("report out"));
        assert!(
            is_within(&serde_json::from_str(&stored("results.json")).unwrap(), &lab.results("out")),
            "{name}"
        );
        assert_eq!(records(&lab.path("out/games.sgf")).len(), count);
        fail(&mut lab.command("tournament --out out"), &["the program", "has changed"]);
        assert_eq!(lab.read("out/tournament.json"), stored("tournament.json"));

        let settings: Value = serde_json::from_str(&stored("tournament.json")).unwrap();
        let old_hash = settings["engines"][0]["sha256"].as_str().unwrap();
        assert_eq!(hash == old_hash, released.is_some());
        let moved = stored("tournament.json").replace(r#""pbrain-fivefold""#, &json!(engine).to_string());
        lab.write("out/tournament.json", moved.replace(old_hash, &hash));
        let first_line = format!("{}\n", stored("games.jsonl").lines().next().unwrap());
        lab.write("out/games.jsonl", &first_line);
        succeed(&mut lab.command("tournament --out out"));
        assert_eq!(games(&lab.results("out")).len(), count);
        // Its Swap2 proposals are random.
        if released.is_some() && !command.contains("swap2") {
            assert_eq!(
                plays(&lab.results("out")),
                plays(&serde_json::from_str(&stored("results.json")).unwrap())
            );
        }
        succeed(&mut lab.command(&format!("tournament {engines} {command} --nodes 300 --games 6 --out out")));
        assert_eq!(games(&lab.results("out")).len(), 6);
        assert!(lab.read("out/games.jsonl").starts_with(&first_line));
        assert_holds(&lab.read("out/tournament.json"), &["\"version\": 2"]);
    }
}
