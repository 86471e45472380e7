//! Sparring levels.

use std::collections::HashSet;

use crate::engine::*;

/// The different answers to an open three, which only g7 and k11 stop.
fn answers_to_a_three(engine: &mut Engine) -> HashSet<String> {
    (0..60).map(|_| engine.ask(&board("h8h9i9i8j10")).line).collect()
}

#[test]
fn a_level_is_set_by_flag_or_by_info_and_the_weakest_misses_threes() {
    let blocks = HashSet::from(["6,6".to_owned(), "10,10".to_owned()]);
    let mut engine = Engine::with_args(&["--level", "1"]);
    engine.ok("START 15 / INFO max_node 500");
    assert!(!answers_to_a_three(&mut engine).is_subset(&blocks));
    engine.send("INFO level 6");
    assert!(answers_to_a_three(&mut engine).is_subset(&blocks));
    engine.send("INFO level 1");
    assert!(!answers_to_a_three(&mut engine).is_subset(&blocks));
}

#[test]
fn every_level_makes_five_unless_the_point_is_barred() {
    let mut engine = Engine::quick();
    for level in 1..=6 {
        let request = format!("INFO level {level} / {}", board("h8g8i8a1j8c1k8e1"));
        assert_eq!(engine.ask(&format!("yxblockreset / {request}")).line, "11,7");
        assert_ne!(engine.ask(&format!("yxblock / 11,7 / done / {request}")).line, "11,7");
    }
}

#[test]
fn a_level_that_does_not_exist_is_named() {
    let answer = Engine::quick().ask("INFO level 7 / TURN 7,7");
    assert_eq!(answer.remarks[0], "MESSAGE ignored INFO level 7: levels go from 1 to 6");
    let output = std::process::Command::new(program()).args(["--level", "0"]).output().unwrap();
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("from 1 to 6"));
}
