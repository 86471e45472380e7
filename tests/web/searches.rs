use fivefold::web::limits;
use serde_json::{Value, json};

use crate::server::{Server, column, computer};
use crate::tab::Tab;

/// Stones in the corners leave a position that no search finishes with.
const ENDLESS: &str = "a1o15a15o1";

/// Turns analysis on, and gives its first word.
fn analyse(tab: &mut Tab) -> Value {
    tab.order(json!({ "kind": "analyse", "on": true }));
    tab.wait_for(|message| message["kind"] != "snapshot")
}

#[test]
fn analysis_follows_the_cursor() {
    let server = Server::start();
    let mut tab = Tab::open_at(&server, &server.new_study("standard", "h8g8i8a1j8a3k8"), "ply=7");
    assert_eq!(analyse(&mut tab)["candidates"][0]["moves"][0], "l8");
    let node = tab.explore("a5");
    let last = tab.wait_for(|message| message["node"] == node && !message["candidates"][0].is_null());
    assert_eq!(last["candidates"][0], json!({ "moves": ["l8"], "chance": 1.0, "forced": 1, "discs": null }));
    let end = tab.explore("l8");
    assert_eq!(tab.wait_for(|message| message["node"] == end)["finished"], true);
}

#[test]
fn analyses_are_limited_in_number_hold_up_no_move_and_end_with_their_tab() {
    let server = Server::start();
    let id = server.new_study("freestyle", ENDLESS);
    let mut tabs: Vec<_> = (0..limits::SEARCHES).map(|_| Tab::open_at(&server, &id, "ply=4")).collect();
    assert!(tabs.iter_mut().all(|tab| analyse(tab)["kind"] == "analysis"));
    let mut game = Tab::open(&server, &server.new_game("freestyle", json!({ "first": computer(1) })));
    game.wait_until(|tab| !tab.moves().is_empty());
    let mut late = Tab::open_at(&server, &id, "ply=4");
    assert_eq!(analyse(&mut late)["refusal"]["code"], "busy");
    tabs.clear();
    assert_eq!(analyse(&mut late)["kind"], "analysis");
}

#[test]
fn a_review_is_shown_in_every_tab_and_stored() {
    let mut server = Server::start();
    let id = server.new_study("freestyle", "h8h9i8i9j8a1k8l8g8");
    let (mut one, mut other) = (Tab::open(&server, &id), Tab::open(&server, &id));
    one.order(json!({ "kind": "review", "node": 1 }));
    assert_eq!(one.shown["reviewing"]["total"], 9);
    other.wait_until(|tab| !tab.shown["review"].is_null());
    let (review, steps) = (&other.shown["review"], &other.study()["steps"]);
    assert_eq!(column(&review["moves"], "node"), column(steps, "node"));
    assert!(review["moves"][8]["chance"] == 1.0 && review["lostAt"].is_number(), "{review}");

    server.restart();
    let again = Tab::open(&server, &id);
    assert_eq!(column(&again.shown["review"]["moves"], "better"), column(&review["moves"], "better"));
    assert_eq!(again.shown["review"]["lostAt"], review["lostAt"]);
    let mut blank = Tab::open(&server, &server.new_game("renju", json!({})));
    assert_eq!(blank.attempt(json!({ "kind": "review", "node": 1 })), "nothing-to-review");
}
