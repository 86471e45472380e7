use fastrand::Rng;
use fivefold::game::Side;
use fivefold::reversi::protocol::botzone::{Encoding, History, KEEP_RUNNING};
use fivefold::reversi::{Game, Move};

use crate::support::*;

const ENCODINGS: [Encoding; 2] = [Encoding::Json, Encoding::Simple];
const QUICK: [&str; 2] = ["--move-time", "1ms"];

fn ask(encoding: Encoding, game: &Game) -> Move {
    let out = run(&QUICK, encoding.write_history(&History::of(game))).success();
    assert_eq!(out.lines().count(), 1, "{out}");
    encoding.read_response(&out).unwrap()
}

#[test]
fn the_wire_text_is_botzones() {
    // Black's d3 is column 3, row 2. White can answer c3, e3 or c5.
    let json =
        run(&[], r#"{"requests":[{"x":3,"y":2}],"responses":[],"data":"}","time_limit":"1"}"#).success();
    let answers = [(2, 2), (4, 2), (2, 4)];
    assert!(
        answers.iter().any(|(x, y)| json == format!("{{\"response\":{{\"x\":{x},\"y\":{y}}}}}\n")),
        "{json}"
    );
    let simple = run(&QUICK, "\u{feff}1\r\n3 2\r\nsome data\r\n").success();
    assert!(answers.iter().any(|(x, y)| simple == format!("{x} {y}\n")), "{simple}");
    assert_eq!(Encoding::Simple.write_history(&History::of(&game("d3c3"))), "2\n-1 -1\n3 2\n2 2\n");
}

#[test]
fn a_bot_started_afresh_plays_legally_and_passes_only_when_it_must() {
    let mut rng = Rng::with_seed(16);
    for encoding in ENCODINGS {
        let mut games = Vec::from([60, 59, 40, 21, 10, 1].map(|empties| random_game(&mut rng, empties)));
        games.extend([
            game(BEFORE_PASS),
            game(&format!("{BEFORE_PASS}pa")),
            game(&format!("{BEFORE_PASS}e3")),
        ]);
        for mut game in games {
            game.play(ask(encoding, &game)).unwrap();
        }
        assert_eq!(ask(encoding, &game(WIPEOUT)), Move::Pass);
    }
}

#[test]
fn it_answers_while_its_input_is_open() {
    let mut bot = Dialogue::start(&QUICK);
    bot.send("{\n  \"requests\": [\n    {\"x\": -1, \"y\": -1}\n  ],\n  \"responses\": []\n}\n");
    Game::default().play(Encoding::Json.read_response(&bot.line()).unwrap()).unwrap();
}

#[test]
fn a_bot_that_keeps_running_takes_bare_requests_and_whole_histories() {
    let mut rng = Rng::with_seed(17);
    for (encoding, side) in ENCODINGS.into_iter().flat_map(|encoding| Side::BOTH.map(|side| (encoding, side)))
    {
        let mut bot = Dialogue::start(&["--keep-running", "--move-time", "1ms"]);
        let mut game = Game::default();
        while !game.position().is_over() {
            if game.position().to_move() != side {
                game.play(rng.choice(game.position().legal_squares()).map_or(Move::Pass, Move::Place))
                    .unwrap();
                continue;
            }
            if game.moves().len() < 2 || rng.u8(..5) == 0 {
                bot.send(&encoding.write_history(&History::of(&game)));
                bot.send(if encoding == Encoding::Simple { "\nstored words\n" } else { "" });
            } else {
                bot.send(&encoding.write_request(*game.moves().last().unwrap()));
            }
            game.play(encoding.read_response(&bot.line()).unwrap()).unwrap();
            assert_eq!(bot.line(), KEEP_RUNNING);
        }
    }
}

#[test]
fn bad_input_is_refused_with_its_place() {
    for (input, words) in [
        ("", "the input is empty"),
        (r#"{"requests":[{"x":3,"y":2}"#, "line 1 column 26"),
        (r#"{"responses":[]}"#, "missing field `requests`"),
        (r#"{"requests":[],"responses":[]}"#, "one more request than responses"),
        (r#"{"requests":[{"x":8,"y":2}]}"#, "request 1: expected x and y"),
        (
            r#"{"requests":[{"x":3,"y":2},{"x":0,"y":0}],"responses":[{"x":2,"y":2}]}"#,
            "request 2: move 3, a1",
        ),
        ("2\n-1 -1\n-1 -1\n3 2\n", "response 1: move 1, pa, is illegal"),
        ("2\n3 2\n2 2\n", "ends before request 2"),
        ("1\n3 x\n", "request 1: expected x and y"),
        ("99999999999\n", "turn number"),
        (&"x".repeat(3 << 20), "longer than"),
    ] {
        run(&[], input).fails_with(words);
    }
}
