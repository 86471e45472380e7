use serde_json::{Value, json};

use crate::server::{Server, column, computer};
use crate::tab::{Tab, place};

const RULES: [(&str, &str); 8] = [
    ("renju", "rif"),
    ("renju", "yamaguchi"),
    ("renju", "soosorv-8"),
    ("renju", "taraguchi-10"),
    ("standard", "swap"),
    ("standard", "swap2"),
    ("freestyle", "pro"),
    ("freestyle", "long-pro"),
];

fn action(kind: &str, point: &str) -> Value {
    json!({ "kind": kind, "point": point })
}

#[test]
fn taraguchi_goes_through_ten_offers_and_a_restart() {
    let mut server = Server::start();
    let id = server.new_game(
        "renju",
        json!({ "opening": "taraguchi-10", "first": { "level": null, "name": "Opener" } }),
    );
    let mut tab = Tab::open(&server, &id);
    for (point, choice) in [("h8", "swap"), ("h9", "stay"), ("h7", "stay"), ("h6", "detour")] {
        assert_eq!(tab.act(place("a1")), "outside-zone");
        tab.play(point);
        assert_eq!(tab.act(json!({ "kind": choice })), "done");
    }
    assert_eq!(tab.game()["board"]["pattern"]["chinese"], "松月");
    assert_eq!(tab.act(action("offer", "g8")), "done");
    assert_eq!(tab.act(action("offer", "i7")), "mirror-offers");

    server.restart();
    let mut tab = Tab::open(&server, &id);
    assert_eq!(tab.game()["offers"], json!(["g8"]));
    for point in ["g9", "g10", "f8", "f9", "f10", "e8", "e9", "e10", "h10"] {
        assert_eq!(tab.act(action("offer", point)), "done");
    }
    assert_eq!(tab.act(action("keep", "a1")), "not-offered");
    assert_eq!(tab.act(action("keep", "f9")), "done");
    assert_eq!((tab.moves().as_str(), &tab.game()["offers"]), ("h8h9h7h6f9", &json!([])));
    assert_eq!(tab.shown["summary"]["players"]["white"]["name"], "Opener");

    assert_eq!([(); 2].map(|()| tab.act(json!({ "kind": "pass" }))), ["done", "done"]);
    assert_eq!(*tab.result(), json!({ "winner": null, "reason": "passes" }));
    let file = server.export(&id, "format=sgf").body;
    let record = fivefold::record::read(&file, &Default::default()).unwrap().games.remove(0).unwrap();
    let choices = record.tree.main_line().map(|(node, _)| record.tree.notes(node).choices.len());
    assert_eq!(choices.collect::<Vec<_>>(), [1, 1, 1, 2, 0, 0, 0]);
    assert_eq!(record.info.opening_rule.as_deref(), Some("taraguchi-10"));
}

#[test]
fn a_swap_takes_the_result_with_the_seat() {
    let server = Server::start();
    let mut tab = Tab::open(&server, &server.new_game("standard", json!({ "opening": "swap2" })));
    tab.play("h8h9i9");
    assert_eq!(tab.act(json!({ "kind": "swap" })), "done");
    assert_eq!(
        (&tab.game()["first"]["side"], &tab.game()["prompt"]["seat"]),
        (&json!("white"), &json!("first"))
    );
    tab.order(json!({ "kind": "resign", "seat": "first" }));
    assert_eq!(tab.result()["winner"], "black");

    tab.order(json!({ "kind": "review", "node": 1 }));
    tab.wait_until(|tab| tab.shown["reviewing"].is_null());
    assert_eq!(column(&tab.shown["review"]["decisions"], "decision"), tab.game()["decisions"]);
    assert_eq!(column(&tab.shown["review"]["moves"], "judgement"), json!([null, null, null]));
}

#[test]
fn the_computer_takes_every_decision_under_every_rule() {
    let server = Server::start();
    // Four games at a time leave places for their searches.
    for rules in RULES.chunks(4) {
        let start = |&(rule, opening): &(&str, &str)| {
            let choices = json!({ "opening": opening, "first": computer(1), "second": computer(3) });
            Tab::open(&server, &server.new_game(rule, choices))
        };
        for mut tab in rules.iter().map(start).collect::<Vec<_>>() {
            tab.wait_until(|tab| {
                tab.game()["prompt"]["inOpening"] != true || !tab.game()["paused"].is_null()
            });
            assert_eq!(tab.game()["prompt"]["inOpening"], false, "{}", tab.shown);
            tab.order(json!({ "kind": "pause" }));
        }
    }
}
