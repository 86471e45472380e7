use std::collections::BTreeMap;
use std::process::Command;

use fastrand::Rng;
use fivefold::game::{CanonicalKey, Point, Rule, Size, format_moves};
use fivefold::record::{GameRecord, to_sgf};
use serde_json::{Value, json};

use crate::server::{Server, column, id_in, line};
use crate::tab::Tab;

fn explore(server: &Server, rule: &str, moves: &str) -> Value {
    server.post("explore", &line(rule, moves))
}

fn games_of(tally: &Value) -> u64 {
    tally.as_object().unwrap().values().map(|count| count.as_u64().unwrap()).sum()
}

#[test]
fn the_counts_equal_those_of_a_plain_search_through_the_games() {
    let (server, mut rng, size) = (Server::start(), Rng::with_seed(3), Size::STANDARD);
    // Neighbouring moves of one side change places, so that games transpose at every depth.
    let pool = fivefold::game::parse_moves("h8h9i8g9g6j10k6e10e6j5l9f4c8m7").unwrap();
    let mut games: Vec<Vec<Point>> = Vec::new();
    let mut file = String::new();
    for number in 0..200 {
        let mut moves = pool.clone();
        for _ in 0..3 {
            let index = rng.usize(..moves.len() - 2);
            moves.swap(index, index + 2);
        }
        let symmetry = rng.choice(size.symmetries().collect::<Vec<_>>()).unwrap();
        games.push(symmetry.apply_all(&moves));
        let mut record = GameRecord::from_moves(Rule::Standard, size, &games[number]);
        record.info.event = Some(number.to_string());
        file += &to_sgf(&record);
    }
    let deleted = id_in(&server.import("", file)["first"]);
    server.delete(&deleted);
    games.remove(0);

    for (game, ply) in games.iter().zip((0..pool.len()).cycle()).take(42) {
        let key = |moves: &[Point]| CanonicalKey::of_moves(moves, size);
        let mut expected = BTreeMap::new();
        for other in games.iter().filter(|other| key(&other[..ply]) == key(&game[..ply])) {
            *expected.entry(key(&other[..=ply])).or_insert(0) += 1;
        }
        let explored = explore(&server, "standard", &format_moves(&game[..ply]));
        let mut found = BTreeMap::new();
        for listed in explored["moves"].as_array().unwrap() {
            let after = [&game[..ply], &[listed["point"].as_str().unwrap().parse().unwrap()]].concat();
            *found.entry(key(&after)).or_insert(0) += games_of(&listed["tally"]);
        }
        assert_eq!(found, expected, "after {:?}", &game[..ply]);
        assert_eq!(explored["games"][0]["ply"], ply);
    }
    assert_eq!(explore(&server, "renju", ""), json!({ "moves": [], "games": [] }));
}

#[test]
fn your_own_game_counts_while_it_is_over() {
    let server = Server::start();
    let id = server.new_game("renju", json!({}));
    let mut tab = Tab::open(&server, &id);
    tab.play("h8h9i9");
    tab.order(json!({ "kind": "resign", "seat": "second" }));
    let explored = explore(&server, "renju", "h8");
    assert_eq!(
        column(&explored["moves"], "tally"),
        json!([{ "black": 1, "white": 0, "draws": 0, "unfinished": 0 }])
    );
    assert_eq!(explored["games"][0]["summary"]["id"], id);
    tab.order(tab.command("undo"));
    assert_eq!(explore(&server, "renju", "h8"), json!({ "moves": [], "games": [] }));
}

#[test]
fn the_books_values_are_shown() {
    let folder = tempfile::tempdir().unwrap();
    let (game, book) = (folder.path().join("game.txt"), folder.path().join("opening.book"));
    std::fs::write(&game, "h8h9i9").unwrap();
    let fivefold = || Command::new(env!("CARGO_BIN_EXE_fivefold"));
    let add = fivefold().args(["book", "add"]).args([&book, &game]).args(["--rule", "renju"]).output();
    let grow =
        fivefold().args(["book", "grow"]).arg(&book).args(["--searches", "8", "--nodes", "500"]).output();
    assert!(add.unwrap().status.success() && grow.unwrap().status.success());
    let server = Server::start_in(folder, |command| _ = command.arg("--book").arg(&book));
    let moves = explore(&server, "renju", "h8")["moves"].clone();
    assert!(moves[0]["book"]["chance"].is_f64(), "{moves}");
}
