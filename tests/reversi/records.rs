use std::time::Duration;

use fastrand::Rng;
use fivefold::game::Side;
use fivefold::reversi::record::{Forfeit, Note, Record, format_moves, parse_moves, read, read_positions};
use fivefold::reversi::{Game, Move};

use crate::support::*;

const START: &str = "---------------------------O*------*O--------------------------- *";

fn error(text: &str) -> String {
    read(text).unwrap_err().to_string()
}

#[test]
fn games_survive_both_formats() {
    let mut rng = Rng::with_seed(13);
    let games: Vec<Game> = (0..200).map(|_| random_game(&mut rng, 0)).collect();
    assert!(games.iter().any(|game| game.moves().contains(&Move::Pass)));
    for write in [format_moves, |game: &Game| Record::new(game.clone()).to_ggf()] {
        let text: String = games.iter().map(|game| write(game) + "\r\n").collect();
        assert!(read(&text).unwrap().iter().map(|record| &record.game).eq(&games));
    }
}

#[test]
fn ggf_keeps_its_start_tags_and_notes() {
    let start = *random_game(&mut Rng::with_seed(14), 31).position();
    let mut record = Record::new(Game::new(start));
    let note = Note { score: Some(-1.25), time: Some(Duration::from_millis(1500)) };
    record.push(Move::Place(start.legal_squares().next().unwrap()), note).unwrap();
    record.set_tag("PB", "Zoë [1]\n;)");
    record.set_result(-64, Some(Forfeit::Resignation));
    record.set_clock(Duration::from_millis(61_500));

    let back = read(&record.to_ggf()).unwrap().remove(0);
    assert_eq!((&back.game, &back.notes), (&record.game, &record.notes));
    assert_eq!(back.tag("PB"), Some("Zoë (1) ;)"));
    assert_eq!(back.result(), Some((-64.0, Some(Forfeit::Resignation))));
    assert_eq!(back.time_left(start.to_move()), Some(Duration::from_secs(60)));
    assert_eq!(back.to_ggf(), record.to_ggf());
}

#[test]
fn ggf_is_read_as_servers_write_it() {
    let rows = "-------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *";
    let one =
        format!("(;GM[Othello]PC[GGS/os]TI[05:00/2/02:00]TY[s8r]BO[8 {rows}]B[d3//10.00]W[c5/-2.5/1:05];)");
    let records = read(&format!("2 {one}{one}\n1 {one}\n")).unwrap();
    assert_eq!(records.len(), 3);
    assert_eq!(format_moves(&records[2].game), "d3c5");
    assert_eq!(Side::BOTH.map(|side| records[0].time_left(side).unwrap().as_secs()), [292, 237]);

    let opening = "B[D3]W[C3]B[B3]W[B2]B[F5]W[A3]B[A1]W[C1]";
    for pass in ["", "B[PA]", "B[pass//0.01]"] {
        let record = read(&format!("(;GM[Othello]BO[8 {START}]{opening}{pass}W[E3];)")).unwrap().remove(0);
        assert_eq!(record.game, game(&format!("{BEFORE_PASS}e3")));
    }
}

#[test]
fn move_strings_are_read_as_people_type_them() {
    for text in ["F5d6C3", " f5 d6, c3 ", "1. f5 d6 2. c3", "F5-D6-C3"] {
        assert_eq!(format_moves(&parse_moves(text).unwrap()), "f5d6c3");
    }
    assert_eq!(game(&format!("{BEFORE_PASS} PASS e3")), game(&format!("{BEFORE_PASS}pae3")));
    assert_eq!(read("\u{feff}# Mine\rf5\r\rd3\r").unwrap().len(), 2);
}

#[test]
fn errors_name_the_place() {
    assert_eq!(error("f5d6\n\nf5d6a1"), "line 3: move 3, a1, is illegal: it flips no disc");
    assert_eq!(error("f5é9"), "line 1: move 2: \"é9\" is not a square from a1 to h8");
    assert_eq!(error("f5pa"), "line 1: move 2, pa, is illegal: a side that can move may not pass");
    assert_eq!(
        error("(;B[F5];)\n(;B[F5]\nB[D6];)"),
        "line 3: move 2 is given to black, whose turn it is not"
    );
    for (text, words) in [
        ("(;GM[Othello]B[F5]", "cut short"),
        ("(;GM[Othello]B[F5", "no closing \"]\""),
        ("(;GM[Amazons];)", "not GM[Amazons]"),
        ("(;TY[10];)", "not TY[10]"),
        ("(;TY[8a];)", "not TY[8a]"),
        ("(;BO[8 --- *];)", "found 4 symbols"),
        ("(;B[F5];) f5d6", "expected a game"),
    ] {
        assert!(error(text).contains(words), "{}", error(text));
    }
    for game in ["f5\n", "(;;)\n"] {
        assert!(error(&game.repeat(250_001)).starts_with("line 250001: a file may have at most"));
    }
    let broken = format!("{START}\n{}", START.replacen('O', "?", 1));
    assert_eq!(read_positions(&broken).unwrap_err().to_string(), "line 2: square d4 is '?', not X, O or -");
}

#[test]
fn damaged_text_never_panics() {
    let mut rng = Rng::with_seed(15);
    let sound: Vec<char> =
        format!("(;GM[Othello]TI[1:00/2]BO[8 {START}]B[F5/1/2]W[D6];)\nf5d6").chars().collect();
    let mut refused = 0;
    for _ in 0..5000 {
        let mut text = sound[..sound.len() - 5 * rng.usize(..2)].to_vec();
        let place = rng.usize(..text.len());
        text[place] = rng.choice(['é', '[', ']', ';', '/', ':', '-', '9', '\n', 'e']).unwrap();
        match read(&String::from_iter(text)) {
            Ok(records) => {
                records.iter().for_each(|record| drop((record.time_left(Side::Black), record.to_ggf())))
            }
            Err(_) => refused += 1,
        }
    }
    assert!((2500..5000).contains(&refused));
}
