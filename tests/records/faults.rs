//! Files that were once refused or misread, each with others of its kind.

use fivefold::game::{Rule, Side, Size};
use fivefold::record::{self, Format, GameRecord, NodeId, ReadOptions, RecordError, StatedResult};
use fivefold::round::Reason;

use crate::support::*;

fn winner(game: &GameRecord) -> Option<Side> {
    game.info.result.unwrap().winner
}

#[test]
fn sgf_is_decoded_as_it_declares() {
    let names = game(fixture("gbk-names.sgf")).info;
    assert_eq!((names.black.unwrap(), names.white.unwrap()), ("黑方".into(), "白方".into()));
    assert_eq!(moves(&game(fixture("gbk-bracket.sgf"))), "h8 i9");
    assert_eq!(moves(&game(fixture("sjis-backslash.sgf"))), "h8 i9 j8 g9");
    let swallowed = game(fixture("sjis-swallowed-move.sgf"));
    assert_eq!(moves(&swallowed), "h8 i9 j8 g9");
    assert_eq!(game(record::to_sgf(&game("(;B[hh];W[ig]CA[gbk])"))), game("h8i9"));
    assert_eq!(swallowed.tree.notes(node(&swallowed, 3)).comment, "可能");
}

#[test]
fn text_that_does_not_decode_costs_no_move_and_names_the_option() {
    for (name, label) in [("gbk-bracket", "gbk"), ("sjis-backslash", "sjis"), ("sjis-swallowed-move", "sjis")]
    {
        let mut bytes = fixture(&format!("{name}.sgf"));
        let declared = game(&bytes);
        let at = bytes.windows(3).position(|window| window == b"CA[").unwrap();
        bytes[at] = b'X';
        let undeclared = read(&bytes);
        assert_eq!(moves(&first_game(&undeclared)), moves(&declared), "{name}");
        assert!(undeclared.is_misdecoded);
        assert_says(&warnings(&undeclared), "--encoding");
        let told = first_game(&record::read(&bytes, &in_encoding(label)).unwrap());
        assert_eq!(told.tree.notes(node(&told, 1)), declared.tree.notes(node(&declared, 1)));
    }
    assert_says(&error(b"h8\xa3\xaci9"), "--encoding");
    assert_says(&error(b"h\x008\0i\x009\0"), "--encoding");
    assert_says(&warnings(&read("(;CA[klingon];B[hh])")), "\"klingon\" is unknown");
    assert_says(&warnings(&read("(;CA[utf-8];B[hh])(;CA[gbk];B[hh])")), "some declare \"gbk\"");
}

#[test]
fn the_option_overrules_a_wrong_declaration() {
    let collection = record::read("(;CA[gbk]PB[黑方])".as_bytes(), &in_encoding("utf-8")).unwrap();
    assert_eq!(first_game(&collection).info.black.unwrap(), "黑方");
}

#[test]
fn a_rule_is_understood_or_warned_of() {
    assert_eq!(game(fixture("katagomo-rule.sgf")).rule, Some(Rule::Renju));
    for (text, rule) in
        [("basicruleSTANDARDvcnruleNOVC", Rule::Standard), ("Yamaguchi", Rule::Renju), ("9", Rule::Caro)]
    {
        assert_eq!(game(format!("(;RU[{text}])")).rule, Some(rule));
    }
    for text in ["Japanese", "3", "basicruleRENJUvcnruleVC4B"] {
        assert_says(&warnings(&read(format!("(;RU[{text}];B[hh])"))), "is not understood, so freestyle");
    }
}

#[test]
fn aa_is_the_top_left() {
    assert_eq!(moves(&game("(;B[hh];W[hg];B[aa])")), "h8 h9 a15");
    assert_eq!(moves(&game("(;B[aa]SZ[9:12];W[il])")), "a12 i1");
    let edge = game(fixture("top-edge.sgf")).position_at(NodeId::ROOT);
    assert!(edge.winning_line(point("h14")).is_some());
    assert_says(&record::to_sgf(&game("a15")), ";B[aa]");
}

