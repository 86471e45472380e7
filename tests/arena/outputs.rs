//! The files that a tournament leaves.

use std::fs;
use std::process::Stdio;

use fivefold::game::Rule;
use serde_json::json;

use crate::support::*;

#[test]
fn every_format_tells_the_same_games() {
    let lab = Lab::new();
    let engines = mocks("'say=MESSAGE depth 8-14 ev -35' seed=1", "'say=MESSAGE Depth 2 | Eval +M3'");
    let results = lab.play(&format!("{engines} --games 20 --size 8 --rule caro --log"));
    let collection = records(&lab.path("out/games.sgf"));
    let pgn = lab.read("out/games.pgn");
    let entries: Vec<&str> = pgn.split("[Event ").skip(1).collect();
    let files = lab.files("out/games");
    assert_eq!([collection.len(), entries.len(), files.len(), lab.files("out/logs").len() / 2], [20; 4]);
    for (index, game) in games(&results).iter().enumerate() {
        let psq = records(&files[index]).remove(0);
        for record in [&psq, &collection[index]] {
            let replay = record.main_game().unwrap();
            let outcome = replay.outcome().unwrap();
            assert_eq!(record.rule, Some(Rule::Caro));
            assert_eq!(record.info.result.unwrap().winner, outcome.winner());
            assert_eq!(json!([record.info.black, outcome.winner()]), json!([game["black"], game["winner"]]));
        }
        let date = game["finished"].as_str().unwrap()[..10].replace('-', ".");
        assert_holds(entries[index], &[&format!("[Date \"{date}\"]")]);
        let result =
            game["winner"].as_str().map_or("1/2-1/2", |side| if side == "white" { "1-0" } else { "0-1" });
        assert_holds(
            entries[index],
            &[&format!("[White {}]", game["white"]), &format!("[Result \"{result}\"]")],
        );
    }
    assert_holds(&lab.read("out/results.json"), &[r#""depth":8,"score":-35}"#, r#""depth":2,"mate":3}"#]);
    assert_holds(&lab.read("out/logs/000001_1_a.log"), &["> START 8", "< OK", "< MESSAGE depth 8-14"]);
}

#[test]
fn report_rebuilds_the_derived_files() {
    let lab = Lab::new();
    lab.play(&format!("{} --games 4", mocks("style=row", "")));
    let mut derived =
        ["results.json", "report.html", "games.sgf", "games.pgn"].map(|f| lab.path("out").join(f)).to_vec();
    derived.extend(lab.files("out/games"));
    let contents = || derived.iter().map(|file| fs::read(file).unwrap()).collect::<Vec<_>>();
    let before = contents();
    derived.iter().for_each(|file| fs::write(file, "torn").unwrap());
    let summary = succeed(&mut lab.command("report out"));
    assert_eq!(contents(), before);
    assert_holds(&summary, &["4 of 4 games", "+4 =0 -0", "at least", "logistic"]);
    assert!(!summary.contains("NaN"));
}

#[test]
fn names_and_messages_stay_text() {
    let lab = Lab::new();
    let name = r#"../</script><b>"x\]&:*"#;
    let engines =
        format!("{} {}", mock(name, "fault=exit 'last-words=<!--<img>]\u{1b}[2J'"), mock("CON", ""));
    let output = succeed(&mut lab.tournament(&format!("{engines} --games 2 --log")));
    assert!(!output.contains('\u{1b}'));
    let html = lab.read("out/report.html");
    assert!(
        html.matches("</script>").count() == 2
            && ["<b>", "<img", "<!--"].iter().all(|tag| !html.contains(tag))
    );
    let record = records(&lab.path("out/games.sgf")).remove(0).info;
    assert!([record.black.as_deref(), record.white.as_deref()].contains(&Some(name)));
    assert_holds(&record.result_details.unwrap(), &["<!--<img>]"]);
    assert_holds(&lab.read("out/games.pgn"), &[r#"[Black "../</script><b>\"x\\]&:*"]"#]);
    let files = [lab.files("out/games"), lab.files("out/logs")].concat();
    let is_plain = |name: &str| name.chars().all(|c| c.is_alphanumeric() || c == '_');
    assert!(
        files.len() == 6 && files.iter().all(|file| is_plain(file.file_stem().unwrap().to_str().unwrap()))
    );
}

#[test]
fn reports_made_all_along_succeed_and_leave_the_final_state() {
    let lab = Lab::new();
    let mut command = lab.tournament(&format!("{} --games 30 --size 7", mocks("sleep=1", "seed=1")));
    let mut runner = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| lab.path("out/tournament.json").exists());
    while runner.try_wait().unwrap().is_none() {
        std::thread::scope(|scope| {
            (0..3).for_each(|_| _ = scope.spawn(|| succeed(&mut lab.command("report out"))))
        });
    }
    assert!(runner.wait().unwrap().success());
    assert_eq!(games(&lab.results("out")).len(), 30);
}
