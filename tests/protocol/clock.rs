//! Time limits, through the pipes. Only lower bounds and node counts hold on a loaded machine; the exact
//! arithmetic is tested in `src/bot/settings.rs`.

use std::time::Duration;

use crate::engine::*;

#[track_caller]
fn assert_takes(answer: &Answer, least: Duration) {
    assert!(answer.elapsed >= least, "{answer:?}");
    answer.point();
}

/// With the first move behind it, which leaves time for the launch.
fn warm(script: &str) -> Engine {
    let mut engine = Engine::started("");
    engine.ask("BEGIN");
    engine.send(script);
    engine
}

#[test]
fn no_time_means_move_now() {
    for script in [
        "INFO timeout_turn 0",
        "INFO timeout_turn 1",
        "INFO timeout_match 60000 / INFO time_left -40",
        "INFO timeout_turn 30000 / INFO time_left 0",
    ] {
        let answer = Engine::started(script).ask("TURN 7,7");
        assert!(answer.point() != point("h8") && answer.nodes() < AT_ONCE_NODES, "{script}: {answer:?}");
    }
}

#[test]
fn a_move_limit_is_mostly_used() {
    assert_takes(&warm("INFO timeout_turn 200").ask(&board(QUIET)), ms(180));
}

#[test]
fn the_match_clock_ends_a_search_that_the_move_limit_would_not() {
    warm("INFO timeout_turn 3000000 / INFO time_left 300").ask(&board(QUIET)).point();
}

#[test]
fn start_keeps_the_time_left_that_came_before_it() {
    let mut engine = Engine::started("INFO timeout_turn 30000 / INFO timeout_match 1000000");
    engine.ok("INFO time_left 0 / start 15 15");
    assert!(engine.ask(&board(QUIET)).nodes() < AT_ONCE_NODES);
}

#[test]
fn forced_moves_are_played_at_once() {
    let mut engine = Engine::started("INFO timeout_turn 30000");
    for request in ["BEGIN".to_owned(), board("h8g8i8a1j8c1k8"), board("h8a1i8c1j8e1")] {
        assert!(engine.ask(&request).nodes() < AT_ONCE_NODES, "{request}");
    }
}

#[test]
fn a_search_can_be_stopped_and_the_next_is_normal() {
    let mut engine = Engine::started("");
    for stop in ["INFO timeout_turn 0", "STOP", "YXSTOP"] {
        engine.send(&format!("INFO timeout_turn 30000 / {}", board(QUIET)));
        std::thread::sleep(ms(50));
        engine.ask(stop).point();
        engine.is_silent_on(stop);
        assert_takes(&engine.ask(&format!("INFO timeout_turn 100 / {}", board(QUIET))), ms(70));
    }
}

#[test]
fn a_queued_request_gets_its_full_time() {
    let mut engine = warm("INFO timeout_turn 150");
    let started = std::time::Instant::now();
    engine.ask(&format!("{0} / {0}", board(QUIET)));
    engine.answer().point();
    assert!(started.elapsed() > ms(230));
}

/// The judge writes each request to a suspended engine, and only then lets it run.
#[cfg(unix)]
#[test]
fn time_spent_suspended_is_not_counted() {
    let mut engine = Engine::launch();
    let pid = engine.id().to_string();
    let signal = |name: &str| {
        let kill = std::process::Command::new("sh").args(["-c", "kill -s $0 $1", name, &pid]).status();
        assert!(kill.unwrap().success());
    };
    // This match clock affords both moves their whole limit, unless the pauses are charged to it.
    engine.ok("START 20 / INFO timeout_turn 100 / INFO timeout_match 3400 / INFO max_memory 367001600");
    for _ in 0..2 {
        signal("STOP");
        // A signal takes a moment to land, in which the engine could still read the request.
        std::thread::sleep(ms(500));
        engine.send(&board(QUIET));
        std::thread::sleep(ms(2000));
        let resumed = std::time::Instant::now();
        signal("CONT");
        let answer = engine.answer();
        assert_takes(&Answer { elapsed: resumed.elapsed(), ..answer }, ms(30));
    }
}
