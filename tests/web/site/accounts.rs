use std::io::{Cursor, Read};

use fivefold::web::limits;
use serde_json::json;

use super::*;
use crate::server::{column, computer};

fn me(client: &Client) -> Value {
    client.get("site").json()["me"].clone()
}

#[test]
fn a_name_is_one_name_in_any_case_or_form() {
    let server = start();
    let user = register(&server, "Émile李");
    assert_eq!(
        me(&user),
        json!({ "name": "Émile李", "role": "user", "suspended": false }),
        "the first is no admin"
    );
    for (name, password, code) in [
        ("e\u{301}ＭＩＬＥ李", PASSWORD, "name-taken"),
        ("<b>x</b>", PASSWORD, "bad-name"),
        ("other", "1234567", "bad-password"),
    ] {
        assert_eq!(call(&server, "register", credentials(name, password)).code(), code);
    }
    for (name, password) in [("émile李", "five in a rows"), ("nobody", PASSWORD)] {
        assert_eq!(call(&server, "sign-in", credentials(name, password)).code(), "wrong-password");
    }
    assert_eq!(me(&enter(&server, "sign-in", credentials(" ÉMILE李 ", PASSWORD)))["name"], "Émile李");
    let stored: String =
        database(&server).query_row("SELECT password FROM people", [], |row| row.get(0)).unwrap();
    assert!(stored.starts_with("$argon2id$v=19$m=19456,t=2,p=1$"), "{stored}");
}

#[test]
fn a_cookie_lasts_thirty_days_and_is_secure_only_under_https() {
    let server = start();
    let attributes = |client: &Client| {
        let reply = call(client, "guest", json!(null));
        assert!(reply.head.contains("cache-control: no-store"));
        let mut parts: Vec<_> = reply.cookie().split("; ").map(str::to_owned).collect();
        parts[0] = parts[0].split('=').next().unwrap().to_owned();
        parts[1..].sort();
        parts.join(" ")
    };
    assert_eq!(attributes(&server), "fivefold HttpOnly Max-Age=2592000 Path=/ SameSite=Lax");
    let https = server.with("x-forwarded-proto: https".into());
    assert_eq!(attributes(&https), "__Host-fivefold HttpOnly Max-Age=2592000 Path=/ SameSite=Lax Secure");

    let guest = enter(&https, "guest", json!(null));
    assert_eq!(me(&guest)["role"], "guest");
    database(&server).execute("UPDATE logins SET expires = expires - 2592000000", []).unwrap();
    assert_eq!(me(&guest), json!(null));
}

#[test]
fn another_sites_page_can_do_nothing_with_a_login() {
    let server = start();
    let [user] = users(&server, ["ann"]);
    let status = |request, origin: &str| {
        let headers = ["host: club.example", "cookie: fivefold=ann", origin];
        user.send_with(request, &headers, b"").unwrap().status
    };
    for origin in
        ["origin: http://other.example", "origin: https://club.example", "origin: null", "accept: */*"]
    {
        assert_eq!(status("POST /api/sign-out", origin), 403, "{origin}");
    }
    assert_eq!(status("GET /api/entries", "sec-fetch-site: cross-site"), 403);
    assert!(user.with("origin: http://other.example".into()).socket("lobby/socket").is_none());
    assert_eq!(me(&user)["name"], "ann");
    assert_eq!(status("POST /api/sign-out", "origin: http://club.example"), 200);
    assert_eq!(me(&user), json!(null));
}

#[test]
fn signing_out_ends_one_login_and_a_new_password_ends_the_others() {
    let server = start();
    let home = register(&server, "ann");
    let [phone, school] = [(); 2].map(|()| enter(&server, "sign-in", credentials("ann", PASSWORD)));
    let study = home.new_study("renju", "h8");
    let [mut at_home, mut on_phone, mut at_school] = [&home, &phone, &school].map(|it| Tab::open(it, &study));
    assert_eq!(call(&school, "sign-out", json!(null)).code(), "done");
    wait_until_closed(&mut at_school);
    at_home.explore("h8h9");

    let change = |old| call(&home, "account/password", json!({ "old": old, "new": "新的密码新的密码" }));
    assert_eq!(change("a wrong one").code(), "wrong-password");
    let renewed = server.with(format!("cookie: {}", change(PASSWORD).cookie().split(';').next().unwrap()));
    wait_until_closed(&mut on_phone);
    assert_eq!([&home, &phone, &school, &renewed].map(|it| me(it).is_null()), [true, true, true, false]);
    assert_eq!(call(&server, "sign-in", credentials("ann", PASSWORD)).code(), "wrong-password");
    assert_eq!(call(&server, "sign-in", credentials("ann", "新的密码新的密码")).code(), "done");
}

