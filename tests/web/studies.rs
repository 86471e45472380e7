use fastrand::Rng;
use fivefold::web::limits;
use serde_json::{Value, json};

use crate::server::{Server, column, joined};
use crate::tab::Tab;

const ROOT: u32 = 1;

fn comment(node: &Value, basis: &str, text: &str) -> Value {
    json!({ "kind": "comment", "node": node, "basis": basis, "text": text })
}

fn undo(tab: &mut Tab) -> String {
    tab.edit(json!({ "kind": "undo", "version": tab.study()["version"] }))
}

#[test]
fn two_tabs_that_edit_one_study_lose_nothing() {
    let mut server = Server::start();
    let id = server.new_study("renju", "h8");
    let (mut one, mut other) = (Tab::open_at(&server, &id, "ply=1"), Tab::open_at(&server, &id, "ply=1"));
    let fork = one.study()["node"].clone();
    one.explore("h9i9");
    other.explore("i9j9");
    assert_eq!(one.edit(comment(&fork, "", "Direct")), "done");
    assert_eq!(other.edit(comment(&fork, "", "斜止")), "done");
    assert_eq!(one.edit(comment(&fork, "Direct", "Direct ] is <b>")), "done");
    assert_eq!(one.edit(json!({ "kind": "label", "node": fork, "point": "h9", "text": "A" })), "done");
    assert_eq!(other.edit(json!({ "kind": "mark", "node": fork, "point": "i9", "mark": "circle" })), "done");

    server.restart();
    let tab = Tab::open_at(&server, &id, &format!("node={fork}"));
    let study = tab.study();
    assert_eq!(study["comment"], "Direct ] is <b>\n\n斜止");
    assert_eq!(column(&study["children"], "move"), json!(["h9", "i9"]));
    assert_eq!(column(&study["children"], "preview"), json!([["i9"], ["j9"]]));
    assert_eq!(
        json!([study["labels"], study["marks"]]),
        json!([[{ "point": "h9", "text": "A" }], [{ "point": "i9", "mark": "circle" }]])
    );
}

#[test]
fn a_tab_retreats_from_a_branch_that_another_deletes() {
    let server = Server::start();
    let id = server.new_study("freestyle", "h8h9i8");
    let (mut one, mut other) = (Tab::open_at(&server, &id, "ply=2"), Tab::open_at(&server, &id, "ply=3"));
    let (cut, lost) = (one.study()["node"].clone(), other.study()["node"].clone());
    assert_eq!(one.edit(json!({ "kind": "delete", "node": cut })), "done");
    assert_eq!(other.edit(json!({ "kind": "undo", "version": 0 })), "stale");
    assert_eq!(other.edit(comment(&lost, "", "too late")), "node-gone");
    assert_eq!(joined(&other.study()["board"]["line"]["moves"]), "h8");
    assert_eq!(undo(&mut other), "done");
    assert_eq!(other.moves(), "h8h9i8");
    assert_eq!(Tab::open_at(&server, &id, "node=999").study()["node"], ROOT);
}

#[test]
fn study_never_changes_the_game() {
    let server = Server::start();
    let id = server.new_game("freestyle", json!({}));
    let mut tab = Tab::open(&server, &id);
    tab.play("h8h9");
    let played = tab.game()["node"].clone();
    tab.explore("i8i9");
    assert_eq!(column(&tab.study()["steps"], "played"), json!([true, true, false, false]));
    assert_eq!(tab.edit(json!({ "kind": "delete", "node": played })), "played-move");
    assert_eq!((tab.moves(), server.export(&id, "format=txt").text()), ("h8h9".into(), "h8h9\n".into()));
    let copy = server.import("", server.export(&id, "format=sgf").body);
    let copy = Tab::open(&server, copy["first"].as_str().unwrap());
    assert_eq!(copy.moves(), "h8h9");
    assert_eq!(copy.study()["steps"][1]["siblings"][1]["preview"], json!(["i8", "i9"]));

    tab.play("i8");
    assert_eq!([undo(&mut tab), undo(&mut tab)], ["done", "done"]);
    assert_eq!((tab.moves().as_str(), &tab.study()["nodeCount"]), ("h8h9i8", &json!(4)));
}

