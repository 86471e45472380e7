//! Tournaments of Reversi, between NBoard engines and Botzone bots.

use fivefold::game::Side;
use fivefold::reversi::{Move, record};
use serde_json::{Value, json};

use crate::support::*;

#[cfg(unix)]
const BOT: &str = env!("CARGO_BIN_EXE_fivefold-reversi");
const SPARRING: &str = "--game reversi --engine a=fivefold-reversi --set a.depth=1";
/// After it, black has no move and white has.
const BLACK_MUST_PASS: &str = "f5f6d3g5h5h4f7h6";

/// Engine `b`: a shell script, in which `$1` is the real bot.
#[cfg(unix)]
fn scripted(lab: &Lab, protocol: &str, script: &str) -> String {
    lab.write("b.sh", script);
    format!("{SPARRING} --engine 'b=sh b.sh \"{BOT}\"' --set b.protocol={protocol} --concurrency 1")
}

fn assert_played_out(results: &Value) {
    assert!(games(results).iter().all(|game| game["ending"] == "discs"), "{:#}", results["games"]);
}

#[test]
fn a_match_is_played_in_pairs_and_recorded_and_grows_from_its_folder() {
    let lab = Lab::new();
    let first = lab.play("--game reversi --games 4 --depth 1 --set fivefold-1.depth=3");
    assert_holds(&succeed(&mut lab.command("tournament --out out --games 6")), &["reversi: 6 of 6 games"]);
    let results = lab.results("out");
    assert_eq!((&games(&results)[..4], &results["game"]), (games(&first), &json!("reversi")));
    assert_eq!(results["distinct_pairs"], 3);
    assert_played_out(&results);
    for pair in games(&results).chunks(2) {
        assert_eq!((&pair[0]["opening"], &pair[0]["black"]), (&pair[1]["opening"], &pair[1]["white"]));
    }
    let records = record::read(&lab.read("out/games.ggf")).unwrap();
    assert_eq!(records.len(), 6);
    for (record, game) in records.iter().zip(games(&results)) {
        let end = record.game.position();
        let [black, white] = Side::BOTH.map(|side| end.count(side));
        assert!(end.is_over());
        assert_eq!(game["discs"], json!({"black": black, "white": white}));
        assert_eq!(
            game["winner"],
            json!(Side::BOTH.into_iter().find(|&side| end.count(side) > end.count(!side)))
        );
        assert_eq!(record.tag("PB"), game["black"].as_str());
        assert!(game["moves"][0]["score"].is_number());
    }
    fail(&mut lab.tournament("--games 6"), &[r#"game was "reversi" and is now "gomoku""#]);
}

#[test]
fn the_built_in_openings_are_followed_by_their_legal_reflections() {
    let lab = Lab::new();
    let set = fivefold::arena::openings::reversi::built_in().len();
    lab.play(&format!("--game reversi --games {} --depth 1 --shard 1/100000", 8 * set));
    let used = record::read(&lab.read("out/openings-used.txt")).unwrap();
    let ends: std::collections::HashSet<_> =
        used.iter().map(|used| used.game.position().to_string()).collect();
    assert!(set >= 250 && ends.len() > 3 * set, "{set} openings gave {} positions", ends.len());
}

#[test]
fn a_bot_is_launched_for_each_move_unless_it_may_keep_running_and_is_asked_for_its_passes() {
    for (protocol, fresh) in
        [("botzone", true), ("botzone", false), ("botzone-simple", true), ("botzone-simple", false)]
    {
        let lab = Lab::new();
        lab.write("pass.txt", BLACK_MUST_PASS);
        let bot =
            format!("--engine 'b=fivefold-reversi --level 1 --keep-running' --set b.protocol={protocol}");
        let results =
            lab.play(&format!("{SPARRING} {bot} --set b.fresh={fresh} --openings pass.txt --games 2 --log"));
        assert_played_out(&results);
        let records = record::read(&lab.read("out/games.ggf")).unwrap();
        for (game, record) in games(&results).iter().zip(records) {
            assert_eq!(record.game.moves()[8], Move::Pass);
            let (side, name) =
                if game["black"] == "b" { (Side::Black, "black") } else { (Side::White, "white") };
            let turns = record.game.positions()[8..record.game.moves().len()].iter();
            let turns = turns.filter(|position| position.to_move() == side).count();
            let launches =
                lab.read(&format!("out/logs/00000{}_2_b.log", game["number"])).matches("launching").count();
            assert_eq!(
                (&game["usage"][name]["moves"], launches),
                (&json!(turns), if fresh { turns } else { 1 })
            );
        }
    }
}

#[cfg(unix)]
#[test]
fn a_bot_gets_its_data_back_and_may_read_to_the_end_of_its_input() {
    // The data is more than a pipe holds, and the answer has no line break.
    let json = r#"cat > turn; grep -cE '"x +y"' turn >> seen
        printf '{"data":"x%90000sy",%s' '' "$("$1" --level 1 < turn | cut -c2-)""#;
    let simple = r#"cat > turn; grep -c '^kept$' turn >> seen; "$1" --level 1 < turn; printf '\r\nkept\r\n'"#;
    for (protocol, script) in [("botzone", json), ("botzone-simple", simple)] {
        let lab = Lab::new();
        let results = lab.play(&format!("{} --games 2", scripted(&lab, protocol, script)));
        assert_played_out(&results);
        let seen = lab.read("seen");
        assert!(seen.starts_with("0\n1\n") && seen.matches('0').count() == 2, "{protocol}: {seen}");
    }
}

#[cfg(unix)]
#[test]
fn a_wrong_answer_loses_with_the_reason() {
    let nboard = |answer| {
        format!(
            "while read -r word rest; do case $word in ping) echo pong $rest;; go) echo '{answer}';; esac; done"
        )
    };
    for (protocol, script, ending, reason) in [
        ("botzone-simple", "echo -1 -1".to_owned(), "illegal-move", "b passed, but a pass is not allowed"),
        ("botzone-simple", "echo 0 0".to_owned(), "illegal-move", "b played a1, but the move turns no disc"),
        ("botzone", "echo thinking".to_owned(), "illegal-move", "b answered \"thinking\": broken JSON"),
        ("botzone", "echo no weights >&2; exit 3".to_owned(), "crash", "no weights"),
        ("nboard", nboard("=== PA"), "illegal-move", "b passed, but"),
        ("nboard", nboard("=== Z9"), "illegal-move", "is not a square"),
    ] {
        let lab = Lab::new();
        lab.write("start.txt", "f5d6");
        let results =
            lab.play(&format!("{} --games 2 --openings start.txt", scripted(&lab, protocol, &script)));
        assert_eq!(results["engines"][1]["forfeits"], json!({ending: 2}), "{script}");
        assert_holds(results["games"][0]["reason"].as_str().unwrap(), &[reason]);
        assert_holds(&lab.read("out/games.ggf"), &["RE[+64.000:r]", "RE[-64.000:r]"]);
    }
}

#[cfg(unix)]
#[test]
fn an_nboard_engine_gets_a_game_clock_by_default_and_no_limit_that_it_cannot_know() {
    let script = "while read -r word rest; do echo $word $rest >> heard
        case $word in ping) echo pong $rest;; go) echo '=== A1';; esac; done";
    let lab = Lab::new();
    let engines = scripted(&lab, "nboard", script);
    let output = succeed(&mut lab.tournament(&format!("{engines} --games 2 --set 'b.info=contempt 2'")));
    assert_holds(&output, &["b: 1m a game, 30s tolerance"]);
    assert_holds(&lab.read("heard"), &["nboard 2\nset contempt 2\nping 1\n", "TI[1:00]"]);
    fail(
        &mut lab.tournament(&format!("{engines} --nodes 100 --out nodes")),
        &["\"b\" cannot be limited by nodes"],
    );
}

#[test]
fn mistakes_are_named_before_anything_is_written() {
    let lab = Lab::new();
    lab.write("bad.txt", "f5d6\nf5a1\n");
    for (arguments, expected) in [
        ("--game chess", &["gomoku", "reversi"][..]),
        ("--game reversi --rule renju", &["--rule is not for Reversi"]),
        ("--game reversi --swap2", &["--opening-rule is not for Reversi"]),
        ("--game reversi --openings bad.txt", &["bad.txt", "line 2", "a1"]),
        ("--game reversi --protocol botzone --depth 3", &["cannot be sent --nodes, --depth"]),
        ("--protocol nboard", &["its protocol is not for this --game"]),
    ] {
        fail(&mut lab.tournament(arguments), expected);
        assert!(!lab.path("out").exists(), "{arguments}");
    }
}
