use std::thread::sleep;
use std::time::Duration;

use fivefold::web::limits;
use serde_json::json;

use crate::server::Server;
use crate::tab::{Tab, place};

const HOUR: u64 = 3_600_000;
const A_WHILE: u64 = 300;

fn timed_game(server: &Server, total: u64, increment: u64) -> String {
    server.new_game("freestyle", json!({ "limit": { "totalMs": total, "incrementMs": increment } }))
}

fn think() {
    sleep(Duration::from_millis(A_WHILE));
}

#[test]
fn the_server_flags_for_every_tab_and_undo_lifts_the_flag() {
    let server = Server::start();
    let id = timed_game(&server, A_WHILE, 0);
    let (mut one, mut other) = (Tab::open(&server, &id), Tab::open(&server, &id));
    think();
    one.play("h8");
    for tab in [&mut one, &mut other] {
        tab.wait_until(|tab| !tab.result().is_null());
        assert_eq!(*tab.result(), json!({ "winner": "black", "reason": "time" }));
        assert_eq!([tab.clock("first"), tab.clock("second")], [A_WHILE, 0]);
    }
    assert_eq!(other.act(place("h9")), "game-over");
    one.order(one.command("undo"));
    assert!(one.result().is_null());
}

#[test]
fn a_restart_charges_no_downtime_and_a_move_resumes_the_game() {
    let mut server = Server::start();
    let id = timed_game(&server, HOUR, 0);
    let mut tab = Tab::open(&server, &id);
    tab.play("h8");
    think();
    tab.play("h9");
    server.kill();
    think();
    server.restart();
    let mut again = Tab::open(&server, &id);
    think();
    again.catch_up();
    assert_eq!((&again.game()["paused"], &again.game()["running"]), (&json!("away"), &json!(null)));
    assert!(again.clock("first") >= tab.clock("first"));
    assert!(again.clock("second") == tab.clock("second") && tab.clock("second") <= HOUR - A_WHILE);
    again.order(tab.action(place("i8")));
    assert_eq!(again.game()["running"], "second");
}

#[test]
fn undo_and_redo_give_no_time() {
    let server = Server::start();
    let mut tab = Tab::open(&server, &timed_game(&server, HOUR, 60_000));
    tab.play("h8h9");
    think();
    tab.catch_up();
    let before = [tab.clock("first"), tab.clock("second")];
    tab.order(tab.command("undo"));
    tab.order(tab.command("redo"));
    assert!(
        before[0] <= HOUR - A_WHILE && tab.clock("first") <= before[0] && tab.clock("second") <= before[1]
    );
}

#[test]
fn a_game_that_nobody_shows_waits_with_the_time_that_was_spent() {
    let server = Server::start();
    let id = timed_game(&server, HOUR, 0);
    Tab::open(&server, &id).play("h8");
    let paused = (0..20).find_map(|_| {
        sleep(limits::LINGER + Duration::from_millis(A_WHILE));
        Some(Tab::open(&server, &id)).filter(|tab| tab.game()["paused"] == "away")
    });
    assert!(paused.unwrap().clock("second") <= HOUR - limits::LINGER.as_millis() as u64);
}

#[test]
fn a_pause_stops_the_clock() {
    let server = Server::start();
    let mut tab = Tab::open(&server, &timed_game(&server, HOUR, 0));
    tab.play("h8");
    tab.order(json!({ "kind": "pause" }));
    let left = tab.clock("second");
    think();
    assert_eq!(tab.act(place("h8")), "occupied");
    tab.catch_up();
    assert_eq!((tab.clock("second"), &tab.game()["paused"]), (left, &json!("by-choice")));
}