#[test]
fn a_bad_edit_is_refused() {
    let server = Server::start();
    let mut tab = Tab::open_at(&server, &server.new_study("renju", "h8a1i8a3j9a5j10a7"), "ply=8");
    let node = tab.study()["node"].clone();
    for (edit, code) in [
        (json!({ "kind": "add", "node": node, "move": "h8" }), "occupied"),
        (json!({ "kind": "add", "node": node, "move": "j8" }), "double-three"),
        (json!({ "kind": "add", "node": node, "move": "v22" }), "off-board"),
        (json!({ "kind": "add", "node": 5000, "move": "o1" }), "node-gone"),
        (json!({ "kind": "label", "node": node, "point": "v22", "text": "A" }), "off-board"),
        (comment(&node, "", &"长".repeat(limits::COMMENT_CHARS + 1)), "too-long"),
        (json!({ "kind": "delete", "node": ROOT }), "played-move"),
        (json!({ "kind": "undo", "version": 0 }), "nothing-to-undo"),
    ] {
        assert_eq!(tab.edit(edit), code);
    }
    let end = tab.explore("o1a2o3a4");
    assert_eq!(tab.edit(json!({ "kind": "add", "node": end, "move": "o5" })), "game-over");
    assert_eq!(tab.attempt(json!({ "kind": "pause" })), "not-now");
}

#[test]
fn transpositions_and_mirror_images_are_recognised() {
    let server = Server::start();
    let mut tab = Tab::open(&server, &server.new_study("renju", "h8"));
    for moves in ["i8h9h8", "h8i8h9", "h8h9j8", "h8h9i8"] {
        tab.look(&json!(ROOT));
        tab.explore(moves);
    }
    let twins = &tab.study()["twins"];
    assert_eq!(column(twins, "moves"), json!([["h8", "i8", "h9"], ["i8", "h9", "h8"]]));
    assert_eq!(column(twins, "mirrored"), json!([true, false]));
}

#[test]
fn random_edits_survive_a_restart_and_can_all_be_undone() {
    let (mut server, mut rng) = (Server::start(), Rng::with_seed(17));
    let id = server.new_study("freestyle", "h8h9i8");
    let mut tab = Tab::open(&server, &id);
    let mut nodes = vec![json!(ROOT)];
    let mut files = vec![server.export(&id, "format=sgf").text()];
    for _ in 0..150 {
        let (node, point) = (rng.choice(&nodes).unwrap(), rng.choice(["h8", "h9", "a1", "b2", "c3"]));
        tab.edit(match rng.u8(..12) {
            0 => json!({ "kind": "delete", "node": node }),
            1 | 2 => json!({ "kind": "promote", "node": node }),
            3 => comment(node, "", &rng.u8(..).to_string()),
            4 => json!({ "kind": "label", "node": node, "point": point, "text": rng.choice(["", "A", "B"]) }),
            5 => json!({ "kind": "mark", "node": node, "point": point, "mark": rng.choice([None, Some("cross")]) }),
            6 => json!({ "kind": "add", "node": node, "move": "pass" }),
            _ => json!({ "kind": "add", "node": node, "move": point }),
        });
        nodes.push(tab.study()["node"].clone());
        if tab.study()["version"] == files.len() {
            files.push(server.export(&id, "format=sgf").text());
        }
    }
    assert!(files.len() > 50);
    server.restart();
    let mut again = Tab::open_at(&server, &id, &format!("node={}", tab.study()["node"]));
    assert_eq!(again.study(), tab.study());
    while let Some(file) = files.pop() {
        assert_eq!(server.export(&id, "format=sgf").text(), file);
        assert_eq!(again.study()["nodeCount"], file.matches(';').count());
        assert_eq!(undo(&mut again), if files.is_empty() { "nothing-to-undo" } else { "done" });
    }
}
