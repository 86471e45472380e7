//! Thinking on the opponent's time, as the engine's log records it.

use std::path::Path;

use crate::engine::*;

fn launch(log: &Path, args: &[&str]) -> Engine {
    let mut engine = Engine::with_args(&[&["--log", log.to_str().unwrap()], args].concat());
    engine.ok("START 15 / INFO max_node 3000");
    engine
}

/// How many spells of pondering have ended.
fn spells(log: &Path) -> usize {
    std::fs::read_to_string(log).unwrap().matches("pondered").count()
}

/// Asks for a move and gives the engine a moment, until a spell of pondering is ended by `command`.
/// On a loaded machine the command may come before the spell has begun.
fn ponder_until(engine: &mut Engine, log: &Path, command: &str) -> Vec<String> {
    for pause in [20, 100, 500, 2000, 8000] {
        let before = spells(log);
        engine.ask(&board(QUIET)).point();
        std::thread::sleep(ms(pause));
        // Pondering has no limit, so this would wait for ever if the command did not end it.
        let said = engine.output_of(command);
        if spells(log) > before {
            return said;
        }
    }
    panic!("the engine did not ponder");
}

#[test]
fn any_command_ends_it_and_it_says_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    let mut engine = launch(&log, &["--ponder"]);
    for (command, lines) in
        [("", 0), ("STOP", 0), ("INFO time_left 9000", 0), ("RESTART", 1), ("what", 1), ("TURN 0,7", 2)]
    {
        assert_eq!(ponder_until(&mut engine, &log, command).len(), lines, "{command}");
    }
    engine.ask(&board(QUIET));
    engine.close_input();
    assert_eq!(engine.finish(), [""; 0]);
}

#[test]
fn it_is_off_until_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    let mut engine = launch(&log, &[]);
    let stays_idle = |engine: &mut Engine| {
        let before = spells(&log);
        engine.ask(&board(QUIET));
        std::thread::sleep(ms(100));
        engine.is_silent_on("");
        spells(&log) == before
    };
    assert!(stays_idle(&mut engine));
    engine.send("INFO pondering 1");
    ponder_until(&mut engine, &log, "INFO pondering 0");
    assert!(stays_idle(&mut engine));
}

#[test]
fn what_it_finds_serves_the_next_move() {
    let search_after = |pause: u64| {
        // In a shallower search, chance moves the node count more than pondering does.
        let mut engine = Engine::started(&format!("INFO max_depth 12 / INFO pondering {pause}"));
        let answer = engine.ask(&board(QUIET));
        let expected =
            answer.said("MESSAGE depth ")[0].split(" pv ").nth(1).unwrap().split(' ').nth(1).unwrap();
        std::thread::sleep(ms(pause));
        engine.ask(&format!("TURN {}", coord(point(expected)))).nodes()
    };
    let unaided = search_after(0);
    // The saving varies severalfold with the moment at which pondering is stopped.
    assert!((1..=12).any(|attempt| search_after(250 * attempt) < unaided / 2), "{unaided}");
}
