//! Every notation, read from clean, messy and damaged files and written back.

use std::time::Duration;

use fivefold::game::{Point, Rule, Side, Size, format_moves, parse_moves};
use fivefold::record::{GameResult, MAX_BYTES, Record, RecordError, Setup, format_offsets, parse_openings};

use crate::shared_data;

const PSQ: &str = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,120\n10,8,35\nAnna\nBé\n-1\n2,Renju_1\n";
const SGF: &str = "(;FF[4]GM[4]SZ[15]RU[4]PB[Anna]PW[Bé]\n;B[hh]C[opening move]\n;W[ii]C[120ms];B[jh])\n";

fn points(text: &str) -> Vec<Point> {
    parse_moves(text).unwrap()
}

fn only_game(text: impl AsRef<[u8]>) -> Record {
    let [record] = Record::parse(text.as_ref()).unwrap().try_into().unwrap();
    record
}

fn error_of(text: &str) -> String {
    let games = Record::parse(text.as_bytes());
    games.and_then(|games| games[0].to_game(Rule::Freestyle, Size::STANDARD)).unwrap_err().to_string()
}

fn saved_differently(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(text, u16::to_le_bytes),
        marked.into(),
        text.replace('\n', "\r").into(),
        format!("\n{}\x1a", text.replace('\n', " \t\n\n")).into(),
        text.trim_end().into(),
        text.chars().map(|c| u8::try_from(c).unwrap()).collect(),
    ]
}

#[test]
fn notations_agree_however_the_file_was_saved() {
    for text in [PSQ, SGF, "h8i9\nj8\n"] {
        let clean = only_game(text);
        assert_eq!(clean.moves, points("h8i9j8"));
        saved_differently(text).iter().for_each(|bytes| assert_eq!(only_game(bytes), clean, "{bytes:?}"));
    }
    for text in [PSQ.to_uppercase(), PSQ.to_lowercase(), SGF.to_uppercase(), SGF.to_lowercase()] {
        assert_eq!(only_game(text).moves, points("h8i9j8"));
    }
}

#[test]
fn the_judges_result_counts_from_the_end_of_the_opening() {
    let record = only_game(PSQ);
    assert_eq!((record.result, record.rule), (Some(GameResult::Win(Side::Black)), Some(Rule::Renju)));
    assert_eq!(record.times[..2], [None, Some(Duration::from_millis(120))]);
}

#[test]
fn piskvorks_own_dialect_lists_players_by_seat() {
    let record = only_game("Piskvorky 20x12, 3:3, 1\n20,12,5\n1,1\npbrain-a.exe\npbrain-b.exe\n15\n");
    assert_eq!((record.moves, record.size), (points("t12a1"), "20x12".parse().ok()));
    assert_eq!((record.black.unwrap(), record.reason.unwrap()), ("pbrain-b.exe".into(), "timeout".into()));
    assert_eq!(only_game("Piskvorky 20x20, 0:3, 0\n1,1,0\n0\n").black, None);
}

#[test]
fn gomocups_files_match_its_list_of_games() {
    let Some(list) = shared_data("gomocup2024.txt") else { return };
    for name in ["0_0_2_2", "10_4_3_1", "1_0_3_1"] {
        let record = only_game(shared_data(&format!("psq/{name}.psq")).unwrap());
        let winner = if name.ends_with('1') { Side::Black } else { Side::White };
        assert_eq!(record.result, Some(GameResult::Win(winner)));
        assert!(list.contains(&format!("{winner}\tfive\t{}\n", format_moves(&record.moves))));
    }
}

#[test]
fn sgf_gives_the_main_line_of_each_game() {
    let text = r"From a mail (quoted): (;SZ[9]C[a \] and (;B[aa\]) \\];B[ee](;W[ff](;B[gg])(;B[ab]))(;W[ac]))
        (;SZ[9:12]RU[Renju]RE[W+R]AB[aa:ab][cc]AW[dd][ee]AE[ab]PL[W];W[il])";
    let games = Record::parse(text.as_bytes()).unwrap();
    assert_eq!(games[0].moves, points("e5f6g7"));
    let setup = Setup { black: points("a1c3"), white: points("d4e5"), to_move: Side::White };
    assert_eq!((&games[1].setup, games[1].result), (&Some(setup), Some(GameResult::Win(Side::White))));
    assert_eq!(games[1].alternating_moves(), None);
    let game = games[1].to_game(Rule::Freestyle, Size::STANDARD).unwrap();
    assert_eq!((game.position().rule, game.position().to_move), (Rule::Renju, Side::Black));
    assert_eq!(only_game(games[1].to_sgf()), games[1]);
}

