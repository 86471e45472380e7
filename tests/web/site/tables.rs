use std::thread::sleep;
use std::time::{Duration, Instant};

use fivefold::web::limits;
use serde_json::json;

use super::*;
use crate::server::{column, computer, line, new_game};
use crate::tab::place;

const BLACK_WINS: &str = "h8a1i8a3j8a5k8a7l8";
const HOUR: u64 = 3_600_000;

fn propose(proposal: &str) -> Value {
    json!({ "kind": "propose", "proposal": proposal })
}

fn lobby(client: &Client) -> Tab {
    let mut tab = Tab::on(client, "lobby/socket?all=true");
    tab.wait_for(|news| news["kind"] == "mine");
    tab
}

fn standing(client: &Client, name: &str) -> Value {
    client.get(&format!("users/{name}")).json()["ratings"][0].clone()
}

#[test]
fn two_people_meet_in_the_lobby_and_a_watched_game_changes_both_ratings() {
    let mut server = start();
    let [ann, bob] = users(&server, ["ann", "bob"]);
    let (mut anns_lobby, mut bobs_lobby) = (lobby(&ann), lobby(&bob));
    ann.post("offers", &offer("lobby", json!({ "rated": true, "limit": clock(HOUR) })));
    let id = id_in(&bobs_lobby.wait_for(|news| news["offers"][0].is_object())["offers"][0]["id"]);
    assert_eq!(
        [accept(&ann, &id), accept(&bob, &id), accept(&bob, &id)],
        ["own-offer", "done", "offer-gone"]
    );
    anns_lobby.wait_for(|news| news["playing"] == id);
    bobs_lobby.wait_for(|news| news["games"][0]["first"]["name"] == "ann");
    assert_eq!(call(&ann, "offers", offer("lobby", json!({}))).code(), "in-game");

    let (mut game, mut watcher) = (Match::open(&ann, &bob, &id), Tab::open(&server, &id));
    assert_eq!(game.second.act(place("h8")), "not-your-turn");
    game.play(BLACK_WINS);
    watcher.catch_up();
    assert_eq!((&watcher.shown, &watcher.place["seat"]), (&game.first.shown, &json!(null)));
    // Glickman's formulas, for two newcomers at 1500 with a deviation of 350.
    assert_eq!([&watcher.table()["first"]["change"], &watcher.table()["second"]["change"]], [162, -162]);
    anns_lobby.wait_for(|news| news["kind"] == "mine" && news["playing"].is_null());

    server.restart();
    assert_eq!(Tab::open(&server, &id).moves(), BLACK_WINS);
    let (won, lost) = (standing(&server, "ANN"), standing(&server, "bob"));
    assert_eq!(
        json!([won["wins"], won["losses"], lost["losses"], lost["history"][0]["rating"]]),
        json!([1, 0, 1, 1338])
    );
    assert_eq!(column(&server.get("leaders?rule=standard").json(), "name"), json!(["ann", "bob"]));
    assert_eq!(server.get("leaders?rule=renju").json(), json!([]));
    assert_eq!(column(&server.list("user=bob")["entries"], "id"), json!([id]));
    assert_eq!(bob.post("explore", &line("standard", ""))["moves"][0]["tally"]["black"], 1);
}

#[test]
fn a_swap_takes_the_rating_with_the_person() {
    let server = start();
    let [ann, bob] = users(&server, ["ann", "bob"]);
    let mut game = Match::start(&ann, &bob, json!({ "rated": true, "opening": "swap2", "public": false }));
    game.play("h8a1i8");
    assert_eq!(game.second.act(json!({ "kind": "swap" })), "done");
    game.play("a3j8a5k8a7l8");
    assert_eq!(
        (&game.first.result()["winner"], &standing(&server, "bob")["rating"]["rating"]),
        (&json!("black"), &json!(1662))
    );
    assert_eq!((&server.list("user=bob")["total"], &bob.list("")["total"]), (&json!(0), &json!(1)));
    assert_eq!(bob.post("explore", &line("standard", ""))["games"], json!([]));
}

#[test]
fn a_link_outlasts_a_restart_and_a_guest_plays_by_it() {
    let mut server = start();
    let [ann] = users(&server, ["ann"]);
    let [rated, casual] = [true, false]
        .map(|it| id_in(&ann.post("offers", &offer("link", json!({ "rated": it, "public": false })))["id"]));
    server.restart();
    assert_eq!(server.get(&format!("offers/{casual}")).json()["offer"]["from"]["name"], "ann");
    let guest = enter(&server, "guest", json!(null));
    assert_eq!([accept(&guest, &rated), accept(&guest, &casual)], ["sign-in", "done"]);
    let mut game = Match::open(&ann, &guest, &casual);
    game.play(BLACK_WINS);
    assert_eq!(game.second.table()["second"]["person"], json!({ "name": null, "rating": null }));
    let leads_to = |client: &Client| client.get(&format!("offers/{casual}")).json()["game"].clone();
    assert_eq!([leads_to(&guest), leads_to(&server)], [json!(casual), json!(null)]);
}

