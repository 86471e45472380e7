//! Memory and threads, as the kernel counts them.

use fivefold::game::Rule;

use crate::engine::*;

const MIB: u64 = 1 << 20;
/// Enough nodes to touch nearly every page of the tables used here.
const FILLING: &str = "INFO max_node 80000";

fn status(engine: &Engine, key: &str) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", engine.id())).unwrap();
    let value = status.lines().find_map(|line| line.strip_prefix(key)).unwrap();
    value.split_whitespace().next().unwrap().parse().unwrap()
}

fn peak_bytes(engine: &Engine) -> u64 {
    status(engine, "VmHWM:") * 1024
}

#[test]
fn the_peak_stays_under_max_memory_through_every_kind_of_resizing() {
    let mut engine = Engine::started(&format!("{FILLING} / INFO max_memory {}", 70 * MIB));
    let changes = Rule::ALL.map(|rule| format!("INFO rule {}", rule.number()));
    let others =
        ["INFO hash_size 40000", "INFO hash_size 4000000", "INFO thread_num 4", "INFO thread_num 200"];
    for change in changes.iter().map(String::as_str).chain(others) {
        engine.ask(&format!("{change} / {}", board(QUIET))).point();
    }
    engine.ok("START 20");
    engine.ask(&board(QUIET)).point();
    // The lower bound shows that two tables at once would have been caught.
    assert!((36 * MIB..70 * MIB).contains(&peak_bytes(&engine)), "{}", peak_bytes(&engine));
}

#[test]
fn a_lower_limit_gives_memory_back() {
    let mut engine = Engine::started(&format!("{FILLING} / INFO hash_size 65536"));
    engine.ask(&board(QUIET));
    assert!((40 * MIB..84 * MIB).contains(&peak_bytes(&engine)), "the table is 64 MiB");
    engine.ask(&format!("INFO max_memory {} / TURN 0,14", 30 * MIB)).point();
    assert!(status(&engine, "VmRSS:") * 1024 < 30 * MIB);
}

#[test]
fn a_small_hash_flag_and_floods_of_input_keep_the_process_small() {
    let mut engine = Engine::with_args(&["--hash", "2"]);
    engine.ok(&format!("START 15 / {FILLING}"));
    engine.refuses(&"X".repeat(40 << 20), "longer than");
    engine.refuses(&format!("BOARD{}", " / 1,1,1".repeat(500_000)), "more stones");
    engine.ask(&board(QUIET)).point();
    assert!(peak_bytes(&engine) < 22 * MIB, "{}", peak_bytes(&engine));
}

#[test]
fn one_thread_searches_unless_more_are_asked_for() {
    let searching_threads = |args: &[&str], script: &str| {
        let mut engine = Engine::with_args(args);
        engine.ok("START 15 / INFO max_node 5000");
        engine.ask(&format!("{script} / {}", board(QUIET))).point();
        // One more reads the input.
        status(&engine, "Threads:") - 1
    };
    assert_eq!(searching_threads(&[], ""), 1);
    assert_eq!(searching_threads(&["--threads", "2"], ""), 2);
    assert_eq!(searching_threads(&[], "INFO thread_num 3"), 3);
}

#[test]
fn threads_that_the_system_has_no_room_for_are_left_out_and_reported() {
    let mut shell = std::process::Command::new("sh");
    let mut engine = Engine::spawn(shell.args(["-c", "ulimit -v 1000000 && exec \"$0\""]).arg(program()));
    engine.ok("START 15 / INFO max_node 20000 / INFO thread_num 256");
    let answer = engine.ask("TURN 7,7");
    assert!(answer.point().distance(point("h8")) <= 2, "{answer:?}");
    assert!(answer.said("MESSAGE the system has room for only ")[0].ends_with(" of 256 threads"));
    assert_eq!(engine.ask("TURN 0,0").remarks.len(), 1);
}
