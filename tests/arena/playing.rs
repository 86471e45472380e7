//! What engines are told, and how games are scheduled, timed and judged.

use serde_json::json;

use crate::support::*;

#[test]
fn engines_learn_the_rule_and_their_own_stones_also_after_a_relaunch() {
    let lab = Lab::new();
    lab.write("openings.txt", "h8h9i8");
    let engines = mocks("log=a.log fault=exit once=marker style=row", "log=b.log");
    let results = lab
        .play(&format!("{engines} --rule 4 --openings openings.txt --games 2 --concurrency 1 --fresh=false"));

    let (a, b) = (lab.read("a.log"), lab.read("b.log"));
    assert_eq!([a.matches("launched").count(), b.matches("launched").count()], [2, 1]);
    for game in a.split("START 15\n").skip(1).chain(b.split("START 15\n").skip(1)) {
        assert!(game.find("INFO rule 4\n").unwrap() < game.find("BOARD").unwrap());
    }
    assert_holds(&a, &["BOARD\n7,7,2\n7,8,1\n8,7,2\nDONE", "BOARD\n7,7,1\n7,8,2\n8,7,1\n"]);
    assert_holds(&b, &["BOARD\n7,7,2\n7,8,1\n8,7,2\nDONE", "END"]);

    let outline =
        |game: &serde_json::Value| json!([game["black"], game["white"], game["winner"], game["ending"]]);
    assert_eq!(outline(&results["games"][0]), json!(["b", "a", "black", "crash"]));
    assert_eq!(outline(&results["games"][1]), json!(["a", "b", "black", "five"]));
    assert_eq!([&results["engines"][0]["wins"], &results["engines"][1]["wins"]], [1, 1]);
}

#[test]
fn limits_reach_the_engine_they_are_set_for() {
    let lab = Lab::new();
    let limits = "--preset fast --nodes 500 --threads 1 --info 'shared 1' --size 9x7 --games 2";
    let own = "--set b.turn-time=50ms --set b.increment=2s --set b.depth=3 --set b.memory=1GB --set 'b.info=own x y'";
    lab.play(&format!("{} {limits} {own} --concurrency 1", mocks("log=a.log", "log=b.log")));
    let (a, b) = (lab.read("a.log"), lab.read("b.log"));
    for log in [&a, &b] {
        assert_holds(log, &["RECTSTART 9,7\n", "timeout_match 120000\n", "max_node 500\n", "thread_num 1\n"]);
    }
    assert_holds(
        &a,
        &["timeout_turn 5000\n", "max_memory 367001600\n", "INFO shared 1\n", "time_left 120000\n"],
    );
    assert_holds(
        &b,
        &["timeout_turn 50\n", "max_depth 3\n", "max_memory 1073741824\n", "shared 1\nINFO own x y\n"],
    );
    assert!(!a.contains("max_depth") && !a.contains("own"));
    assert!(times_left(&b).iter().any(|&left| left > 120_000), "the increment is never added");
}

fn times_left(log: &str) -> Vec<u64> {
    log.lines().filter_map(|line| line.strip_prefix("INFO time_left ")?.parse().ok()).collect()
}

#[test]
fn the_game_clock_runs_down_and_starts_afresh() {
    let lab = Lab::new();
    let engines = mocks("log=a.log sleep=300", "");
    let clocks = "--set a.game-time=1s --set a.tolerance=0s --turn-time 30s";
    let results = lab.play(&format!("{engines} {clocks} --games 2 --concurrency 1"));
    assert_eq!(results["engines"][0]["forfeits"], json!({"time": 2}));
    for game in lab.read("a.log").split("START").skip(1) {
        let left = times_left(game);
        assert!(left[0] == 1000 && (2..=4).contains(&left.len()), "{left:?}");
        assert!(left.windows(2).all(|pair| pair[1] <= pair[0] - 300), "{left:?}");
    }
}