#[test]
fn passes_resignations_and_late_stones_are_read() {
    assert_eq!(moves(&game(fixture("pass.sgf"))), "h8 i9 pass g9 j8");
    let trailing = game(fixture("trailing-tt.sgf"));
    assert_eq!(moves(&trailing), "h8 i9 j8 pass");
    assert_eq!(trailing.main_game().unwrap().position().to_move, Side::Black);
    assert_eq!(moves(&game("(;SZ[20];B[tt])")), "t1");
    let resigned = game(fixture("resign.sgf"));
    assert_eq!(moves(&resigned), "h8 i9 j8");
    assert_eq!(
        resigned.info.result,
        Some(StatedResult { winner: Some(Side::Black), reason: Reason::Resignation })
    );
    assert!(game("(;PL[W]W[resign])").tree.notes(NodeId::ROOT).is_empty());
    let late = game(fixture("late-setup.sgf")).main_game().unwrap();
    assert_eq!(late.position().grid.get(point("a15")), Some(Side::Black.into()));
    assert_eq!((late.position().grid.stone_count(), late.position().to_move), (4, Side::White));
}

#[test]
fn a_damaged_game_spoils_no_other() {
    assert!(read(fixture("collection.sgf")).games.iter().all(Result::is_ok));
    let games = read("(;B[hh])\n(;B[zz])\n(;B[hh];W[hh])\n(;B[aa])\n(;B[").games;
    let said: Vec<_> =
        games.iter().map(|game| game.as_ref().map_or_else(ToString::to_string, moves)).collect();
    let expected = ["h8", "line 2: move 1", "move 2, h8: the point is occupied", "a15", "line 5"];
    assert_eq!(said.len(), expected.len());
    said.iter().zip(expected).for_each(|(text, part)| assert_says(text, part));
}

#[test]
fn results_are_written_as_the_standard_has_them() {
    let mut resigned = game(fixture("resignation.sgf"));
    assert_says(&record::to_sgf(&resigned), "RE[W+R]\n");
    resigned.info.result_details = Some("in words".into());
    for (reason, text) in [(Reason::Time, "RE[W+T]"), (Reason::Crash, "RE[W+F]"), (Reason::Five, "RE[W+]")] {
        resigned.info.result = Some(StatedResult { winner: Some(Side::White), reason });
        let sgf = record::to_sgf(&resigned);
        assert!(sgf.contains(text) && !sgf.contains("TE["), "{sgf}");
    }
}

#[test]
fn an_illegal_last_move_of_a_psq_is_a_forfeit() {
    let text = fixture_text("forfeit-on-occupied-point.psq");
    for text in [text.replace("8,8,40", "0,16,40"), text] {
        let collection = read(text);
        let game = first_game(&collection);
        assert_eq!(moves(&game), "h8 i9 h9 g7 h7");
        assert_eq!(
            game.info.result,
            Some(StatedResult { winner: Some(Side::Black), reason: Reason::IllegalMove })
        );
        assert_says(&warnings(&collection), "black wins by forfeit");
    }
}

#[test]
fn the_judges_file_name_or_the_board_settles_the_winner() {
    let bytes = fixture("instant-first-reply_2.psq");
    let collection = record::read(&bytes, &named("games/0_1_2_2.PSQ")).unwrap();
    let settled = first_game(&collection);
    assert_eq!((winner(&settled), settled.set_opening_length()), (Some(Side::White), 3));
    assert_eq!(warnings(&collection), "");
    for options in [ReadOptions::default(), named("000001_a_vs_engine_2.psq"), named("game.psq")] {
        assert_says(&warnings(&record::read(&bytes, &options).unwrap()), "black is taken to have won");
    }
    let five = "Piskvorky 15x15, 11:11, 0\n1,1,0\n2,1,0\n1,2,9\n2,2,9\n1,3,9\n2,3,9\n1,4,9\n2,4,9\n1,5,9\na\nb\n-1\n2,x\n";
    assert_eq!(winner(&game(five)), Some(Side::Black));
    let ours = record::read(&fixture("release.psq"), &named("game_2.psq")).unwrap();
    assert_eq!(winner(&first_game(&ours)), Some(Side::Black));
}