#[test]
fn a_challenge_reaches_one_person_while_its_maker_is_there() {
    let server = start();
    let [ann, bob, cat] = users(&server, ["ann", "bob", "cat"]);
    let challenge = |name: &str| {
        let mut challenge = offer("person", json!({}));
        challenge["to"] = json!(name);
        ann.post("offers", &challenge)
    };
    assert_eq!([&challenge("nobody")["code"], &challenge("ann")["code"]], ["no-such-user", "own-offer"]);
    let (anns_lobby, mut bobs_lobby) = (lobby(&ann), lobby(&bob));
    let [declined, left] = [(); 2].map(|()| id_in(&challenge("BOB")["id"]));
    bobs_lobby.wait_for(|news| news["offers"][1]["to"] == "bob");
    assert_eq!(accept(&cat, &declined), "offer-gone");
    assert_eq!(bob.send(&format!("DELETE /api/offers/{declined}"), "").code(), "done");
    drop(anns_lobby);
    bobs_lobby.wait_for(|news| news["kind"] == "mine" && news["offers"] == json!([]));
    assert_eq!([accept(&bob, &declined), accept(&bob, &left)], ["offer-gone", "offer-gone"]);
    assert_eq!(call(&ann, "offers", offer("link", json!({ "opening": "rif" }))).code(), "wrong-opening-rule");
}

#[test]
fn of_two_who_take_one_offer_at_once_one_gets_the_game() {
    let server = start();
    let [ann, bob, cat] = users(&server, ["ann", "bob", "cat"]);
    let id = &id_in(&ann.post("offers", &offer("link", json!({})))["id"]);
    let mut codes = std::thread::scope(|scope| {
        [&bob, &cat].map(|it| scope.spawn(move || accept(it, id))).map(|it| it.join().unwrap())
    });
    codes.sort();
    assert_eq!(codes, ["done", "offer-gone"]);
}

#[test]
fn a_take_back_and_a_draw_need_the_opponent() {
    let server = start();
    let [ann, bob] = users(&server, ["ann", "bob"]);
    let mut game = Match::start(&ann, &bob, json!({}));
    game.play("h8h9i8");
    assert_eq!(
        [game.first.act(propose("take-back")), game.first.act(json!({ "kind": "accept" }))],
        ["done", "not-now"]
    );
    assert_eq!(game.second.act(json!({ "kind": "accept" })), "done");
    assert_eq!(game.second.moves(), "h8h9");

    game.catch_up();
    assert_eq!(game.second.act(propose("draw")), "done");
    game.first.play("j8");
    assert_eq!(
        game.first.table()["proposal"],
        json!(null),
        "a move that crosses an offer counts, and declines it"
    );
    game.catch_up();
    assert_eq!(
        [game.second.act(propose("draw")), game.first.act(json!({ "kind": "accept" }))],
        ["done", "done"]
    );
    assert_eq!(*game.first.result(), json!({ "winner": null, "reason": "agreement" }));
    assert_eq!(
        (&standing(&server, "ann")["draws"], &game.first.table()["first"]["change"]),
        (&json!(1), &json!(null))
    );
}

#[test]
fn an_aborted_game_counts_for_nothing_and_a_rematch_changes_seats() {
    let server = start();
    let [ann, bob] = users(&server, ["ann", "bob"]);
    let (abort, rematch) =
        (at_table(json!({ "kind": "abort" })), at_table(json!({ "kind": "rematch", "on": true })));
    let mut game = Match::start(&ann, &bob, json!({ "rated": true, "limit": clock(HOUR) }));
    game.play("h8");
    assert_eq!(
        [game.second.attempt(rematch.clone()), game.second.attempt(abort.clone())],
        ["not-now", "done"]
    );
    assert_eq!((standing(&server, "ann"), &ann.list("")["total"]), (json!(null), &json!(0)));

    game.second.order(rematch.clone());
    drop(game.second);
    game.first.wait_until(|tab| tab.table()["second"]["present"] == false);
    game.first.order(rematch.clone());
    assert_eq!(game.first.table()["rematch"], json!(null), "an offer leaves with its maker");
    Tab::open(&bob, &game.id).order(rematch.clone());
    game.first.order(rematch);
    let mut next = Match::open(&bob, &ann, &id_in(&game.first.table()["rematch"]));
    next.play("h8h9");
    assert_eq!(
        (&next.first.place["seat"], &next.first.shown["summary"]["limit"]),
        (&json!("first"), &clock(HOUR))
    );
    assert_eq!(next.first.attempt(abort), "not-now");
}