#[test]
fn a_slow_start_is_not_charged_and_many_parallel_games_get_a_warning() {
    let lab = Lab::new();
    let engines = mocks("start-sleep=2000 style=row", "");
    let output =
        succeed(&mut lab.tournament(&format!("{engines} --games 2 --tolerance 1s --concurrency 9999")));
    assert_holds(&output, &["9999 games at a time"]);
    assert_eq!(lab.results("out")["engines"][0]["forfeits"], json!({}));
}

#[test]
fn a_hundred_games_on_every_core_lose_none_on_time() {
    let lab = Lab::new();
    lab.write("openings.txt", "a1h8b1h9c1");
    let engines = mocks("sleep=20 style=row", "sleep=20");
    let results = lab
        .play(&format!("{engines} --openings openings.txt --draw-after 7 --turn-time 200ms --tolerance 1s"));
    assert_eq!(results["pairings"][0]["draws"], 100);
    assert!(results["engines"][0]["mean_move_ms"].as_f64().unwrap() >= 20.0);
    assert!(games(&results).iter().all(|game| game["ending"] == "length" && game["moves"][2].is_null()));
}

#[test]
fn replies_are_read_however_they_are_dressed() {
    let play = |arguments: &str| {
        let engines = mocks(&format!("style=row {arguments}"), "");
        without_measurements(Lab::new().play(&format!("{engines} --games 2 --concurrency 1")))
    };
    let plain = play("");
    assert_eq!(plain["engines"][0]["wins"], 2);
    for arguments in [
        "eol='\r'",
        "eol='\r\n\r\n'",
        "drip=2",
        "'start=OK - ready'",
        "'say=MESSAGE 3,4\nDEBUG 3,4\nERROR unknown key\nwarming up'",
        "'prefix=SUGGEST '",
    ] {
        assert_eq!(play(arguments), plain, "{arguments:?}");
    }
}

#[test]
fn round_robin_and_gauntlet_play_each_opening_with_both_colours() {
    for (flag, expected) in [("", "ab ba ac ca bc cb"), ("--gauntlet", "ab ba ac ca")] {
        let lab = Lab::new();
        lab.write("openings.txt", "h8a9\n0,0, 1,1\n");
        let engines = format!("{} {}", mocks("style=row", "seed=1"), mock("c", "seed=2"));
        let results = lab.play(&format!("{engines} {flag} --games 4 --openings openings.txt"));
        let rounds = games(&results).chunks(games(&results).len() / 2);
        for (round, opening) in rounds.zip([json!(["h8", "a9"]), json!(["h8", "i9"])]) {
            let players =
                round.iter().map(|g| [&g["black"], &g["white"]].map(|n| n.as_str().unwrap()).concat());
            assert_eq!(players.collect::<Vec<_>>().join(" "), expected);
            assert!(round.iter().all(|game| game["opening"] == opening));
        }
        let rating = |engine: usize| results["engines"][engine]["rating"]["value"].as_f64().unwrap();
        assert!(rating(0) > rating(1).max(rating(2)) && (0..3).map(rating).sum::<f64>().abs() < 1e-6);
    }
}

#[test]
fn the_referee_applies_the_chosen_rule() {
    // Black's first free point, c1, makes six in a row.
    for (rule, expected) in [
        ("freestyle", json!(["black", "five"])),
        ("renju", json!(["white", "foul"])),
        ("standard", json!([null, "length"])),
    ] {
        let lab = Lab::new();
        lab.write("openings.txt", "a1a9b1c9d1e9e1g9f1i9");
        let engines = mocks("style=row", "style=row");
        let results =
            lab.play(&format!("{engines} --rule {rule} --openings openings.txt --games 2 --draw-after 11"));
        assert!(
            games(&results).iter().all(|game| json!([game["winner"], game["ending"]]) == expected),
            "{rule}"
        );
    }
}

