use serde_json::{Value, json};

use crate::server::{Server, line};

const BEFORE_DOUBLE_THREE: &str = "h8a1i8a3j9a5j10a7";

fn judge(server: &Server, line: Value, fresh: bool) -> Value {
    server.post("judge", &json!({ "line": line, "fresh": fresh })).json()
}

#[test]
fn each_rule_judges_an_overline_its_own_way() {
    let server = Server::start();
    let winner =
        |rule| judge(&server, line(rule, "c8a1d8a3e8a5g8a7h8a9f8"), false)["result"]["winner"].clone();
    let winners = ["freestyle", "standard", "renju", "caro", "caro-overline"].map(winner);
    assert_eq!(json!(winners), json!(["black", null, "white", null, "black"]));
}

#[test]
fn a_player_is_stopped_where_a_record_is_not() {
    let server = Server::start();
    let marks = judge(&server, line("renju", BEFORE_DOUBLE_THREE), true);
    assert_eq!(marks["forbidden"], json!([{ "point": "j8", "foul": "double-three" }]));
    for (moves, code) in [(format!("{BEFORE_DOUBLE_THREE}j8"), "double-three"), ("a1".into(), "centre")] {
        assert_eq!(judge(&server, line("renju", &moves), true)["code"], code);
        assert_eq!(judge(&server, line("renju", &moves), false)["toMove"], "white");
    }
}

#[test]
fn impossible_moves_are_named() {
    let server = Server::start();
    assert_eq!(judge(&server, line("freestyle", "h8h8"), true)["code"], "occupied");
    for (moves, culprit) in [("h8t20", "move 2, t20"), ("h8a1i8a2j8a3k8a4l8a5", "move 10, a5")] {
        let message = judge(&server, line("renju", moves), true)["message"].to_string();
        assert!(message.contains(culprit), "{message}");
    }
}
