//! Figures for docs/measurements.md: `cargo test --release --test web benchmarks -- --ignored --nocapture`

use std::time::Instant;

use fastrand::Rng;
use fivefold::game::{Point, Rule, Side, Size, format_moves};
use fivefold::record::{GameRecord, NodeId, StatedResult, to_sgf};
use serde_json::json;

use crate::server::{Server, id_in, line};
use crate::tab::Tab;

const MOVES_PER_GAME: usize = 40;
const REPEATS: usize = 21;

/// Games start alike, and spread from the centre.
fn random_line(rng: &mut Rng, length: usize) -> Vec<Point> {
    let size = Size::STANDARD;
    let mut moves = vec![size.centre()];
    while moves.len() < length {
        let reach = (moves.len() as i64 / 3 + 1).min(7);
        let point = size.centre().offset(rng.i64(-reach..=reach), rng.i64(-reach..=reach), size);
        moves.extend(point.filter(|point| !moves.contains(point)));
    }
    moves
}

fn measure(server: &Server, name: &str, repeats: usize, mut work: impl FnMut()) {
    let cpu_before = server.cpu_time();
    let mut times = Vec::new();
    for _ in 0..repeats {
        let started = Instant::now();
        work();
        times.push(started.elapsed());
    }
    times.sort();
    let (median, cpu) = (times[repeats / 2], (server.cpu_time() - cpu_before) / repeats as u32);
    println!(
        "  {name}: median {median:.1?}, server CPU {cpu:.1?}, peak {} MiB",
        server.peak_mib().unwrap_or(0)
    );
}

#[test]
#[ignore = "a benchmark"]
fn many_games() {
    for count in [10_000, 100_000] {
        let (server, mut rng) = (Server::start(), Rng::with_seed(1));
        let mut file = String::new();
        for _ in 0..count {
            let moves = random_line(&mut rng, MOVES_PER_GAME);
            let mut record = GameRecord::from_moves(Rule::Renju, Size::STANDARD, &moves);
            let info = &mut record.info;
            [info.black, info.white] = [(); 2].map(|()| Some(format!("Player {:04}", rng.u32(..5000))));
            info.event = Some(format!("Open Championship {}", rng.u32(1990..2026)));
            info.result = Some(StatedResult::recorded(rng.choice(Side::BOTH)));
            file += &to_sgf(&record);
        }
        println!("{count} games of {MOVES_PER_GAME} moves, {} MiB of SGF", file.len() >> 20);
        measure(&server, "import", 1, || assert_eq!(server.import("", &file)["added"], count));
        let last_page = format!("page={}", count / 30);
        for query in
            ["", &last_page, "rule=renju&result=white", "search=player+0042", "search=open", "search=nobody"]
        {
            measure(&server, &format!("list ?{query}"), REPEATS, || {
                assert!(server.list(query)["total"].is_u64())
            });
        }
        let first_game = random_line(&mut Rng::with_seed(1), MOVES_PER_GAME);
        for ply in [0, 1, 3, 5, 12] {
            let position = line("renju", &format_moves(&first_game[..ply]));
            measure(&server, &format!("explore after {ply} moves"), REPEATS, || {
                assert!(server.post("explore", &position)["moves"][0].is_object());
            });
        }
        let bytes = std::fs::metadata(server.folder.path().join("fivefold.sqlite")).unwrap().len();
        println!("  database: {} MiB", bytes >> 20);
    }
}

#[test]
#[ignore = "a benchmark"]
fn large_trees() {
    for count in [100_000, 1_000_000] {
        let (mut server, mut rng) = (Server::start(), Rng::with_seed(1));
        let mut record = GameRecord::new(Some(Rule::Renju), Size::STANDARD);
        while record.add_line(NodeId::ROOT, &random_line(&mut rng, 14)).index() < count {}
        println!("a tree of {count} moves");
        let (file, mut id) = (to_sgf(&record), String::new());
        measure(&server, "import", 1, || id = id_in(&server.import("", &file)["first"]));
        server.restart();
        let mut tab = None;
        measure(&server, "open", 1, || tab = Some(Tab::open(&server, &id)));
        let mut tab = tab.unwrap();
        let mut steps = tab.study()["steps"].as_array().unwrap().clone().into_iter().cycle();
        measure(&server, "step", 2 * REPEATS, || tab.look(&steps.next().unwrap()["node"]));
        let mut texts = (0..).map(|number: u32| number.to_string());
        measure(&server, "edit", REPEATS, || {
            let edit = json!({ "kind": "label", "node": 1, "point": "h8", "text": texts.next() });
            assert_eq!(tab.edit(edit), "done");
        });
    }
}