#[test]
fn a_player_loses_on_time_with_no_page_open_even_after_a_restart() {
    let mut server = start();
    let [ann, bob] = users(&server, ["ann", "bob"]);
    let mut game = Match::start(&ann, &bob, json!({ "rated": true, "limit": clock(5000) }));
    game.play("h8h9");
    server.restart();
    let mut first = Tab::open(&ann, &game.id);
    assert_eq!((&first.game()["paused"], first.clock("first")), (&json!("away"), 5000));
    let second = Tab::open(&bob, &game.id);
    first.wait_until(|tab| tab.game()["running"] == "first");
    drop((first, second));
    let mut bobs_lobby = Tab::on(&bob, "lobby/socket");
    bobs_lobby.wait_for(|news| news["playing"].is_null());
    assert_eq!(bob.list("")["entries"][0]["result"], json!({ "winner": "white", "reason": "time" }));
    assert_eq!(standing(&server, "bob")["rating"]["rating"], 1662);
}

#[test]
fn a_game_is_claimed_only_from_an_opponent_who_has_stayed_away() {
    let server = start();
    let [ann, bob] = users(&server, ["ann", "bob"]);
    let claim = at_table(json!({ "kind": "claim", "draw": false }));
    let mut game = Match::start(&ann, &bob, json!({ "limit": clock(100_000) }));
    game.play("h8h9i8");
    let other_tab = Tab::open(&bob, &game.id);
    drop(game.second);
    assert_eq!(game.first.attempt(claim.clone()), "not-now");
    assert_eq!(game.first.table()["second"]["present"], true);
    let left = Instant::now();
    drop(other_tab);
    while game.first.attempt(claim.clone()) != "done" {
        sleep(Duration::from_millis(500));
    }
    assert!(left.elapsed() >= limits::ABSENCE.0);
    assert_eq!(*game.first.result(), json!({ "winner": "black", "reason": "abandoned" }));
}

#[test]
fn lag_is_refunded_up_to_the_quota_and_costs_the_opponent_nothing() {
    let server = start();
    let [ann, bob] = users(&server, ["ann", "bob"]);
    let mut game = Match::start(&ann, &bob, json!({ "limit": clock(HOUR) }));
    game.play("h8h9");
    // A tab that does not read answers the server's ping late.
    let wait = limits::BEAT + 3 * limits::LAG_QUOTA;
    sleep(wait);
    game.first.catch_up();
    let (started, before) = (Instant::now(), game.first.clock("first"));
    game.first.play("i8");
    let (passed, quota) = (started.elapsed().as_millis() as u64, limits::LAG_QUOTA.as_millis() as u64);
    let after = game.first.clock("first");
    assert!(after > before && after <= before + quota, "{before} ms became {after}");
    assert!(game.first.clock("second") + passed + 1 >= HOUR);
}

#[test]
fn chat_is_text_for_the_players_and_can_be_muted() {
    let mut server = start();
    let [ann, bob] = users(&server, ["ann", "bob"]);
    let mut game = Match::start(&ann, &bob, json!({}));
    for _ in 0..2 {
        assert_eq!(game.first.send_as("once", &chat(" <b>你好\n'); ")).unwrap()["kind"], "done");
    }
    assert_eq!(game.first.attempt(chat(&"长".repeat(limits::CHAT_CHARS + 1))), "too-long");
    game.second.order(chat("hi"));
    assert_eq!(column(&game.second.place["chat"], "text"), json!(["<b>你好 ');", "hi"]));
    game.second.order(at_table(json!({ "kind": "mute", "on": true })));
    server.restart();
    let heard = [&ann, &bob, &server.client].map(|it| column(&Tab::open(it, &game.id).place["chat"], "seat"));
    assert_eq!(heard, [json!(["first", "second"]), json!(["second"]), json!([])]);
}

#[test]
fn the_players_of_a_rated_game_get_no_help_anywhere_until_it_ends() {
    let server = start();
    let [ann, bob, cat] = users(&server, ["ann", "bob", "cat"]);
    let analyse = json!({ "kind": "analyse", "on": true });
    let mut study = Tab::open_at(&ann, &ann.new_study("standard", BLACK_WINS), "ply=9");
    let mut sparring = Tab::open(&ann, &ann.new_game("standard", json!({ "second": computer(6) })));
    study.order(analyse.clone());
    let mut game = Match::start(&ann, &bob, json!({ "rated": true }));
    game.play("h8h9");

    assert_eq!(
        [game.first.attempt(analyse.clone()), Tab::open(&cat, &game.id).attempt(analyse.clone())],
        ["rated-game"; 2]
    );
    study.send_as("step", &json!({ "kind": "look", "node": 1 }));
    assert_eq!(study.refusals, ["rated-game"], "an analysis that was on stops");
    assert_eq!(study.attempt(json!({ "kind": "review", "node": 1 })), "rated-game");
    assert_eq!(sparring.act(place("h8")), "rated-game");
    assert_eq!(ann.post("explore", &line("standard", "h8h9"))["code"], "rated-game");
    assert_eq!(
        ann.post("games", &new_game("standard", json!({ "first": computer(6) })))["code"],
        "rated-game"
    );

    game.second.order(resign("second"));
    game.first.order(json!({ "kind": "review", "node": 1 }));
    game.second.wait_until(|tab| !tab.shown["review"].is_null());
}