#[test]
fn adjudication_needs_both_engines_to_agree() {
    for (scores, wins, draws) in
        [(["900", "-M4"], 2, 0), (["5", "-10"], 0, 2), (["900", "900"], 0, 0), (["0", "?"], 0, 0)]
    {
        let [a, b] = scores.map(|score| format!("'say=MESSAGE depth 3 ev {score}'"));
        let rules = "--adjudicate-win 800,2 --adjudicate-draw 10,2 --games 2";
        let results = Lab::new().play(&format!("{} {rules}", mocks(&a, &format!("{b} style=row"))));
        assert_eq!(
            [&results["engines"][0]["wins"], &results["engines"][0]["draws"]],
            [wins, draws],
            "{scores:?}"
        );
        for game in games(&results) {
            let was_cut_short =
                game["ending"] == "adjudication" && game["moves"].as_array().unwrap().len() == 4;
            assert_eq!(was_cut_short, wins + draws > 0);
        }
    }
}

#[test]
fn swap2_settles_colours_as_the_engines_choose() {
    for (answers, choice, stones, proposer_is) in [
        ("after3=0", "black", 3, "white"),
        ("after3=1", "white", 4, "black"),
        ("after3=2 after5=0", "two-stones", 5, "black"),
        ("after3=2 after5=1", "two-stones", 6, "white"),
    ] {
        let lab = Lab::new();
        let engines = mocks(&format!("{answers} style=row log=a.log"), answers);
        let results = lab.play(&format!("{engines} --swap2 --games 2 --concurrency 1"));
        for (game, [proposer, chooser]) in games(&results).iter().zip([["a", "b"], ["b", "a"]]) {
            assert_eq!(game["swap2"], json!({"proposer": proposer, "chooser": chooser, "choice": choice}));
            assert_eq!(
                (&game[proposer_is], game["opening"].as_array().unwrap().len()),
                (&json!(proposer), stones)
            );
            assert_eq!(
                (&game[game["winner"].as_str().unwrap()], &game["ending"]),
                (&json!("a"), &json!("five"))
            );
        }
        assert_eq!(results["swap2"]["proposer"], json!({"wins": 1, "draws": 0, "losses": 1}));
        assert_holds(&lab.read("a.log"), &["SWAP2BOARD\nDONE", "\nBOARD\n"]);
    }
}

#[test]
fn a_bad_swap2_answer_counts_against_the_chooser() {
    let results = Lab::new().play(&format!("{} --swap2 --games 2", mocks("after3=3", "after3=3")));
    assert_eq!([&results["swap2"]["proposer"]["wins"], &results["swap2"]["chooser"]["losses"]], [2, 2]);
    assert_eq!(results["engines"][1]["forfeits"], json!({"illegal-move": 1}));
}

#[test]
fn sprt_stops_early_with_the_same_verdict_at_any_concurrency() {
    for (engines, verdict) in [(mocks("style=row", ""), "H1"), (mocks("", "style=row"), "H0")] {
        let [one, three] =
            [1, 3].map(|games| Lab::new().play(&format!("{engines} --sprt -10,30 --concurrency {games}")));
        assert_eq!(one["sprt"]["verdict"], verdict);
        assert_eq!(one["sprt"], three["sprt"]);
        assert!(games(&one).len() < 2000);
    }
}

#[test]
fn with_no_engine_named_fivefold_plays_itself_in_a_folder_of_its_own() {
    let lab = Lab::new();
    let command = || lab.command("tournament --games 2 --nodes 300 --memory 30MB --size 10");
    assert_holds(&succeed(&mut command()), &["2 of 2 games", "fivefold-1 vs fivefold-2"]);
    succeed(&mut command());
    let [folder] = &lab.files("tournaments")[..] else {
        panic!("the same command must find its folder again")
    };
    let results = lab.results(folder.to_str().unwrap());
    assert_eq!(results["pairings"][0]["without_forfeits"]["pairs"], json!([0, 0, 1, 0, 0]));
    assert!(results["games"][0]["moves"][0]["depth"].is_u64());
}