#[test]
fn a_psq_cut_anywhere_says_so_and_invents_no_move() {
    let text = "Piskvorky 15x15, 0:0, 0\n10,13,0\n15,11,120\n8,12,35\n12,10,7\nalpha\nbeta\n-1\n1,renju\n";
    let whole = moves(&game(text)) + " ";
    for length in text.find('\n').unwrap()..text.find("1,renju").unwrap() {
        let (said, read_moves) = match record::read(&text.as_bytes()[..length], &ReadOptions::default()) {
            Ok(collection) => (warnings(&collection), moves(&first_game(&collection))),
            Err(error) => (error.to_string(), String::new()),
        };
        assert!(said.contains("incomplete"), "{:?} gave {said:?}", &text[..length]);
        assert!(read_moves.is_empty() || whole.starts_with(&(read_moves + " ")));
    }
    assert_says(&error("a\nb\n10,10,5\n10,1"), "incomplete");
    assert_says(&error("15\n15\n3\n7 7\n6 8\n"), "incomplete");
    assert_says(&error("{[C5][a][b][][][];B(H,8);W(I,1"), "incomplete");
    assert_says(&error(&fixture("database.rif")[..600]), "damaged XML");
    assert_says(&warnings(&read(fixture_text("playok.txt").split_once(" white").unwrap().0)), "incomplete");
    assert_says(&warnings(&read(&fixture("renlib.lib")[..22])), "incomplete");
}

#[test]
fn a_renju_set_up_reopens_as_the_same_position_or_is_refused() {
    // In the order of the points, i8 would come last, as a double three.
    let mut puzzles = vec!["g8a1h8a3i6a5i7a7i8a9".to_owned()];
    let shared =
        shared_data("renju-vcf.txt").map(|bytes| String::from_utf8(bytes).unwrap()).unwrap_or_default();
    puzzles.extend(shared.lines().map(str::to_owned));
    let mut saved = 0;
    for puzzle in &puzzles {
        let stones = GameRecord::from_moves(Rule::Renju, Size::STANDARD, &points(puzzle));
        let position = stones.position_at(stones.tree.end_of_main_line());
        match record::write(&[GameRecord::from_position(&position)], Format::Psq, None) {
            Ok(written) => {
                let reopened = game(written.bytes).main_game().unwrap();
                assert_eq!((reopened.position(), reopened.outcome()), (&position, None), "{puzzle}");
                saved += 1;
            }
            Err(error) => assert!(matches!(error, RecordError::NeedsSgf(_))),
        }
    }
    assert!(saved * 100 >= puzzles.len() * 99, "{saved} of {}", puzzles.len());
    let overline = game("(;RU[4]AB[aa:fa]AW[ac][cc][ec][gc][ic][kc]PL[B])");
    assert!(matches!(record::write(&[overline], Format::Psq, None), Err(RecordError::NeedsSgf(_))));
}

#[test]
fn every_common_format_is_told_by_its_content() {
    for (name, format, expected) in [
        ("gomotur.rec", Format::Rec, "k11 j10 k10"),
        ("contest.txt", Format::Contest, "h8 i9 j8"),
        ("playok.txt", Format::PlayOk, "h8 i9 j8 g7 k8"),
        ("numbered.txt", Format::Moves, "h8 i9 j8 g7"),
        ("underscores.txt", Format::Moves, "h8 i9 j8"),
        ("yixin.sav", Format::Sav, "h8 i9 j8"),
        ("renlib.lib", Format::Lib, "h8 i9"),
        ("position.pos", Format::Pos, "h8 i9 j8"),
    ] {
        let collection = read(fixture(name));
        assert_eq!((collection.format, &*moves(&first_game(&collection))), (format, expected));
    }
    assert_eq!(game(fixture("gomotur.rec")).size.to_string(), "20x20");
}