#[test]
fn a_guest_plays_the_computer_and_keeps_the_game_on_registering() {
    let server = start();
    let guest = enter(&server, "guest", json!(null));
    let id = guest.new_game("freestyle", json!({ "second": computer(1) }));
    let mut tab = Tab::open(&guest, &id);
    tab.play("h8");
    tab.wait_until(|tab| tab.game()["prompt"]["seat"] == "first");
    tab.order(tab.command("undo"));
    let cookie = call(&guest, "register", credentials("ann", PASSWORD)).cookie().to_owned();
    let user = server.with(format!("cookie: {}", cookie.split(';').next().unwrap()));
    assert_eq!((me(&guest), column(&user.list("")["entries"], "id")), (json!(null), json!([id])));
    let next = Tab::open(&user, &user.new_game("renju", json!({ "second": computer(1) })));
    assert_eq!(next.game()["first"]["player"]["name"], "ann");
}

#[test]
fn what_two_people_open_and_study_stays_apart() {
    let server = start();
    let [ann, bob] = users(&server, ["ann", "bob"]);
    let file = "(;GM[4]SZ[15]RE[B+R];B[hh];W[hg])(;GM[4]SZ[15]EV[Puzzle]AB[hh][ih][jh]AW[aa][ao][oo]PL[B])";
    let anns = ann.import("", file);
    assert_eq!((&bob.list("")["total"], bob.get("puzzles/next").json()), (&json!(0), json!(null)));
    assert_eq!(
        bob.post("explore", &crate::server::line("freestyle", "")),
        json!({ "moves": [], "games": [] })
    );
    let bobs = bob.import("", file);
    assert!(bobs["added"] == 2 && bobs["first"] != anns["first"], "{bobs}");
    assert_eq!([&ann, &bob].map(|it| it.get("puzzles/next").json()["total"].clone()), [1, 1]);
    assert_eq!(ann.import("", " ".repeat(limits::SITE.file_bytes + 1))["code"], "too-large");
}

#[test]
fn what_one_person_stores_is_bounded() {
    let server = start();
    let [ann] = users(&server, ["ann"]);
    let games: String =
        (0..=limits::SITE.games_in_file).map(|number| format!("(;GM[4]EV[{number}];B[hh])")).collect();
    assert_eq!(ann.import("", games)["code"], "too-many");
    // Each of these characters takes three bytes once it is decoded.
    let swelling = [&b"(;GM[4]SZ[15];B[hh]C["[..], &b"\xba\xda".repeat(400_000), b"])"].concat();
    assert_eq!(ann.import("encoding=gbk", swelling)["code"], "too-large");
    assert_eq!(ann.list("")["total"], 0);

    let mut tab = Tab::open(&ann, &ann.new_study("renju", "h8"));
    let mut rewrite = |number: usize| {
        let text = ["长", "短"][number % 2].repeat(limits::COMMENT_CHARS);
        tab.edit(json!({ "kind": "comment", "node": 1, "basis": tab.study()["comment"], "text": text }))
    };
    assert_eq!((0..80).map(&mut rewrite).find(|code| code != "done").as_deref(), Some("too-many"));
}

#[test]
fn an_account_is_exported_whole_and_deleted_without_a_trace() {
    let mut server = start();
    let (ann, [bob]) = (register(&server, "annabel"), users(&server, ["bob"]));
    let study = ann.new_study("renju", "h8h9");
    let mut game = Match::start(&ann, &bob, json!({ "rated": true }));
    game.play("h8h9i8");
    game.first.order(chat("this is annabel"));
    let delete = |password| call(&ann, "account/delete", json!({ "password": password })).code();
    assert_eq!([delete("a wrong one"), delete(PASSWORD)], ["wrong-password", "in-game"]);
    game.first.order(resign("first"));

    let mut archive = zip::ZipArchive::new(Cursor::new(ann.get("account/games").body)).unwrap();
    let mut text = String::new();
    archive.by_name(&format!("fivefold-{}.sgf", game.id)).unwrap().read_to_string(&mut text).unwrap();
    assert!(archive.len() == 2 && text.contains("PB[annabel]") && text.contains("RE[W+R]"), "{text}");

    assert_eq!(delete(PASSWORD), "done");
    game.second.wait_until(|tab| tab.table()["first"]["person"]["name"].is_null());
    assert!(!format!("{}{}", game.second.shown, game.second.place).contains("annabel"));
    server.restart();
    let seen = Tab::open(&bob, &game.id);
    let all =
        format!("{}{}{}{}", seen.shown, seen.place, bob.list(""), bob.get("leaders?rule=standard").text());
    assert!(seen.moves() == "h8h9i8" && !all.contains("annabel"), "{all}");
    assert_eq!(bob.list("search=annabel")["total"], 0);
    assert_eq!(register(&server, "annabel").export(&study, "format=sgf").status, 404);
}

