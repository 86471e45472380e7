//! Every route and every message, tried by everyone who should not get far with it.

use std::collections::BTreeSet;

use fivefold::web::site_routes;
use fivefold::web::wire::declarations;
use serde_json::json;

use super::*;
use crate::server::{computer, line, new_game};
use crate::tab::place;

/// What a stranger, a guest, another user, a suspended user and an administrator get, in that order.
type Answers = [&'static str; 5];

const fn all(code: &'static str) -> Answers {
    [code; 5]
}

const fn for_logins(code: &'static str) -> Answers {
    ["sign-in", code, code, "suspended", code]
}

const fn for_users(code: &'static str) -> Answers {
    ["sign-in", "sign-in", code, "suspended", code]
}

const FOR_ADMINS: Answers = ["sign-in", "sign-in", "forbidden", "suspended", "done"];
const HIDDEN: Answers = all("no-such-entry");

/// A site on which Ann and Bob have things of every kind.
struct World {
    server: Server,
    callers: [Client; 5],
    /// What the words in capitals stand for.
    ids: Vec<(&'static str, String)>,
    game: Match,
    _lobby: Tab,
}

impl World {
    fn new() -> Self {
        let server = start();
        let [ann, bob, other, suspended] = users(&server, ["ann", "bob", "other", "suspended"]);
        let root = admin(&server);
        assert_eq!(call(&root, "admin/users/suspended", json!({ "suspended": true })).code(), "done");
        let mut private = Match::start(&ann, &bob, json!({ "public": false }));
        private.play("h8h9");
        private.first.order(resign("first"));
        let mut game = Match::start(&ann, &bob, json!({}));
        game.play("h8h9");
        game.first.order(chat("hello"));
        ann.import("", "(;GM[4]SZ[15]EV[Puzzle]AB[hh][ih][jh]AW[aa][ao][oo]PL[B])");

        let [cat] = users(&server, ["cat"]);
        let mut lobby = Tab::on(&cat, "lobby/socket");
        lobby.read();
        let mut challenge = offer("person", json!({}));
        challenge["to"] = json!("bob");
        let ids = vec![
            ("PUBLIC", game.id.clone()),
            ("PRIVATE", private.id),
            ("STUDY", ann.new_study("renju", "h8")),
            ("SOLO", ann.new_game("renju", json!({ "second": computer(1) }))),
            ("PUZZLE", ann.get("puzzles/next").json()["id"].to_string()),
            ("MESSAGE", game.first.place["chat"][0]["id"].to_string()),
            ("OFFER", id_in(&cat.post("offers", &offer("lobby", json!({})))["id"])),
            ("CHALLENGE", id_in(&cat.post("offers", &challenge)["id"])),
        ];
        let callers = [server.client.clone(), enter(&server, "guest", json!(null)), other, suspended, root];
        Self { server, callers, ids, game, _lobby: lobby }
    }

    fn fill(&self, text: &str) -> String {
        self.ids.iter().fold(text.to_owned(), |text, (word, id)| text.replace(word, id))
    }

    fn ask(&self, client: &Client, request: &str, body: &Value) -> String {
        let (method, route) = request.split_once(' ').unwrap();
        let route = self.fill(route);
        if route.ends_with("/socket") {
            return Tab::on(client, &route).read().unwrap()["refusal"]["code"]
                .as_str()
                .unwrap_or("done")
                .to_owned();
        }
        let body = body.as_str().map_or(body.to_string(), str::to_owned);
        client.send(&format!("{method} /api/{route}"), body).code()
    }
}

/// Rows that take something away come last.
fn requests() -> Vec<(&'static str, Value, Answers)> {
    let none = || json!(null);
    let wrong = "not the password";
    let owned_or = |code| ["sign-in", "sign-in", code, "suspended", "done"];
    vec![
        ("GET site", none(), all("done")),
        ("GET health", none(), all("done")),
        ("GET users/ann", none(), all("done")),
        ("GET leaders?rule=renju", none(), all("done")),
        ("GET lobby/socket", none(), all("done")),
        ("POST guest", none(), all("done")),
        ("POST register", credentials("ANN", PASSWORD), all("name-taken")),
        ("POST sign-in", credentials("root", wrong), all("wrong-password")),
        ("POST account/password", json!({}), for_users("invalid")),
        ("POST account/delete", json!({}), for_users("invalid")),
        ("GET account/games", none(), ["sign-in", "sign-in", "done", "done", "done"]),
        ("POST games", new_game("renju", json!({})), for_logins("done")),
        ("POST studies", json!({ "line": line("renju", "h8"), "keep": true }), for_users("done")),
        ("POST import", json!("h8h9"), for_users("done")),
        ("POST explore", line("renju", ""), for_users("done")),
        ("GET puzzles/next", none(), for_users("done")),
        ("POST puzzles/PUZZLE", json!({ "moves": ["k8"] }), for_users("no-such-entry")),
        ("GET entries", none(), for_users("done")),
        ("GET entries?user=ann", none(), all("done")),
        ("GET entries/PUBLIC/socket", none(), all("done")),
        ("GET entries/PRIVATE/socket", none(), HIDDEN),
        ("GET entries/STUDY/socket", none(), HIDDEN),
        ("GET entries/SOLO/socket", none(), HIDDEN),
        ("GET entries/PUBLIC/file?format=sgf", none(), all("done")),
        ("GET entries/PRIVATE/file?format=sgf", none(), HIDDEN),
        ("GET entries/STUDY/file?format=sgf", none(), HIDDEN),
        ("GET entries/PUBLIC/losses?format=psq", none(), all("done")),
        ("GET entries/PRIVATE/losses?format=psq", none(), HIDDEN),
        ("GET entries/STUDY/losses?format=psq", none(), HIDDEN),
        ("POST offers", offer("link", json!({})), for_users("done")),
        ("GET offers/OFFER", none(), all("done")),
        ("DELETE offers/OFFER", none(), for_users("forbidden")),
        ("DELETE offers/CHALLENGE", none(), for_users("offer-gone")),
        ("POST offers/CHALLENGE/accept", none(), for_logins("offer-gone")),
        ("POST offers/OFFER/accept", none(), ["sign-in", "sign-in", "done", "suspended", "offer-gone"]),
        ("GET admin/users", none(), FOR_ADMINS),
        ("GET admin/messages", none(), FOR_ADMINS),
        ("DELETE admin/messages/MESSAGE", none(), FOR_ADMINS),
        ("POST admin/registration", json!({ "open": false }), FOR_ADMINS),
        ("POST admin/users/cat", json!({ "admin": true }), FOR_ADMINS),
        ("POST admin/users/cat/password", none(), FOR_ADMINS),
        ("DELETE entries/STUDY", none(), owned_or("no-such-entry")),
        ("DELETE entries/PRIVATE", none(), owned_or("no-such-entry")),
        ("DELETE entries/PUBLIC", none(), owned_or("forbidden")),
        ("POST sign-out", none(), all("done")),
    ]
}

/// The route of the server that a request goes to.
fn route_of(request: &str) -> Option<String> {
    let request = request.split('?').next().unwrap().replacen(' ', " /api/", 1);
    let fits = |route: &String| {
        let (wanted, given): (Vec<_>, Vec<_>) = (route.split('/').collect(), request.split('/').collect());
        wanted.len() == given.len()
            && wanted.iter().zip(given).all(|(part, given)| *part == given || part.starts_with('{'))
    };
    site_routes().into_iter().find(fits)
}

#[test]
fn every_route_checks_who_is_asking() {
    let tried: BTreeSet<_> = requests().iter().map(|row| route_of(row.0).expect(row.0)).collect();
    assert_eq!(tried, site_routes().into_iter().collect(), "each route needs a row");

    let world = World::new();
    let ann = world.server.with("cookie: fivefold=ann".into());
    assert_eq!(world.ask(&ann, "DELETE entries/PUBLIC", &json!(null)), "forbidden", "not even a player");
    for client in &world.callers {
        let seen = ["offers/CHALLENGE", "offers/PRIVATE", "entries", "entries?user=ann", "puzzles/next"];
        let text: String = seen.map(|route| client.get(&world.fill(route)).text()).concat();
        for secret in ["CHALLENGE", "PRIVATE", "STUDY", "SOLO"] {
            assert!(!text.contains(&world.fill(secret)), "{secret} is in {text}");
        }
    }
    for (request, body, expected) in requests() {
        assert_eq!(
            world.callers.each_ref().map(|client| world.ask(client, request, &body)),
            expected,
            "{request}"
        );
    }
}

/// On someone else's public game, the only kind of entry that these callers can join.
fn commands() -> Vec<(Value, Answers)> {
    let barred = for_logins("forbidden");
    let versioned = |kind| json!({ "kind": kind, "version": 2 });
    let act = |action| json!({ "kind": "act", "version": 2, "action": action });
    vec![
        (json!({ "kind": "look", "node": 1 }), all("done")),
        (json!({ "kind": "analyse", "on": true }), for_users("done")),
        (json!({ "kind": "review", "node": 1 }), for_users("not-now")),
        (act(place("i8")), barred),
        (act(json!({ "kind": "resign" })), barred),
        (act(json!({ "kind": "propose", "proposal": "draw" })), barred),
        (resign("first"), barred),
        (versioned("undo"), barred),
        (versioned("redo"), barred),
        (json!({ "kind": "pause" }), barred),
        (json!({ "kind": "resume" }), barred),
        (json!({ "kind": "edit", "edit": { "kind": "add", "node": 1, "move": "a1" } }), barred),
        (at_table(json!({ "kind": "abort" })), barred),
        (at_table(json!({ "kind": "claim", "draw": false })), barred),
        (at_table(json!({ "kind": "rematch", "on": true })), barred),
        (at_table(json!({ "kind": "mute", "on": true })), barred),
        (chat("hello"), barred),
    ]
}

/// The kinds of a tagged type, as the page's declarations list them.
fn kinds_of(name: &str) -> BTreeSet<String> {
    let declarations = declarations();
    let declaration =
        declarations.split("export type ").find(|text| text.starts_with(&format!("{name} ="))).unwrap();
    declaration.split(r#""kind": ""#).skip(1).map(|rest| rest.split('"').next().unwrap().to_owned()).collect()
}

#[test]
fn every_message_checks_who_is_asking() {
    let kind_in = |command: &Value| command["kind"].as_str().map(str::to_owned);
    assert_eq!(
        commands().iter().filter_map(|row| kind_in(&row.0)).collect::<BTreeSet<_>>(),
        kinds_of("Command")
    );
    assert_eq!(
        commands().iter().filter_map(|row| kind_in(&row.0["command"])).collect::<BTreeSet<_>>(),
        kinds_of("TableCommand")
    );

    let mut world = World::new();
    for (command, expected) in commands() {
        let mut tabs = world.callers.each_ref().map(|client| Tab::open(client, &world.game.id));
        assert_eq!(tabs.each_mut().map(|tab| tab.attempt(command.clone())), expected, "{command}");
        assert!(tabs.iter().all(|tab| tab.place["chat"] == json!([])));
        for client in &world.callers {
            let mut intruder = Tab::connect(client, &world.fill("SOLO"), "");
            assert_eq!(intruder.send_as("id", &command), None, "{command}");
        }
    }

    // Nor can the opponent, who is not to move, act for the other seat or change the game alone.
    let opponent = &mut world.game.second;
    assert_eq!(
        [opponent.act(place("i8")), opponent.attempt(resign("first"))],
        ["not-your-turn", "forbidden"]
    );
    for kind in ["undo", "redo", "pause", "resume", "edit"] {
        let (command, _) = commands().into_iter().find(|row| row.0["kind"] == kind).unwrap();
        assert_eq!(opponent.attempt(command), "forbidden");
    }
    opponent.catch_up();
    assert_eq!((&opponent.game()["version"], &opponent.study()["nodeCount"]), (&json!(2), &json!(3)));
}
