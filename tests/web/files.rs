use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::server::{Server, column, computer, id_in, line};
use crate::tab::Tab;

fn open(server: &Server, imported: &Value) -> Tab {
    assert!(imported["first"].is_string(), "{imported}");
    Tab::open(server, &id_in(&imported["first"]))
}

#[test]
fn a_game_survives_every_format() {
    let server = Server::start();
    let choices = json!({ "line": line("renju", "h8h9"), "first": { "level": null, "name": "<b>李] (;" }, "second": computer(2) });
    let id = server.new_game("renju", choices);
    let mut tab = Tab::open(&server, &id);
    tab.order(json!({ "kind": "resign", "seat": "first" }));
    for format in ["sgf", "lib", "psq", "pos", "txt"] {
        let file = server.export(&id, &format!("format={format}"));
        assert!(file.head.contains(&format!("filename=\"fivefold-{id}.{format}\"")));
        let copy = open(&server, &server.import(&format!("name=a.{format}&rule=renju&size=15"), file.body));
        assert_eq!(copy.shown["summary"]["line"], line("renju", "h8h9"), "{format}");
        if format == "sgf" {
            let players = &copy.shown["summary"]["players"];
            assert_eq!(
                [&players["black"]["name"], &players["white"]["name"]],
                ["<b>李] (;", "Fivefold level 2"]
            );
            assert!(copy.result() == tab.result() && copy.game().is_null());
        }
    }
}

#[test]
fn what_a_format_cannot_hold_is_told() {
    let server = Server::start();
    let id = id_in(&server.import("", "(;GM[4]SZ[15];B[hh]C[centre](;W[hg])(;W[ig];B[aa]))")["first"]);
    let losses = |format| server.get(&format!("entries/{id}/losses?format={format}")).json();
    assert_eq!(losses("sgf"), json!([]));
    assert!(losses("psq").to_string().contains("variation") && losses("psq").to_string().contains("comment"));
    let variation = Tab::open(&server, &id).study()["steps"][1]["siblings"][1]["node"].clone();
    assert_eq!(server.export(&id, &format!("format=txt&node={variation}")).text(), "h8i9a15\n");

    let free = id_in(&server.import("", "(;GM[4]SZ[15]AB[aa][bb][cc]PL[W];W[hh])")["first"]);
    assert_eq!(server.export(&free, "format=psq").json()["code"], "cannot-hold");
}

#[test]
fn the_user_chooses_the_encoding_in_and_out() {
    let server = Server::start();
    let gbk = b"(;GM[4]SZ[15];B[hh]C[\xba\xda\xb7\xbd])";
    assert_eq!(column(&server.import("", gbk)["warnings"], "code"), json!(["encoding"]));
    assert_eq!(server.import("encoding=klingon", gbk)["code"], "invalid");
    let id = id_in(&server.import("encoding=gbk", gbk)["first"]);
    assert_eq!(Tab::open_at(&server, &id, "ply=1").study()["comment"], "黑方");
    let library = server.export(&id, "format=lib&encoding=gbk").body;
    assert!(library.windows(4).any(|bytes| bytes == b"\xba\xda\xb7\xbd"));
}

#[test]
fn a_file_that_is_opened_again_adds_nothing() {
    let server = Server::start();
    let file = "(;GM[4]SZ[15];B[hh])(;GM[4]SZ[15];B[hh];W[hh])(;GM[4]SZ[15];B[aa])";
    let (first, second) = (server.import("", file), server.import("", file));
    assert_eq!(
        json!([first["added"], first["known"], second["added"], second["known"]]),
        json!([2, 0, 0, 2])
    );
    assert_eq!(first["first"], second["first"]);
    assert!(first["warnings"].to_string().contains("game 2 is left out"), "{first}");
}

#[test]
fn a_damaged_file_is_explained_and_stores_nothing() {
    let server = Server::start();
    for (file, code, cause) in [
        (&b"Piskvorky 15x15, 11:11, 0\n8,8,0\n99,1,0\n7,7,0\n-1\n"[..], "bad-file", "line 3"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not-a-game-file", "SGF"),
        (b"(;GM[4]SZ[15])", "no-moves", "no moves"),
    ] {
        let refusal = server.import("", file);
        assert!(refusal["code"] == code && refusal["message"].to_string().contains(cause), "{refusal}");
    }
    assert_eq!(server.list("")["total"], 0);
}

#[test]
fn set_up_stones_and_passes_in_the_middle_of_a_file_are_shown() {
    let server = Server::start();
    let imported = server.import("", "(;GM[4]SZ[15];B[hh];W[];B[hg];AE[hh]AW[aa];W[bb];W[cc];B[dd])");
    let tab = Tab::open_at(&server, &id_in(&imported["first"]), "ply=6");
    assert_eq!(column(&tab.study()["steps"], "move"), json!(["h8", "pass", "h9", null, "b14", "c13", "d12"]));
    let board = &tab.study()["board"];
    assert_eq!(column(&board["stones"], "number"), json!([3, 6, 5, 4, null]));
    assert_eq!(board["line"]["moves"], json!(["c13", "d12"]));
    assert_eq!(
        board["line"]["setup"],
        json!({ "black": ["h9"], "white": ["b14", "a15"], "toMove": "white" })
    );
}

#[test]
fn a_large_tree_keeps_its_old_moves_and_a_new_variation() {
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/studies/openings-tree.sgf");
    let file = fs::read(shared).unwrap_or_else(|_| b"(;GM[4]SZ[15];B[hh](;W[hg])(;W[ig]))".to_vec());
    let mut server = Server::start();
    let id = id_in(&server.import("", file)["first"]);
    let mut tab = Tab::open(&server, &id);
    let count = tab.study()["nodeCount"].as_u64().unwrap();
    let node = tab.explore("a1b2");
    assert_eq!(tab.edit(json!({ "kind": "comment", "node": node, "basis": "", "text": "new" })), "done");
    server.restart();
    let mut copy = open(&server, &server.import("", server.export(&id, "format=sgf").body));
    copy.explore("a1b2");
    assert_eq!((&copy.study()["nodeCount"], &copy.study()["comment"]), (&json!(count + 2), &json!("new")));
}
