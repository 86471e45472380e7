//! `fivefold review --out`.

use std::fs;
use std::path::Path;

use fivefold::analysis::Puzzle;
use fivefold::record::{self, GameRecord, NodeId, ReadOptions};
use serde_json::{Value, json};

use crate::program::{fail_in, run_in, succeed};

/// White ignores an open three, and black makes the five.
const WON: &str = "(;GM[4]SZ[15]PB[Ann]PW[李];B[hh];W[hg];B[ih];W[ig];B[jh];W[ao];B[kh];W[lh];B[gh])";
/// Black lets an open four go, and white makes the five.
const THROWN: &str = "(;GM[4]SZ[15]PB[Ann]PW[Bo]AB[hh][ih][jh]AW[hn][in][jn]PL[B];B[aa];W[kn];B[ln];W[gn])";

fn games_in(path: &Path) -> Vec<GameRecord> {
    let collection = record::read(&fs::read(path).unwrap(), &ReadOptions::default()).unwrap();
    collection.games.into_iter().map(Result::unwrap).collect()
}

fn count_files(folder: &Path, ending: &str) -> usize {
    let entries = fs::read_dir(folder).into_iter().flatten();
    entries.filter(|entry| entry.as_ref().unwrap().path().extension().is_some_and(|e| e == ending)).count()
}

#[test]
fn a_folder_of_games_gives_annotated_games_summaries_and_puzzles() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    fs::create_dir_all(at("club/spring")).unwrap();
    fs::write(at("club/spring/round.SGF"), [WON, THROWN, WON].concat()).unwrap();
    fs::write(at("club/broken.sgf"), "(;B[zz").unwrap();
    fs::write(at("club/photo.png"), "").unwrap();
    fs::write(at("loose.txt"), "h8 i9 j8").unwrap();
    let command = "review club loose.txt --out club/out --nodes 1000 --json";
    let first = run_in(folder.path(), command);
    let notices = String::from_utf8_lossy(&first.stderr).into_owned();
    for notice in ["broken.sgf", "photo.png", "game 3: it repeats", "3/3 loose.txt"] {
        assert!(notices.contains(notice), "{notice}: {notices}");
    }
    let printed = succeed(first);
    let summary: Value = serde_json::from_str(&printed).unwrap();
    let player =
        |name: &str| summary["players"].as_array().unwrap().iter().find(|p| p["name"] == name).unwrap();
    let ann = player("Ann");
    assert_eq!((&summary["games"], &ann["games"], &ann["missed_wins"]), (&json!(3), &json!(2), &json!(1)));
    assert!(ann["blunders"].as_u64() >= Some(1) && ann["accuracy"].as_f64() < Some(1.0));
    assert_eq!((&player("Bo")["accuracy"], &player("李")["games"]), (&json!(1.0), &json!(1)));
    assert!(fs::read_to_string(at("club/out/summary.txt")).unwrap().contains("Ann"));

    let puzzles = games_in(&at("club/out/puzzles.sgf"));
    assert_eq!((puzzles.len(), &summary["puzzles"]), (1, &json!(1)));
    let position = puzzles[0].position_at(NodeId::ROOT);
    assert!(position.grid.stone_count() == 6 && Puzzle::prove(&position, Puzzle::allowance()).is_some());
    assert_eq!(puzzles[0].main_game().unwrap().outcome().unwrap().winner(), Some(position.to_move));

    // The same command searches nothing again, and keeps the user's own notes.
    let annotated = fs::read_dir(at("club/out/games")).unwrap().map(|entry| entry.unwrap().path());
    let annotated = annotated.filter(|path| path.to_string_lossy().contains("round-1-")).last().unwrap();
    let tree = &games_in(&annotated)[0].tree;
    assert!(tree.main_line().any(|(node, _)| tree.notes(node).comment.contains("The game was lost here")));
    fs::write(&annotated, "my notes").unwrap();
    fs::write(at("loose.txt"), "(;GM[4]SZ[15];B[hh]C[The same game.];W[ig];B[jh])").unwrap();
    fs::write(at("club/out/games/lost.sgf.Ab3dE6.partial"), "").unwrap();
    let again = run_in(folder.path(), command);
    assert!(String::from_utf8_lossy(&again.stderr).contains("3 of 3 games were reviewed earlier"));
    assert_eq!((succeed(again), fs::read_to_string(&annotated).unwrap()), (printed, "my notes".to_owned()));
    assert_eq!(count_files(&at("club/out/games"), "partial"), 0);

    assert!(fail_in(folder.path(), "review loose.txt --out club/out --nodes 2000").contains("--nodes 1000"));
    assert!(fail_in(folder.path(), "review loose.txt --out club --nodes 1000").contains("holds other files"));
    assert!(
        fail_in(folder.path(), "review loose.txt --out club/out --nodes 1000 --rule renju")
            .contains("same options")
    );
    fs::write(at("club/review.json"), "{\"version\":1}").unwrap();
    assert!(fail_in(folder.path(), "review loose.txt --out club --nodes 1000").contains("holds other files"));
    assert!(fail_in(folder.path(), "review club").contains("--out"));
    assert!(fail_in(folder.path(), "review loose.txt absent.sgf --out new").contains("absent.sgf"));
    assert!(!at("new").exists() && !at("club/review.lock").exists());
}

#[test]
fn a_game_in_two_formats_and_a_puzzle_in_two_games_count_once() {
    let folder = tempfile::tempdir().unwrap();
    let games = [&WON.replace("PB", "EV[Spring]XO[centre]PB"), THROWN, &THROWN.replace("Bo", "Cy")].concat();
    fs::write(folder.path().join("all.sgf"), games).unwrap();
    succeed(run_in(folder.path(), "convert all.sgf --game 1 --out a.psq"));
    let printed = succeed(run_in(folder.path(), "review . --out out --nodes 1000"));
    assert!(printed.ends_with("games: 3, puzzles: 1\n"), "{printed}");
    // The copy with the opening rule is kept. Folders and books store its id, so that must not change.
    assert!(folder.path().join("out/games/all-1-46a34da378d46d56.sgf").exists());
}

#[cfg(unix)]
#[test]
fn a_run_outlives_a_logout_under_nohup_and_resumes_after_a_kill() {
    use std::process::{Command, Stdio};

    use crate::program::{signal, wait_until};

    let folder = tempfile::tempdir().unwrap();
    let games: String = (0..40).map(|number| WON.replace("Ann", &format!("P{number}"))).collect();
    fs::write(folder.path().join("all.sgf"), games).unwrap();
    let command = "review all.sgf --out out --nodes 1000";
    let mut child = Command::new("nohup")
        .arg(env!("CARGO_BIN_EXE_fivefold"))
        .args(command.split(' '))
        .current_dir(&folder)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let done = || count_files(&folder.path().join("out/reviews"), "json");
    wait_until(|| done() >= 1);
    signal(&child, "STOP");
    let at_logout = done();
    assert!(at_logout == 40 || fail_in(folder.path(), command).contains("another review"));
    signal(&child, "HUP");
    signal(&child, "CONT");
    wait_until(|| done() >= (at_logout + 3).min(40));
    child.kill().unwrap();
    child.wait().unwrap();

    let earlier = done();
    let resumed = run_in(folder.path(), command);
    assert!(
        String::from_utf8_lossy(&resumed.stderr)
            .contains(&format!("{earlier} of 40 games were reviewed earlier"))
    );
    assert!(succeed(resumed).contains("games: 40"));
    assert_eq!(count_files(&folder.path().join("out/games"), "sgf"), 40);
}
