use serde_json::json;

use crate::client::Client;
use crate::server::{Server, column, computer, launch, line, new_game, play_command};
use crate::tab::{Tab, place};

const BLACK_WINS: &str = "h8a1i8a3j8a5k8a7l8";

#[test]
fn two_tabs_show_one_game_and_a_late_click_does_not_land() {
    let server = Server::start();
    let id = server.new_game("freestyle", json!({}));
    let (mut one, mut other) = (Tab::open(&server, &id), Tab::open(&server, &id));
    one.play("h8");
    assert_eq!(other.act(place("a1")), "stale");
    other.play(&BLACK_WINS[2..]);
    one.catch_up();
    assert_eq!(one.shown, other.shown);
    assert_eq!(*one.result(), json!({ "winner": "black", "reason": "five" }));
    assert_eq!(one.game()["board"]["five"].as_array().unwrap().len(), 5);
    assert_eq!(one.act(place("o1")), "game-over");
}

#[test]
fn a_command_that_is_sent_again_counts_once_even_after_a_restart() {
    let mut server = Server::start();
    let id = server.new_game("freestyle", json!({}));
    let mut tab = Tab::open(&server, &id);
    let command = tab.action(place("h8"));
    assert_eq!(tab.send_as("once", &command).unwrap()["kind"], "done");
    tab.order(tab.command("undo"));
    server.restart();
    let mut tab = Tab::open(&server, &id);
    assert_eq!(tab.send_as("once", &command).unwrap()["kind"], "done");
    assert_eq!(tab.moves(), "");
}

#[test]
fn an_illegal_move_is_refused_with_its_reason() {
    let server = Server::start();
    let mut tab = Tab::open(&server, &server.new_game("renju", json!({})));
    assert_eq!(tab.act(place("a1")), "outside-zone");
    tab.play("h8a1i8a3j9a5j10a7");
    assert_eq!(tab.game()["board"]["forbidden"], json!([{ "point": "j8", "foul": "double-three" }]));
    let version = tab.game()["version"].clone();
    for (action, code) in [
        (place("j8"), "double-three"),
        (place("h8"), "occupied"),
        (place("t20"), "off-board"),
        (place("z99"), "invalid"),
        (json!({ "kind": "swap" }), "not-now"),
        (json!({ "kind": "accept" }), "not-now"),
        (json!({ "kind": "pass" }), "no-pass"),
    ] {
        assert_eq!(tab.act(action), code);
    }
    tab.catch_up();
    assert_eq!(tab.game()["version"], version);
}

#[test]
fn each_rule_judges_an_overline_its_own_way() {
    let server = Server::start();
    let winner = |rule| {
        Tab::open(&server, &server.new_study(rule, "c8a1d8a3e8a5g8a7h8a9f8")).result()["winner"].clone()
    };
    let winners = ["freestyle", "standard", "renju", "caro", "caro-overline"].map(winner);
    assert_eq!(json!(winners), json!(["black", null, "white", null, "black"]));
}

#[test]
fn the_computer_replies_and_undo_goes_back_to_the_persons_decision() {
    let server = Server::start();
    let mut tab = Tab::open(&server, &server.new_game("freestyle", json!({ "second": computer(1) })));
    tab.play("h8");
    tab.wait_until(|tab| tab.game()["prompt"]["seat"] == "first");
    let moves = tab.moves();
    assert_eq!(tab.attempt(json!({ "kind": "resign", "seat": "second" })), "not-your-turn");
    tab.order(json!({ "kind": "resign", "seat": "first" }));
    assert_eq!(*tab.result(), json!({ "winner": "white", "reason": "resignation" }));

    tab.order(tab.command("undo"));
    assert!(tab.result().is_null() && tab.moves() == moves);
    tab.order(tab.command("undo"));
    assert_eq!((tab.moves().as_str(), &tab.game()["canUndo"]), ("", &json!(false)));
    tab.order(tab.command("redo"));
    assert_eq!((tab.moves(), &tab.game()["canRedo"]), (moves, &json!(false)));
}

#[test]
fn the_computer_completes_a_five_and_undo_takes_back_both_moves() {
    let server = Server::start();
    let choices = json!({ "line": line("standard", "h8g8i8a1j8a3k8"), "first": computer(6) });
    let mut tab = Tab::open(&server, &server.new_game("standard", choices));
    tab.play("a5");
    tab.wait_until(|tab| !tab.result().is_null());
    assert_eq!(tab.moves(), "h8g8i8a1j8a3k8a5l8");
    tab.order(tab.command("undo"));
    assert_eq!(tab.moves(), "h8g8i8a1j8a3k8");
    assert_eq!(tab.attempt(tab.command("undo")), "nothing-to-undo");
}

