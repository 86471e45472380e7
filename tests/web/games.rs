use std::fs;

use serde_json::{Value, json};

use crate::server::{Server, line, sheet};

const ID: &str = "0123456789abcdef";
const TABS: [&str; 2] = ["aaaaaaaaaaaaaaaa", "bbbbbbbbbbbbbbbb"];

fn saved(moves: &str, editor: &str, basis: Option<u64>, updated: u64) -> Value {
    let mut game = sheet(line("renju", moves));
    for (field, value) in
        [("id", json!(ID)), ("limit", json!(null)), ("undone", json!([])), ("variations", json!([["h8"]]))]
    {
        game[field] = value;
    }
    json!({ "version": 1, "updated": updated, "editor": editor, "basis": basis, "game": game })
}

#[test]
fn games_outlive_the_server_until_they_are_deleted() {
    let mut server = Server::start();
    let game = saved("h8h9", TABS[0], None, 1);
    assert_eq!(server.post("games", &game).status, 200);
    server.restart();
    assert_eq!(server.send("GET /api/games", "").json()[0]["id"], ID);
    assert_eq!(server.send(&format!("GET /api/games/{ID}"), "").json(), game);
    server.send(&format!("DELETE /api/games/{ID}"), "");
    assert_eq!(server.send("GET /api/games", "").json(), json!([]));
}

#[test]
fn a_tab_cannot_overwrite_moves_that_it_has_not_seen() {
    let server = Server::start();
    let saves = [
        saved("h8", TABS[0], None, 1),
        saved("h8h9", TABS[0], None, 2),
        saved("h8a1", TABS[1], Some(1), 3),
        saved("h8h9i8", TABS[1], Some(2), 4),
    ];
    assert_eq!(saves.map(|game| server.post("games", &game).status), [200, 200, 409, 200]);
}

#[test]
fn an_unreadable_file_is_skipped_and_kept() {
    let server = Server::start();
    let path = server.folder.path().join(format!("{ID}.json"));
    fs::write(&path, r#"{"version": 2"#).unwrap();
    assert_eq!(server.send("GET /api/games", "").json(), json!([]));
    assert_eq!(server.post("games", &saved("h8", TABS[0], None, 1)).status, 409);
    assert_eq!(fs::read_to_string(path).unwrap(), r#"{"version": 2"#);
}

#[test]
fn only_sound_games_under_plain_names_are_stored() {
    let server = Server::start();
    let mut misnamed = saved("h8", TABS[0], None, 1);
    misnamed["game"]["id"] = json!("./0123456789abcd");
    for game in [misnamed, saved("h8h8", TABS[0], None, 1)] {
        assert_eq!(server.post("games", &game).status, 422);
    }
    assert_eq!(fs::read_dir(server.folder.path()).unwrap().count(), 0);
}