#[test]
fn an_administrator_looks_after_the_users() {
    let server = start();
    let (root, ann, [bob]) = (admin(&server), register(&server, "ann"), users(&server, ["bob"]));
    let listed = |query: &str| column(&root.get(&format!("admin/users?{query}")).json()["users"], "name");
    assert_eq!([listed(""), listed("search=AN")], [json!(["ann", "bob", "root"]), json!(["ann"])]);

    let mut game = Match::start(&ann, &bob, json!({}));
    game.first.order(chat("something rude"));
    let posted = root.get("admin/messages?search=ann").json();
    assert_eq!(root.send(&format!("DELETE /api/admin/messages/{}", posted[0]["id"]), "").code(), "done");
    game.second.catch_up();
    assert_eq!((&posted[0]["text"], &game.second.place["chat"]), (&json!("something rude"), &json!([])));

    assert_eq!(call(&root, "admin/users/ann", json!({ "suspended": true })).code(), "done");
    wait_until_closed(&mut game.first);
    assert_eq!(Tab::open(&ann, &game.id).attempt(chat("again")), "suspended");
    assert_eq!(root.delete(&game.id).code(), "done");
    assert_eq!(game.second.wait_for(|it| it["kind"] == "refused")["refusal"]["code"], "no-such-entry");
    assert!(bob.post("offers", &offer("link", json!({})))["id"].is_string(), "bob is free again");

    assert_eq!(call(&root, "admin/users/ann", json!({ "suspended": false, "admin": true })).code(), "done");
    assert_eq!(me(&ann), json!(null), "a new role needs a new login");
    let password = root.post("admin/users/ann/password", &json!(null))["password"].clone();
    assert_eq!(
        me(&enter(&server, "sign-in", credentials("ann", password.as_str().unwrap())))["role"],
        "admin"
    );
    assert_eq!(call(&root, "admin/users/root", json!({ "admin": false })).code(), "forbidden");

    assert_eq!(call(&root, "admin/registration", json!({ "open": false })).code(), "done");
    assert_eq!(call(&server, "register", credentials("late", PASSWORD)).code(), "registration-closed");
}

#[test]
fn registering_the_administrators_name_first_gains_nothing() {
    let server = start();
    let squatter = register(&server, "boss");
    let make = |flags: &[&str]| {
        fivefold().args(["admin", "boss"]).args(flags).arg("--data").arg(server.folder.path()).output()
    };
    assert!(String::from_utf8_lossy(&make(&[]).unwrap().stderr).contains("--existing"));
    assert_eq!(me(&squatter)["role"], "user");
    assert!(make(&["--existing"]).unwrap().status.success());
    assert_eq!(me(&squatter), json!(null));
    assert_eq!(call(&server, "sign-in", credentials("boss", PASSWORD)).code(), "wrong-password");
}

/// How many tries go through before one is refused for its speed.
fn allowed(attempt: impl FnMut(u32) -> String) -> u32 {
    (0..2000).map(attempt).position(|code| code == "too-fast").expect("a limit") as u32
}

#[test]
fn each_address_behind_the_proxy_has_room_for_a_class_and_no_more() {
    let server = start();
    let from = |address: &str| server.with(format!("x-forwarded-for: {address}"));
    // What the client wrote itself stands before what the proxy added.
    let school = |number: u32| from(&format!("198.51.100.{}, 192.0.2.1", number % 250));
    let sign_in = |client: &Client, name: &str| call(client, "sign-in", credentials(name, PASSWORD)).code();
    assert!(allowed(|n| call(&school(n), "guest", json!(null)).code()) >= limits::GUESTS.burst);
    assert!(allowed(|n| call(&school(n), "register", credentials("pupil", "short")).code()) >= 80);
    assert!(allowed(|n| sign_in(&school(n), "ann")) >= limits::PASSWORD_TRIES.burst);
    assert!(allowed(|n| sign_in(&school(n), &format!("pupil{n}"))) >= 80);
    assert_eq!(sign_in(&from("192.0.2.2"), "ann"), "wrong-password");
    assert_eq!(call(&from("192.0.2.2"), "guest", json!(null)).code(), "done");
}

#[test]
fn without_a_trusted_proxy_no_header_is_believed() {
    let server = start_in(TempDir::new().unwrap(), |folder, port| {
        let mut command = fivefold();
        command.args(["serve", "--port", port, "--data"]).arg(folder);
        command
    });
    let claiming = |number: u32| server.with(format!("x-forwarded-for: 192.0.2.{}", number % 250));
    assert!(allowed(|n| call(&claiming(n), "sign-in", credentials("ann", PASSWORD)).code()) < 20);
    let refusal = call(&server.with("x-forwarded-proto: https".into()), "guest", json!(null));
    assert!(refusal.status == 403 && refusal.text().contains("--trusted-proxy"));
}

#[test]
fn chat_offers_and_searches_are_limited_for_each_person() {
    let server = start();
    let [ann, bob, cat] = users(&server, ["ann", "bob", "cat"]);
    let mut game = Match::start(&ann, &bob, json!({}));
    assert!(allowed(|_| game.first.attempt(chat("hello"))) >= limits::CHAT.burst);
    assert_eq!(game.second.attempt(chat("hello")), "done");

    let mut codes = Vec::new();
    let make_offer = |_| {
        codes.push(call(&cat, "offers", offer("lobby", json!({}))).code());
        codes[codes.len() - 1].clone()
    };
    assert!(allowed(make_offer) >= limits::OFFERS.burst);
    assert_eq!(codes[limits::OFFERS_PER_PERSON - 1..][..2], ["done", "too-many"]);

    let mut blank = Tab::open(&cat, &cat.new_game("renju", json!({})));
    assert!(allowed(|_| blank.attempt(json!({ "kind": "review", "node": 1 }))) >= limits::ENGINE.burst);
}
