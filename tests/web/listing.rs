use serde_json::{Value, json};

use crate::server::{Server, column, line};
use crate::tab::Tab;

#[test]
fn the_list_is_paged_searched_and_filtered() {
    let server = Server::start();
    let game = |number: usize| {
        let (name, result) =
            (["Émile", "李雷", "100%_"][number % 3], ["B+R", "W+R", "0", "?", "?"][number % 5]);
        format!("(;GM[4]SZ[15]RU[{}]EV[Open {number}]PB[{name}]RE[{result}];B[hh])", [0, 4][number % 2])
    };
    assert_eq!(server.import("", (0..2100).map(game).collect::<String>())["added"], 2100);
    let played = server.new_game("caro", json!({}));
    Tab::open(&server, &played).play("h8");

    let pages = [0, 70, 71].map(|page| server.list(&format!("page={page}")));
    assert_eq!(column(&json!(pages), "total"), json!([2101, 2101, 2101]));
    assert_eq!(
        (&pages[0]["entries"][0]["id"], &pages[0]["entries"][1]["title"]),
        (&json!(played), &json!("Open 2099"))
    );
    assert_eq!(
        [&pages[1], &pages[2]].map(|page| column(&page["entries"], "title")),
        [json!(["Open 0"]), json!([])]
    );
    for (query, total) in [
        ("kind=game", 1),
        ("rule=renju", 1050),
        ("result=draw", 420),
        ("result=unfinished&kind=study", 840),
        ("search=%C3%A9MILE", 700),
        ("search=%E6%9D%8E&rule=renju&result=black", 70),
        ("search=%25_", 700),
        ("search=2097+%C3%A9mile", 1),
        ("search='%20OR%201--", 0),
    ] {
        assert_eq!(server.list(query)["total"], total, "{query}");
    }
    assert_eq!(server.list("result=maybe")["code"], "invalid");
}

#[test]
fn a_blank_game_and_a_position_link_are_listed_only_once_they_change() {
    let server = Server::start();
    Tab::open(&server, &server.new_game("freestyle", json!({})));
    let open_link =
        || -> Value { server.post("studies", &json!({ "line": line("renju", "h8h9"), "keep": false })) };
    let opened = open_link();
    let mut tab = Tab::open_at(&server, opened["id"].as_str().unwrap(), &format!("node={}", opened["node"]));
    assert_eq!(
        (&tab.study()["board"]["line"], &server.list("")["total"]),
        (&line("renju", "h8h9"), &json!(0))
    );
    tab.explore("i8");
    assert_eq!((open_link(), &server.list("")["total"]), (opened.clone(), &json!(1)));

    assert_eq!(tab.edit(json!({ "kind": "delete", "node": opened["node"] })), "done");
    assert_ne!(open_link()["id"], opened["id"], "the link still leads to its position");
}
