use serde_json::json;

use crate::server::{Server, line, sheet};

const IMPORT: &str = "POST /api/import/freestyle/20";

#[test]
fn a_game_survives_psq_and_sgf() {
    let server = Server::start();
    let mut game = sheet(line("renju", "h8h9i8"));
    game["times"] = json!([0, 1500, 20]);
    game["players"]["black"]["name"] = json!("<b>李] (;");
    game["result"] = json!({ "winner": "black", "reason": "resignation" });
    let reopened = |format| server.send(IMPORT, server.post(format, &game).body).json()[0].clone();
    assert_eq!(reopened("export/sgf"), game);
    let mut without_reason = game.clone();
    without_reason["result"]["reason"] = json!("recorded");
    assert_eq!(reopened("export/psq"), without_reason);
    assert_eq!(server.post("export/txt", &game).body, "h8h9i8\n");
}

#[test]
fn only_sgf_holds_a_free_position() {
    let server = Server::start();
    let mut game = sheet(line("caro", "h8"));
    game["line"]["setup"] = json!({ "black": ["a1", "b2"], "white": [], "toMove": "white" });
    assert_eq!(server.post("export/psq", &game).json()["code"], "needs-sgf");
    assert_eq!(server.send(IMPORT, server.post("export/sgf", &game).body).json()[0]["line"], game["line"]);
}

#[test]
fn a_damaged_file_is_explained() {
    let server = Server::start();
    for (file, cause) in [
        ("Piskvorky 15x15, 11:11, 0\n8,8,0\n99,1,0\n", "line 3"),
        ("(;GM[4]SZ[15];B[hh])(;GM[4]SZ[15];B[hh];W[hh])", "game 2"),
        ("\r\n", "no moves"),
        (&"(;GM[4];B[hh])".repeat(2001), "2000 games"),
    ] {
        let reply = server.send(IMPORT, file);
        assert!(reply.status == 422 && reply.body.contains(cause), "{}", reply.body);
    }
}
