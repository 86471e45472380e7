use fivefold::web::limits;
use serde_json::json;

use crate::server::{Server, line};

#[test]
fn the_engine_completes_a_five_and_refuses_nonsense() {
    let server = Server::start();
    let answer = |moves, level| {
        let job = json!({ "kind": "move", "level": level, "maxMs": u64::MAX });
        server.order(line("standard", moves), job).update()
    };
    assert_eq!(answer("h8g8i8a1j8a3k8a5", 6), json!({ "kind": "move", "point": "l8" }));
    assert_eq!(answer("h8g8i8a1j8a3k8a5l8", 6)["message"], "the game is over");
    assert_eq!(answer("h8", 7)["code"], "invalid");
}

#[test]
fn searches_are_limited_in_number_and_end_with_their_socket() {
    let server = Server::start();
    // Stones in the corners leave a position that no search finishes with.
    let analyse = || server.order(line("freestyle", "a1o15a15o1"), json!({ "kind": "analyse" }));
    let mut running: Vec<_> = (0..limits::SEARCHES).map(|_| analyse()).collect();
    assert!(running.iter_mut().all(|search| search.update()["kind"] == "analysis"));
    assert_eq!(analyse().update()["code"], "busy");
    assert_eq!(server.send("GET /api/games", "").status, 200);
    running.clear();
    assert_eq!(analyse().update()["kind"], "analysis");
}
