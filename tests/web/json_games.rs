//! The games that version 0.1 stored. The fixtures were written by that release.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::server::{Server, column, id_in, joined};
use crate::tab::Tab;

const RESIGNED: &str = "ddf623d614336f1b";
const WITH_VARIATIONS: &str = "7a960ac3b7c4e2d3";

fn fixtures() -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/web/json-games");
    fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).collect()
}

fn folder_with_fixtures() -> TempDir {
    let folder = TempDir::new().unwrap();
    for path in fixtures() {
        fs::copy(&path, folder.path().join(path.file_name().unwrap())).unwrap();
    }
    folder
}

fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

fn rewrite(folder: &TempDir, id: &str, change: impl FnOnce(&mut Value)) -> Value {
    let path = folder.path().join(format!("{id}.json"));
    let mut saved = read_json(&path);
    change(&mut saved["game"]);
    fs::write(path, saved.to_string()).unwrap();
    saved
}

/// A side's clock, as the page of version 0.1 reckoned it.
fn clock_of(game: &Value, side: &str) -> u64 {
    let starts = game["line"]["setup"]["toMove"].as_str().unwrap_or("black") == side;
    let times = game["times"].as_array().unwrap().iter().map(|ms| ms.as_u64().unwrap());
    let own: Vec<_> = times.skip(usize::from(!starts)).step_by(2).collect();
    let used: u64 = own.iter().sum();
    match game["limit"]["totalMs"].as_u64() {
        None => used,
        Some(_) if game["result"]["reason"] == "time" && game["result"]["winner"] != side => 0,
        Some(total) => total + own.len() as u64 * game["limit"]["incrementMs"].as_u64().unwrap() - used,
    }
}

fn assert_opens_whole(server: &Server, saved: &Value) {
    let game = &saved["game"];
    let tab = Tab::open(server, &id_in(&game["id"]));
    let summary = &tab.shown["summary"];
    for field in ["line", "players", "result", "limit"] {
        assert_eq!(summary[field], game[field], "{field} of {}", game["id"]);
    }
    assert_eq!((&summary["updated"], &tab.game()["times"]), (&saved["updated"], &game["times"]));
    // Without a limit the mover's clock counts on.
    let slack = |seat| if tab.game()["running"] == seat { u64::MAX } else { 0 };
    for (seat, side) in [("first", "black"), ("second", "white")] {
        let gained = tab.clock(seat).checked_sub(clock_of(game, side));
        assert!(gained.is_some_and(|gained| gained <= slack(seat)), "{side}'s clock in {}", game["id"]);
    }
    assert!(game["limit"].is_null() || tab.game()["running"].is_null());
}

#[test]
fn every_game_opens_whole_and_its_file_stays() {
    let server = Server::start_in(folder_with_fixtures(), |_| {});
    assert_eq!((&server.list("")["total"], &server.list("")["warnings"]), (&json!(9), &json!([])));
    for path in fixtures() {
        assert_opens_whole(&server, &read_json(&path));
        let kept = server.folder.path().join(path.file_name().unwrap());
        assert_eq!(fs::read(kept).unwrap(), fs::read(path).unwrap());
    }
    let tab = Tab::open(&server, WITH_VARIATIONS);
    assert_eq!(column(&tab.study()["steps"][2]["siblings"], "move"), json!(["g6", "j7", "i6", "j9"]));

    let mut tab = Tab::open(&server, RESIGNED);
    assert!(joined(&column(&tab.study()["steps"], "move")).ends_with("l8a1l10"));
    tab.order(tab.command("undo"));
    tab.order(tab.command("redo"));
    assert!(tab.moves().ends_with("l8a1l10"));
}

#[test]
fn names_increments_and_results_from_files_are_kept() {
    let folder = folder_with_fixtures();
    let saved = rewrite(&folder, RESIGNED, |game| {
        game["players"]["black"] = json!({ "level": null, "name": "<b>李] (;" });
        game["limit"] = json!({ "totalMs": 60_000, "incrementMs": 2000 });
        game["result"] = json!({ "winner": null, "reason": "recorded" });
    });
    let server = Server::start_in(folder, |_| {});
    assert_opens_whole(&server, &saved);
    assert_eq!(Tab::open(&server, RESIGNED).game()["canUndo"], false);
}

#[test]
fn a_game_is_taken_in_once() {
    let mut server = Server::start_in(folder_with_fixtures(), |_| {});
    server.delete(RESIGNED);
    Tab::open(&server, WITH_VARIATIONS).play("a1");
    server.restart();
    assert_eq!(server.list("")["total"], 8);
    assert_eq!(Tab::open(&server, WITH_VARIATIONS).moves(), "h8i7g6a1");
}

#[test]
fn what_is_damaged_is_named_and_spoils_nothing_else() {
    let folder = folder_with_fixtures();
    fs::write(folder.path().join("0123456789abcdef.json"), r#"{"version": 1"#).unwrap();
    rewrite(&folder, RESIGNED, |game| game["line"]["moves"][1] = json!("k11"));
    rewrite(&folder, WITH_VARIATIONS, |game| game["variations"][1] = json!(["h8", "h8"]));
    let mut server = Server::start_in(folder, |command| _ = command.stderr(Stdio::piped()));
    let listing = server.list("");
    assert_eq!(listing["total"], 8);
    server.kill();
    let mut printed = String::new();
    server.process.stderr.take().unwrap().read_to_string(&mut printed).unwrap();
    for problem in [
        "0123456789abcdef.json: the game was not taken in",
        &format!("{RESIGNED}.json: the game was not taken in: move 2"),
        &format!("{WITH_VARIATIONS}.json: variation 2 is left out"),
    ] {
        assert!(printed.contains(problem) && listing["warnings"].to_string().contains(problem), "{printed}");
    }
}