#[test]
fn moves_that_were_taken_back_stay_as_a_variation_over_a_restart() {
    let mut server = Server::start();
    let id = server.new_game("freestyle", json!({}));
    let mut tab = Tab::open(&server, &id);
    tab.play(BLACK_WINS);
    tab.order(tab.command("undo"));
    tab.play("o1");
    assert_eq!(column(&tab.study()["steps"][8]["siblings"], "move"), json!(["o1", "l8"]));
    assert_eq!(tab.game()["canRedo"], false);
    server.restart();
    let again = Tab::open(&server, &id);
    assert_eq!((again.study(), &again.shown["summary"]), (tab.study(), &tab.shown["summary"]));
}

#[test]
fn two_computers_play_until_they_are_paused() {
    let server = Server::start();
    let id = server.new_game("freestyle", json!({ "first": computer(1), "second": computer(2) }));
    let mut tab = Tab::open(&server, &id);
    tab.wait_until(|tab| tab.game()["prompt"]["moveNumber"] == 3);
    tab.order(json!({ "kind": "pause" }));
    assert_eq!(tab.act(place("a1")), "not-your-turn");
    let moves = tab.moves();
    tab.order(tab.command("undo"));
    assert!(tab.moves().len() < moves.len());
    tab.order(tab.command("redo"));
    assert_eq!((tab.moves(), &tab.game()["paused"]), (moves.clone(), &json!("by-choice")));
    tab.order(json!({ "kind": "resume" }));
    tab.wait_until(|tab| tab.moves().len() > moves.len());
}

#[test]
fn a_deleted_game_stays_deleted() {
    let server = Server::start();
    let id = server.new_game("freestyle", json!({}));
    let mut tab = Tab::open(&server, &id);
    tab.play("h8");
    assert_eq!([server.delete(&id).status, server.delete(&id).status], [200, 404]);
    assert_eq!(tab.read().unwrap()["refusal"]["code"], "no-such-entry");
    assert_eq!(tab.send_as("late", &tab.action(place("h9"))), None);
    assert_eq!(Tab::connect(&server, &id, "").read().unwrap()["refusal"]["code"], "no-such-entry");
    assert_eq!(server.list("")["total"], 0);
}

#[test]
fn a_game_that_cannot_be_played_is_not_started() {
    let server = Server::start();
    let mut doubled = line("freestyle", "");
    doubled["setup"] = json!({ "black": ["h8"], "white": ["h8"], "toMove": "black" });
    for (choices, code) in [
        (json!({ "line": doubled }), "bad-setup"),
        (json!({ "line": line("freestyle", BLACK_WINS) }), "game-over"),
        (json!({ "line": line("freestyle", "h8"), "opening": "swap2" }), "wrong-opening-rule"),
        (json!({ "limit": { "totalMs": 0, "incrementMs": 0 } }), "invalid"),
        (json!({ "first": computer(7) }), "invalid"),
        (json!({ "first": { "level": null, "name": "x".repeat(101) } }), "too-long"),
    ] {
        assert_eq!(server.post("games", &new_game("freestyle", choices))["code"], code);
    }
    let refusal = server.post("games", &new_game("renju", json!({ "line": line("renju", "h8i9h8") })));
    assert_eq!(json!([refusal["code"], refusal["point"], refusal["number"]]), json!(["occupied", "h8", 3]));
}

#[test]
fn a_second_server_on_the_folder_overwrites_no_move() {
    let mut server = Server::start();
    let id = server.new_game("freestyle", json!({}));
    let mut one = Tab::open(&server, &id);
    let (process, address) = launch(&mut play_command(server.folder.path(), "0"));
    let mut second = Server {
        process,
        client: Client::at(address),
        folder: tempfile::tempdir().unwrap(),
        command: play_command,
    };
    let mut other = Tab::open(&second, &id);
    one.play("h8");
    assert_eq!(other.act(place("a1")), "storage");
    other.play("h9");
    second.kill();
    server.restart();
    assert_eq!(Tab::open(&server, &id).moves(), "h8h9");
}