#[test]
fn text_in_the_shape_of_a_pos_file_is_still_text() {
    assert_eq!(moves(&game("\nh8i9j7k6l5")), "h8 i9 j7 k6 l5");
    assert_eq!(moves(&game("\n(;B[hg])\r\n")), "h9");
    assert_eq!(read("\npqabcdefgh").format, Format::Pos);
}

#[test]
fn other_files_are_called_what_they_are() {
    let png = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR(;B[hh])";
    let others: [&[u8]; 8] = [
        png,
        b"%PDF-1.7\n1 0 obj (title)\n",
        b"PK\x03\x04",
        b"<html>",
        b"{\"a\": 1}",
        b"Dear all,",
        b"((((",
        b"1. 2.",
    ];
    for bytes in others {
        assert_eq!(record::read(bytes, &ReadOptions::default()), Err(RecordError::NotAGame));
    }
    assert_says(&error(png), "not a game file: the formats are SGF, .lib");
    assert_says(&error("[Event \"x\"]\n\n1. e4 e5 1-0\n"), "no real moves");
    assert_says(&error("(;GM[2];B[aa])"), "another game");
}

#[test]
fn a_game_of_go_gets_a_message() {
    assert_says(&error("(;GM[1]SZ[19];B[ab];W[aa];B[ba];W[cc];B[aa])"), "Go");
    let komi = "(;GM[1]SZ[19]KM[6.5];B[pd];W[dp])";
    assert_says(&error(komi), "Go");
    let told = ReadOptions { rule: Some(Rule::Caro), ..ReadOptions::default() };
    assert_says(&warnings(&record::read(komi.as_bytes(), &told).unwrap()), "Go");
    assert_says(&warnings(&read("(;GM[1]SZ[15]KM[7.5];B[hh])")), "Go");
    assert_says(&warnings(&read("(;GM[1]SZ[19]KM[0];B[ab];W[aa];B[ba])")), "Go");
    assert_eq!(moves(&game("(;GM[1]SZ[15]KM[0];B[hh])")), "h8");
    assert_eq!(moves(&game("(;GM[1]SZ[19]KM[7]RU[renju];B[jj])")), "j10");
}

#[test]
fn several_lines_of_moves_are_one_game_and_say_so() {
    let collection = read("h8h9i8g8\nj10j11k12\n");
    assert_eq!(moves(&first_game(&collection)), "h8 h9 i8 g8 j10 j11 k12");
    assert_eq!(warnings(&collection), "the 2 lines are read as one game of 7 moves\n");
}

#[test]
fn moves_read_the_same_however_they_are_parted() {
    for text in [
        "h8，i9",
        "h8、i9",
        "h8-i9",
        "ｈ８　Ｉ９",
        "1.h8 2.i9",
        "1) h8 i9",
        "h8\ni9",
        "[\"h8\", \"i9\"]",
        "h8 -> i9 # x",
    ] {
        assert_eq!(moves(&game(text)), "h8 i9", "{text}");
    }
    assert_says(&error("h8 9 j8"), "move 2, \"9\"");
}

#[test]
fn endless_set_up_rectangles_are_refused() {
    assert_says(&error(format!("(;SZ[22]{})", "AB[aa:vv]AE[aa:vv]".repeat(50_000))), "one node names more");
    assert_says(&error(format!("(;SZ[22]{})", ";AB[aa:vv];AE[aa:vv]".repeat(50_000))), "over the limit");
}

#[test]
fn a_late_size_or_rule_is_named_and_never_written_where_it_would_count() {
    for late in ["SZ[5]", "RU[renju]", "GM[2]", "AP[Fivefold:0.1.0]"] {
        for text in [format!("(;SZ[15];B[jg];{late}W[resign])"), format!("(;SZ[15](;B[jg]{late})(;B[aa]))")] {
            let collection = read(&text);
            assert_says(&warnings(&collection), &format!("{} is left out", &late[..2]));
            let written = record::to_sgf(&first_game(&collection));
            assert!(!written.contains(late), "{written}");
            assert_eq!(moves(&game(written)), "j9");
        }
    }
}