#[test]
fn written_records_read_back_and_names_stay_text() {
    let names = ["3,4,5", "-1", "15", "a];B[aa]\\", "五子 é", "(;", "\"quoted\""];
    let results = [None, Some(GameResult::Draw), Some(GameResult::Win(Side::White))];
    for (index, name) in names.into_iter().enumerate() {
        let rule = Rule::ALL[index % 5];
        let record = Record {
            rule: Some(rule),
            size: "22x7".parse().ok(),
            moves: points("v7a1c3"),
            times: (0..3).map(|ply| (ply >= index % 4).then_some(Duration::from_millis(7))).collect(),
            black: Some(name.into()),
            white: (index > 0).then(|| name.into()),
            event: Some(format!("{rule} {name}")),
            result: results[index % 3],
            ..Record::default()
        };
        assert_eq!(only_game(record.to_psq()), record);
        assert_eq!(only_game(record.to_sgf()), record);
    }
    let broken = Record { black: Some("two\n1,1,1\r\nlines".into()), ..Record::default() };
    assert_eq!(only_game(broken.to_psq()).black.unwrap(), "two 1,1,1  lines");
}

#[test]
fn damage_is_named_by_line_or_move() {
    for (text, culprit) in [
        (&*PSQ.replace("9,9,120", "9,x,120"), "line 3: move 2"),
        (&PSQ.replace("9,9,120", "x,9,120"), "line 3: move 2"),
        (&PSQ.replace("10,8,35", "x,8,35"), "line 7"),
        (&PSQ.replace("9,9,120", "16,9,120"), "line 3: move 2"),
        (&PSQ.replace("9,9,120", "8,8,120"), "move 2, h8: the point is occupied"),
        (&PSQ.replace("15x15", "40x40"), "line 1: board size"),
        (&PSQ.repeat(2), "line 9"),
        (&SGF.replace("W[ii]", "W[ip]"), "line 3: move 2"),
        (&SGF.replace("W[ii]", "W[]"), "passing"),
        (&SGF.replace("W[ii]", "B[ii]"), "black moves twice"),
        (&SGF.replace("W[ii]", "AW[ii]"), "after move 1"),
        (&SGF.replace("RU[4]", "RU[3]"), "line 1: unknown rule"),
        (&SGF.replace(')', ""), "line 3: the file ends"),
        (&SGF.replace("jh]", "jh"), "line 3: the value"),
        (&format!("{SGF};B[aa])"), "line 4"),
        ("(;AB[aa:ae])", "already hold"),
        ("(;AB[ap])", "a16 is off"),
        ("h8i9x", "move 3"),
        ("a1b1a2b2a3b3a4b4a5b5", "move 10, b5: the game is already over"),
    ] {
        assert!(error_of(text).contains(culprit), "{text:?} gave {:?}", error_of(text));
    }
}

#[test]
fn no_cut_or_changed_byte_panics() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut refused = 0;
    for _ in 0..4000 {
        let mut bytes = random.choice([PSQ, SGF]).unwrap().as_bytes().to_vec();
        let at = random.usize(..bytes.len());
        bytes[at] = random.choice(*b"()[];\\,:-0\n\0\xc3\xff").unwrap();
        bytes.truncate(random.usize(at..2 * bytes.len()));
        let games = Record::parse(&bytes);
        refused +=
            usize::from(games.and_then(|games| games[0].to_game(Rule::Renju, Size::STANDARD)).is_err());
    }
    assert!((1000..4000).contains(&refused), "{refused}");
}

#[test]
fn input_past_the_limits_is_refused() {
    assert_eq!(Record::parse(&vec![b' '; MAX_BYTES + 1]), Err(RecordError::TooLarge));
    assert_eq!(Record::parse("(;)".repeat(200_001).as_bytes()), Err(RecordError::TooManyGames));
    assert_eq!(Record::parse("h8".repeat(485).as_bytes()), Err(RecordError::TooManyMoves));
    assert!(error_of(&"(;".repeat(200_000)).contains("the file ends"));
}

#[test]
fn openings_come_in_both_notations() {
    let read = |bytes: &[u8]| parse_openings(bytes, Rule::Freestyle, Size::STANDARD);
    let opening = points("h8i7j8");
    let text = format!("# two ways\nH8 i7 j8 # one\n{}\n", format_offsets(&opening, Size::STANDARD));
    assert!(text.ends_with("\n0,0, 1,-1, 2,0\n"));
    saved_differently(&text).iter().for_each(|bytes| assert_eq!(read(bytes).unwrap(), [&*opening; 2]));
    for (line, culprit) in [("0,0, 1", "move 2"), ("0,0, 8,0", "off"), ("h8h8", "occupied"), ("1,z", "\"z\"")]
    {
        let error = read(format!("h8\n\n{line}").as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with("line 3: ") && error.contains(culprit), "{error}");
    }
    assert!(read(b"a1b1a2b2a3b3a4b4a5").unwrap_err().to_string().contains("ends the game"));
    assert_eq!(read(b"# nothing\n"), Err(RecordError::NoOpenings));
}
