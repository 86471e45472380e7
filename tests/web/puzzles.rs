use serde_json::{Value, json};

use crate::server::{Server, joined};
use crate::tab::Tab;

/// Both have an open three, and black plays elsewhere.
const MISSED_WIN: &str = "h8c3i8c4j8c5o15c6";

fn attempt(server: &Server, puzzle: &Value, moves: Value) -> Value {
    server.post(&format!("puzzles/{}", puzzle["id"]), &json!({ "moves": moves }))
}

#[test]
fn a_missed_win_becomes_a_puzzle_that_any_winning_move_solves() {
    let mut server = Server::start();
    assert_eq!(server.get("puzzles/next").json(), json!(null));
    let id = server.new_study("freestyle", MISSED_WIN);
    let mut tab = Tab::open(&server, &id);
    tab.order(json!({ "kind": "review", "node": 1 }));
    tab.wait_until(|tab| tab.shown["reviewing"].is_null());
    server.restart();

    let mut puzzle = server.get("puzzles/next").json();
    for _ in 1..puzzle["total"].as_u64().unwrap() {
        if joined(&puzzle["board"]["line"]["moves"]) != "h8c3i8c4j8c5" {
            puzzle = server.get(&format!("puzzles/next?after={}", puzzle["id"])).json();
        }
    }
    assert_eq!(
        (joined(&puzzle["board"]["line"]["moves"]), &puzzle["entry"]),
        ("h8c3i8c4j8c5".into(), &json!(id))
    );
    let miss = attempt(&server, &puzzle, json!(["o15"]));
    assert!(
        miss["verdict"] != "wins" && miss["verdict"] != "solved" && miss["solution"].is_string(),
        "{miss}"
    );
    assert_eq!(attempt(&server, &puzzle, json!(["h8"]))["code"], "occupied");
    assert_eq!(attempt(&server, &puzzle, json!(["g8", "b2", "k8"]))["code"], "invalid");
    for (four, ends) in [("g8", ["f8", "k8"]), ("k8", ["g8", "l8"])] {
        let step = attempt(&server, &puzzle, json!([four]));
        let reply = &step["board"]["last"];
        assert_eq!(step["verdict"], "wins");
        let five = ends.iter().find(|&end| reply != end).unwrap();
        assert_eq!(attempt(&server, &puzzle, json!([four, reply, five]))["verdict"], "solved");
    }
    server.delete(&id);
    assert_eq!(server.get("puzzles/next").json()["solvedTotal"], 1);
}

#[test]
fn a_file_of_puzzles_sets_each_position_once() {
    let server = Server::start();
    let puzzle = |black, white| format!("(;GM[4]SZ[15]EV[Puzzle]AB{black}AW{white}PL[B])");
    let mirrored = puzzle("[hh][gh][fh]", "[oa][oo][ao]");
    assert_eq!(server.import("", puzzle("[hh][ih][jh]", "[aa][ao][oo]") + &mirrored)["added"], 2);
    let next = server.get("puzzles/next").json();
    assert_eq!((&next["total"], &next["board"]["toMove"]), (&json!(1), &json!("black")));
    assert_eq!(attempt(&server, &next, json!(["k8"]))["verdict"], "wins");
}
