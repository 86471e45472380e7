//! SWAP2BOARD in its three stages.

use std::collections::HashSet;

use fivefold::game::{Game, Point, Rule, Size, parse_moves};

use crate::engine::*;

fn swap2board(moves: &[Point]) -> String {
    format!("SWAP2BOARD / {}DONE", moves.iter().map(|&point| coord(point) + " / ").collect::<String>())
}

fn ask_about(engine: &mut Engine, moves: &str) -> Answer {
    engine.ask(&swap2board(&parse_moves(moves).unwrap()))
}

#[test]
fn proposals_are_level_and_vary_between_processes_and_games() {
    let (mut openings, mut leads) = (HashSet::new(), Vec::new());
    for _ in 0..3 {
        let mut engine = Engine::started("INFO rule 1 / INFO max_node 60000");
        for _ in 0..3 {
            engine.ok("RESTART");
            let answer = engine.ask(&swap2board(&[]));
            let stones = answer.points();
            assert_eq!(Game::from_moves(Rule::Standard, Size::STANDARD, &stones).unwrap().moves().len(), 3);
            leads.push(answer.score().abs());
            openings.insert(stones);
        }
    }
    assert!(openings.len() >= 8, "{openings:?}");
    // Proposals are random, so only the best few are held to a bound.
    leads.sort();
    assert!(leads[2] < 150, "{leads:?}");
}

#[test]
fn the_better_colour_is_taken_at_either_choice() {
    let mut engine = Engine::started("INFO rule 1 / INFO max_node 30000");
    assert_eq!(ask_about(&mut engine, "h8a1i8").line, "SWAP");
    assert_eq!(ask_about(&mut engine, "h8a1i8o1h9").line, "SWAP");
    for moves in ["a1h8o15", "a1h8o15i8o1"] {
        let mut game = game(Rule::Standard, moves);
        game.play(ask_about(&mut engine, moves).point()).unwrap();
    }
}

#[test]
fn a_level_opening_gets_two_more_stones() {
    // Neither side can hope for a five on so small a board. How soon a search sees that depends on the network.
    let (size, mut engine) = (Size::square(5).unwrap(), Engine::started("INFO max_node 400000"));
    engine.ok("START 5");
    let corners = parse_moves("a1e5").unwrap();
    let gets_two_more = size.points().filter(|point| !corners.contains(point)).any(|third| {
        let opening = [corners[0], corners[1], third];
        let answer = engine.ask(&swap2board(&opening));
        let added = if answer.line == "SWAP" { Vec::new() } else { answer.points() };
        Game::from_moves(Rule::Freestyle, size, &[&opening, &added[..]].concat()).unwrap().moves().len() == 5
    });
    assert!(gets_two_more);
}

#[test]
fn play_goes_on_with_turn_in_the_colour_chosen() {
    let mut engine = Engine::quick();
    assert_eq!(ask_about(&mut engine, "h8a1i8o1j8").line, "SWAP");
    assert_eq!(engine.ask("TURN 0,14").field("ev"), "+M3");
    let sixth = ask_about(&mut engine, "a1h8o15i8o1").line;
    engine.refuses(&format!("TURN {sixth}"), "occupied");
    assert!(!engine.ask("TURN 0,14").field("ev").starts_with('-'));
}

#[test]
fn every_stage_keeps_to_the_clock_and_can_be_stopped() {
    for moves in ["", "c3m13m3", "c3m13m3c13a8"] {
        let request = swap2board(&parse_moves(moves).unwrap());
        let ask = |before: &str, after: &str| {
            let answer = Engine::started(before).ask(&format!("{request} / {after}"));
            assert!(answer.line == "SWAP" || moves.is_empty() == (answer.points().len() == 3));
            assert!(answer.remarks.len() == 1, "{before}: {answer:?}");
            answer
        };
        assert!(ask("INFO timeout_turn 0", "").nodes() < AT_ONCE_NODES);
        assert!(ask("INFO max_node 3000", "").nodes() <= 3000);
        assert!(ask("INFO timeout_turn 150", "").elapsed > ms(20));
        ask("INFO timeout_turn 30000 / INFO time_left 300", "");
        ask("INFO timeout_turn 30000", "INFO timeout_turn 0");
    }
}
