//! The moves that the rules leave no doubt about.

use fivefold::game::Rule::*;
use fivefold::game::{Game, Outcome, Point, Rule, Size, parse_moves};

use crate::engine::*;

enum Expect {
    /// Makes five there.
    Wins(&'static str),
    OneOf(&'static str),
    /// A legal move, and not that one.
    Avoids(&'static str),
    /// Does not take that point for a five.
    NoWin,
}
use Expect::*;

const CASES: &[(&[Rule], &str, Expect)] = &[
    // A five in a gap, although white has an open four.
    (&[Freestyle, Standard, Renju], "d4d10e5e10g7f10h8g10", Wins("f6")),
    // Black has twice passed over a five.
    (&[Freestyle], "e8d8f8c12g8e12h8g12k3i12m5", OneOf("i8")),
    // Overlines.
    (&[Freestyle, CaroOverline], "c8a1d8c1e8e1g8g1h8i1", Wins("f8")),
    (&[Standard, Caro], "c8a1d8c1e8e1g8g1h8i1", NoWin),
    (&[Renju], "c8a1d8c1e8e1g8g1h8i1", Avoids("f8")),
    (&[Freestyle, Renju], "a1c8c1d8e1e8g1g8i1h8k1", Wins("f8")),
    (&[Standard], "a1c8c1d8e1e8g1g8i1h8k1", NoWin),
    // The only block is forbidden.
    (&[Renju], "f8e5g8f6h6g7h7a1d4i9", Avoids("h8")),
    // Plain and nested double threes, and two fours on one line.
    (&[Renju], "f8a1g8c1h6e1h7g1", Avoids("h8")),
    (&[Renju], "j8a1g6c1g9e1h10g1i7i1i6k1g8m1j9o1", Avoids("h8")),
    (&[Renju], "d8a1f8c1h8e1j8g1", Avoids("g8")),
    // A five beats a foul.
    (&[Renju], "d8c8e8a1f8c1g8e1h6g1h7i1i7k1j6m1", Wins("h8")),
    (&[Renju], "d8c8e8a1f8c1g8e1h5g1h6i1h7k1h9m1h10o1", Wins("h8")),
    // Caro's ends.
    (&[Caro, CaroOverline], "e8d8f8j8g8a1h8c1", NoWin),
    (&[Caro, CaroOverline], "b8f8c8a1d8c1e8e1", Wins("a8")),
    (&[CaroOverline], "c8b8d8i8e8a1g8c1h8e1", Wins("f8")),
    (&[Caro], "c8b8d8i8e8a1g8c1h8e1", NoWin),
    (&[Caro, CaroOverline], "e8d8f8a1g8c1h8", OneOf("i8 j8")),
    // The edge holds a five, and rows do not wrap round it.
    (&[Freestyle, Standard, Renju], "k15j15l15a1m15c1n15e1", Wins("o15")),
    (&[Freestyle], "m3h8n3h10o3j8a4j10", NoWin),
    // An overline wins or has to be ignored.
    (&[Freestyle], "c8d12d8e12e8f12g8g12h8a1c12c1", Wins("f8")),
    (&[Standard], "c8d12d8e12e8f12g8g12h8a1c12c1", OneOf("h12")),
];

/// The positions of Gomocup's zip tester.
const TESTER_CASES: &[(Rule, u8, &str, Expect)] = &[
    (Freestyle, 20, "h8h9i8i9j8j9k8k9", OneOf("g8 l8")),
    (Freestyle, 15, "h8h9i8i9j8j9k8k9", OneOf("g8 l8")),
    (Standard, 15, "h8h9i8i9j8j9k8k9", OneOf("g8 l8")),
    (Renju, 15, "h8h9i8i9j8j9k8k9", OneOf("g8 l8")),
    (CaroOverline, 15, "h8h9i8i9j8j9k8k9", OneOf("g8 l8")),
    (Standard, 15, "h8h9i8h10g8h11j13h12g14h14i15", OneOf("f8 j8")),
    (Renju, 15, "h8h9i7i9h10i6i11i12", Avoids("g9")),
    (CaroOverline, 15, "h8f8g8f9i8f7j8l8", OneOf("f5 f6 f10 f11")),
];

fn check(answer: &Answer, rule: Rule, moves: &str, expect: &Expect) {
    let (played, game) = (answer.point(), game(rule, moves));
    let is_legal = game.position().legal_moves().any(|point| point == played);
    let is_expected = match *expect {
        Wins(text) => played == point(text) && answer.field("ev") == "+M1",
        OneOf(text) => parse_moves(text).unwrap().contains(&played),
        Avoids(text) => played != point(text),
        NoWin => answer.field("ev") != "+M1",
    };
    assert!(is_legal && is_expected, "{rule} {moves}: {answer:?}");
}

#[test]
fn known_positions_get_their_moves_however_short_the_time() {
    for limit in ["INFO max_node 20000", "INFO timeout_turn 0"] {
        let mut engine = Engine::started(limit);
        for (rules, moves, expect) in CASES {
            for &rule in *rules {
                let answer = engine.ask(&format!("INFO rule {} / {}", rule.number(), board(moves)));
                check(&answer, rule, moves, expect);
            }
        }
    }
}

#[test]
fn the_zip_testers_positions_pass_in_a_fresh_process() {
    for (rule, side, moves, expect) in TESTER_CASES {
        let mut engine = Engine::launch();
        engine.send(&format!(
            "START {side} / INFO timeout_turn 30000 / INFO timeout_match 180000 / INFO max_memory 367001600 / \
             INFO game_type 1 / INFO rule {} / INFO folder C:/gomocup/f1 / INFO max_node 100000 / \
             INFO time_left 180000 / {}",
            rule.number(),
            board(moves)
        ));
        assert_eq!(engine.line(), "OK");
        check(&engine.answer(), *rule, moves, expect);
    }
}

/// With every other point barred, the engine plays h8 if and only if it thinks that legal.
#[test]
fn false_threes_are_no_foul() {
    let others = Size::STANDARD.points().filter(|&other| other != point("h8"));
    let block: String = others.map(|other| coord(other) + " / ").collect();
    let mut engine = Engine::started(&format!("INFO rule 4 / INFO max_node 500 / yxblock / {block}done"));
    for (moves, is_legal) in [
        ("f8a1g8c1h6e1h7g1", false),
        ("f8d8g8j8h6a1h7c1", true),
        ("g9a1g7c1f10e1g10g1i8i1f8k1", true),
        ("j8a1g6c1g9e1h10g1i7i1i6k1g8m1j9o1", false),
        ("e8f3g8a1h10c1h9e1f4g1f5i1f6k1f7m1", true),
    ] {
        assert_eq!(engine.ask(&board(moves)).point() == point("h8"), is_legal, "{moves}");
    }
}

#[test]
fn the_last_point_is_played_and_a_full_board_is_refused() {
    let mut engine = Engine::launch();
    for (side, last, we_are_black) in [(5, "e5", true), (15, "n15", true), (20, "r20", false)] {
        let line = |point: Point| {
            let is_black = (point.x() + 2 * point.y()) % 4 < 2;
            format!("{},{} / ", coord(point), if is_black == we_are_black { 1 } else { 2 })
        };
        let points = Size::square(side).unwrap().points();
        let stones: String = points.filter(|&other| other != point(last)).map(line).collect();
        for rule in [0, 1] {
            engine.ok(&format!("INFO rule {rule} / START {side}"));
            assert_eq!(engine.ask(&format!("BOARD / {stones}DONE")).point(), point(last));
            engine.refuses(&format!("BOARD / {stones}{}DONE", line(point(last))), "full");
        }
    }
}

#[test]
fn renju_is_drawn_at_the_stone_limit_unless_a_person_plays() {
    assert_eq!(fivefold::round::gomocup_stone_limit(Renju, Size::STANDARD), Some(200));
    assert_eq!(Engine::launch().replay("renju-199-stones.txt").field("ev"), "0");
    let mut engine = Engine::launch();
    engine.send("INFO game_type 0");
    assert_eq!(engine.replay("renju-199-stones.txt").field("ev"), "+M3");
}

#[test]
fn board_lines_may_come_in_any_order() {
    let mut lines = ["7,7,2", "4,7,2", "6,7,2", "5,7,2", "2,11,1", "3,7,1", "12,4,1", "10,2,1"];
    let (mut engine, mut rng) = (Engine::quick(), fastrand::Rng::with_seed(3));
    for round in 0..20 {
        let script = format!("INFO rule {} / BOARD / {} / DONE", round % 2, lines.join(" / "));
        assert_eq!(engine.ask(&script).line, "8,7", "{script}");
        rng.shuffle(&mut lines);
    }
}

#[test]
fn dead_stones_belong_to_nobody() {
    let mut engine = Engine::started("INFO rule 2 / INFO max_node 5000");
    let four = |owner| format!("BOARD / 4,7,{owner} / 5,7,{owner} / 6,7,{owner} / 7,7,{owner} / 3,7,3");
    assert_eq!(engine.ask(&format!("{} / DONE", four(1))).line, "8,7");
    assert_eq!(engine.ask(&format!("{} / DONE", four(2))).line, "8,7");
    assert_ne!(engine.ask(&format!("{} / 8,7,3 / DONE", four(1))).field("ev"), "+M1");
    engine.refuses("TURN 3,7", "occupied");
}

#[test]
fn the_rule_holds_whenever_it_is_sent() {
    let position = board("c8d12d8e12e8f12g8g12h8a1c12c1");
    let mut engine = Engine::launch();
    engine.ok("INFO max_node 5000 / INFO rule 1 / START 15");
    assert_eq!(engine.ask(&position).line, "7,11");
    engine.ok("RESTART");
    assert_eq!(engine.ask(&position).line, "7,11");
    // A change in the middle of a game keeps the stones.
    engine.ok("TAKEBACK 7,11");
    engine.ok("TAKEBACK 2,0");
    assert_eq!(engine.ask("INFO rule 0 / TURN 2,0").line, "5,7");
    // The continuous-game bit changes nothing.
    for (bits, reply) in [(2, "5,7"), (3, "7,11"), (6, "7,11"), (10, "5,7")] {
        assert_eq!(engine.ask(&format!("INFO rule {bits} / {position}")).line, reply, "rule {bits}");
    }
}

#[test]
fn an_unknown_rule_is_refused_at_the_next_request() {
    let mut engine = Engine::quick();
    for bits in ["16", "12", "-1"] {
        engine.is_silent_on(&format!("INFO rule {bits}"));
        engine.refuses("TURN 7,7", "rule");
    }
    assert_ne!(engine.ask("INFO rule 0 / TURN 7,7").point(), point("h8"));
}

#[test]
fn whole_games_are_legal_under_every_rule_and_on_odd_boards() {
    let mut players = [(); 2].map(|()| Engine::started("INFO max_node 1000"));
    let sizes = ["15", "20", "15", "22x5", "7x12", "5", "22"].map(|size| size.parse::<Size>().unwrap());
    for (size, rule) in sizes.into_iter().zip(Rule::ALL.into_iter().cycle()) {
        let start = format!("RECTSTART {},{}", size.width(), size.height());
        players.iter_mut().for_each(|engine| engine.ok(&format!("INFO rule {} / {start}", rule.number())));
        let (mut game, mut request) = (Game::new(rule, size), "BEGIN".to_owned());
        while game.outcome().is_none() {
            let answer = players[game.moves().len() % 2].ask(&request);
            // The last points of a renju game may all be fouls.
            let has_choice = game.position().legal_moves().next().is_some();
            game.play(answer.point()).unwrap();
            assert!(!has_choice || !matches!(game.outcome(), Some(Outcome::Foul(_))), "{:?}", game.moves());
            request = format!("TURN {}", answer.line);
        }
    }
}
