use fivefold::game::parse_moves;
use serde_json::{Value, json};

use crate::server::{Server, column, computer, id_in, joined, new_game};
use crate::site;
use crate::tab::{Tab, place};

/// Black takes every disc.
const WIPE_OUT: &str = "e6f4e3f6g5d6e7f5c5";
/// After white's last move, black has none.
const FORCES_A_PASS: &str = "d3c3b3b2f5a3a1c1";

fn line(moves: &str) -> Value {
    json!({ "rule": "reversi", "size": "8x8", "setup": null, "moves": parse_moves(moves).unwrap() })
}

fn new_reversi(server: &Server, moves: &str, mut choices: Value) -> String {
    choices["line"] = line(moves);
    id_in(&server.post("games", &new_game("reversi", choices))["id"])
}

fn sides(discs: &Value) -> [usize; 2] {
    ["black", "white"]
        .map(|side| discs.as_array().unwrap().iter().filter(|disc| disc["side"] == side).count())
}

#[test]
fn discs_are_flipped_and_counted_to_the_end() {
    let server = Server::start();
    let mut tab = Tab::open(&server, &new_reversi(&server, "", json!({})));
    assert_eq!(tab.game()["board"]["legal"], json!(["d3", "c4", "f5", "e6"]));
    for (action, code) in
        [(place("a1"), "no-flip"), (place("d4"), "occupied"), (json!({ "kind": "pass" }), "no-pass")]
    {
        assert_eq!(tab.act(action), code);
    }
    tab.play(WIPE_OUT);
    assert_eq!(*tab.result(), json!({ "winner": "black", "reason": "discs" }));
    assert_eq!(sides(&server.list("rule=reversi")["entries"][0]["discs"]), [13, 0]);
    assert_eq!(server.post("explore", &crate::server::line("freestyle", ""))["games"], json!([]));
    for (choices, code) in [
        (json!({ "line": line(WIPE_OUT) }), "game-over"),
        (json!({ "line": line("f5a1") }), "no-flip"),
        (json!({ "line": line(""), "opening": "swap2" }), "wrong-opening-rule"),
        (json!({}), "invalid"),
    ] {
        assert_eq!(server.post("games", &new_game("reversi", choices))["code"], code);
    }
}

#[test]
fn a_forced_pass_is_made_for_the_player_and_undone_with_its_move() {
    let mut server = Server::start();
    let id = new_reversi(&server, "", json!({}));
    Tab::open(&server, &id).play(FORCES_A_PASS);
    server.restart();
    let mut tab = Tab::open(&server, &id);
    assert_eq!(
        (tab.moves(), &tab.game()["prompt"]["side"]),
        (format!("{FORCES_A_PASS}pass"), &json!("white"))
    );
    tab.order(tab.command("undo"));
    assert_eq!(tab.moves(), "d3c3b3b2f5a3a1");
    tab.order(tab.command("redo"));
    tab.play("e3");

    let later = Tab::open(&server, &new_reversi(&server, &format!("{FORCES_A_PASS}e3"), json!({})));
    assert_eq!(later.game()["board"], tab.game()["board"]);
}

#[test]
fn a_variation_follows_the_rules_too() {
    let server = Server::start();
    let id = id_in(&server.post("studies", &json!({ "line": line("f5"), "keep": true }))["id"]);
    let mut tab = Tab::open(&server, &id);
    assert_eq!(tab.edit(json!({ "kind": "add", "node": 1, "move": "a1" })), "no-flip");
    let pass = tab.explore(FORCES_A_PASS);
    assert_eq!(joined(&tab.study()["board"]["line"]["moves"]), format!("{FORCES_A_PASS}pass"));
    assert_eq!(tab.edit(json!({ "kind": "delete", "node": pass })), "done");
    assert_eq!(joined(&column(&tab.study()["steps"], "move")), "d3c3b3b2f5a3a1");
    assert!(server.get(&format!("entries/{id}/losses?format=ggf")).text().contains("variations"));
}

#[test]
fn a_game_is_saved_and_opened_as_ggf_and_as_a_move_string() {
    let server = Server::start();
    let id = new_reversi(&server, "", json!({ "first": { "level": null, "name": "李雷" } }));
    let mut tab = Tab::open(&server, &id);
    tab.play(&format!("{FORCES_A_PASS}e3"));
    tab.order(json!({ "kind": "resign", "seat": "second" }));
    let [ggf, text] = ["ggf", "txt"].map(|format| server.export(&id, &format!("format={format}")).text());
    assert_eq!(text, format!("{FORCES_A_PASS}e3\n"));
    let open = |options, file: &str| Tab::open(&server, &id_in(&server.import(options, file)["first"]));
    let (copy, bare) = (open("rule=renju", &ggf), open("rule=reversi", &text.to_uppercase()));
    assert_eq!([copy.moves(), bare.moves()], [tab.moves(), tab.moves()]);
    assert_eq!(
        (copy.result(), &copy.shown["summary"]["players"]["black"]["name"]),
        (tab.result(), &json!("李雷"))
    );

    assert_eq!(server.export(&id, "format=sgf").code(), "cannot-hold");
    assert!(server.import("rule=reversi", "f5d6a1")["message"].to_string().contains("move 3"));
    assert_eq!(open("rule=reversi&size=8", "(;GM[4]SZ[15];B[hh])").moves(), "h8");
    let endgame = format!("(;GM[Othello]TY[8]BO[8 *O-{} O]B[C1];)", "-".repeat(61));
    assert_eq!(*open("", &endgame).result(), json!({ "winner": "black", "reason": "discs" }));
}

#[test]
fn the_computer_plays_hints_and_reviews() {
    let server = Server::start();
    for level in [1, 4, 6] {
        let choices = json!({ "first": computer(level), "limit": { "totalMs": 10_000, "incrementMs": 0 } });
        let mut tab = Tab::open(&server, &new_reversi(&server, "", choices));
        tab.wait_until(|tab| tab.game()["prompt"]["seat"] == "second");
        assert_eq!(sides(&tab.game()["board"]["stones"]), [4, 1]);
    }
    let id = id_in(&server.post("studies", &json!({ "line": line(WIPE_OUT), "keep": true }))["id"]);
    let mut tab = Tab::open_at(&server, &id, "ply=8");
    tab.order(json!({ "kind": "analyse", "on": true }));
    let hint = tab.wait_for(|message| message["candidates"][0].is_object());
    assert_eq!(
        (&hint["candidates"][0]["moves"][0], &hint["candidates"][0]["discs"]),
        (&json!("c5"), &json!(64.0))
    );
    tab.catch_up();
    tab.order(json!({ "kind": "review", "node": 1 }));
    tab.wait_until(|tab| tab.shown["reviewing"].is_null());
    let moves = &tab.shown["review"]["moves"];
    assert_eq!(column(moves, "node"), column(&tab.study()["steps"], "node"));
    assert!(moves[8]["chance"].as_f64().unwrap() > 0.99 && moves[8]["judgement"].is_null(), "{moves}");
    assert!([1, 3, 5, 7].iter().any(|&white| moves[white]["better"].is_string()), "{moves}");
}

#[test]
fn two_people_on_a_site_have_a_rating_for_it() {
    let server = site::start();
    let [ann, bob] = site::users(&server, ["ann", "bob"]);
    site::Match::start(&ann, &bob, json!({ "rule": "reversi", "size": "8x8", "rated": true })).play(WIPE_OUT);
    assert_eq!(column(&server.get("leaders?rule=reversi").json(), "name"), json!(["ann", "bob"]));
    assert_eq!(server.get("leaders?rule=freestyle").json(), json!([]));
}
