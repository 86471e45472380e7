//! What each format holds besides its moves, and how damage is named.

use std::time::Duration;

use fivefold::game::{Rule, Side, format_moves};
use fivefold::record::{self, Choice, Format, GameRecord, Mark, NodeId, Shape, StatedResult};
use fivefold::round::Reason;

use crate::support::*;

const PSQ: &str = "Piskvorky 15x15, 0:0, 0\n8,8,0\n9,9,120\n10,8,35\nalpha\nbéta\n-1\n2,Renju_1\n";
const SGF: &str = "(;FF[4]GM[4]SZ[15]\n;B[hh]\n;W[ig];B[jh])\n";

fn lib(nodes: &[u8]) -> Vec<u8> {
    [&fixture("renlib.lib")[..20], nodes].concat()
}

fn comment_count(game: &GameRecord) -> usize {
    game.tree.walk(NodeId::ROOT).filter(|&(node, _)| !game.tree.notes(node).comment.is_empty()).count()
}

#[test]
fn sgf_gives_its_whole_tree() {
    let study = game(fixture("study.sgf"));
    let (tree, first) = (&study.tree, node(&study, 1));
    assert_eq!((moves(&study), tree.move_count()), ("h8 i9 pass g9".into(), 6));
    assert_eq!(study.info.result, Some(StatedResult { winner: Some(Side::White), reason: Reason::Time }));
    assert_eq!((study.info.white.as_deref(), study.info.date.as_deref()), (Some("五子"), Some("2024-03-01")));
    assert_eq!(tree.notes(NodeId::ROOT).comment, "Two lines,\nand a bracket: ]");
    assert_eq!(tree.time(first), Some(Duration::from_millis(120)));
    assert_eq!(tree.notes(first).labels, [(point("h9"), "b".into()), (point("i9"), "A".into())]);
    assert_eq!(tree.notes(first).shapes, [(point("a15"), Shape::Triangle)]);
    assert_eq!(tree.notes(first).choices, [Choice::Swap, Choice::Count(2), Choice::Offers(points("a15b14"))]);
    let branches: Vec<_> = tree.children(first).collect();
    assert_eq!(
        Vec::from_iter(branches.iter().map(|&b| tree.notes(b).mark.unwrap())),
        [Mark::VeryGood, Mark::Bad]
    );
    let end = study.position_at(tree.line_from(branches[1]).last().unwrap());
    assert_eq!((end.grid.get(point("a15")), end.grid.stone_count()), (Some(Side::White.into()), 7));
    assert_says(&record::to_sgf(&study), "GN[kept]");
}

#[test]
fn sgf_may_be_spelled_loosely() {
    let loose =
        "From a mail (quoted): ( ; SiZe[15] ; AddBlack[aa] PL[W]\n;White [hh] C[soft\\\n break] ;b[IG] )";
    let game = game(loose);
    assert_eq!((moves(&game), game.position_at(NodeId::ROOT).grid.stone_count()), ("h8 i9".into(), 1));
    assert_eq!(game.tree.notes(node(&game, 1)).comment, "soft break");
    assert_says(&warnings(&read("(;B[hh]);W[ig])")), "\";W[ig])\" is outside any game");
    assert_says(&warnings(&read("(;B[hh]LB[zz:A])")), "a label is left out");
}

#[test]
fn an_impossible_branch_is_left_out_with_a_warning() {
    let collection = read("(;B[hh](;W[hh];B[aa])(;W[ig]))");
    assert_eq!(moves(&first_game(&collection)), "h8 i9");
    assert_says(&warnings(&collection), "with 2 moves; the first starts at move 2, h8");
}

#[test]
fn lib_holds_branches_comments_marks_and_board_text() {
    let nodes = b"\0\0\x78\x18Title\x08a\r\nb\0\0\x69\xc1\0\x01A\0\x68\x84\0\x08\x08Pass\0\x7b\x40\x01\x43\0\x01zz\0\0\xff";
    let library = game(lib(nodes));
    let (tree, first) = (&library.tree, node(&library, 1));
    assert_eq!((library.rule, tree.move_count()), (Some(Rule::Renju), 5));
    assert_eq!((&*tree.notes(first).comment, tree.notes(first).is_highlighted), ("Title\na\nb", true));
    assert_eq!(tree.notes(first).labels, [(point("a15"), "zz".into()), (point("i9"), "A".into())]);
    let second = tree.children(first).nth(1).unwrap();
    let line: Vec<_> = tree.line_from(second).map(|node| tree.played(node).unwrap().to_string()).collect();
    assert_eq!((line.join(" "), tree.notes(second).is_start), ("h9 pass k8".into(), true));
    let headerless = record::read(b"\x78\0\x69\x40", &named("old.LIB")).unwrap();
    assert_eq!(moves(&first_game(&headerless)), "h8 i9");
}

#[test]
fn lib_is_written_in_the_encoding_that_is_chosen() {
    let study = [game("(;RU[4];B[hh]C[黑胜])")];
    let write = |label: &str| record::write(&study, Format::Lib, Some(label.parse().unwrap())).unwrap();
    assert_eq!((write("gbk").bytes, write("gbk").losses), (lib(b"\0\0\x78\x48\xba\xda\xca\xa4\0\0"), vec![]));
    assert_eq!(first_game(&record::read(&write("gbk").bytes, &in_encoding("gbk")).unwrap()), study[0]);
    assert_says(&warnings(&read(write("gbk").bytes)), "--encoding");
    assert_says(&write("latin1").losses[0], "lacks some characters of 1 text");
    assert_says(&write("utf-8").losses[0], "RenLib cannot show");
}

#[test]
fn psq_comes_in_two_dialects() {
    let judged = game(PSQ);
    assert_eq!((judged.info.result.unwrap().winner, judged.rule), (Some(Side::Black), Some(Rule::Renju)));
    assert_eq!(judged.set_opening_length(), 1);
    let own = game("Piskvorky 20x12, 3:3, 1\n20,12,5\n1,1\npbrain-a.exe\npbrain-b.exe\n15\n");
    assert_eq!((moves(&own), own.size.to_string()), ("t12 a1".into(), "20x12".into()));
    assert_eq!(
        (own.info.black.unwrap(), own.info.result_details.unwrap()),
        ("pbrain-b.exe".into(), "timeout".into())
    );
    assert_eq!(game("Piskvorky 20x20, 0:3, 0\n1,1,0\n0\n").info.black, None);
}

#[test]
fn rif_gives_players_results_swaps_and_offers() {
    let games: Vec<_> = read(fixture("database.rif")).games.into_iter().map(Result::unwrap).collect();
    let (renju, info) = (&games[0], &games[0].info);
    let facts = [&info.black, &info.event, &info.round, &info.place, &info.date, &info.opening_rule];
    let expected = ["Player Öne", "Spring & Autumn", "3", "Town", "2024-03-01", "Soosyrv-8"];
    assert_eq!(facts.map(|fact| fact.as_deref().unwrap()), expected);
    assert_eq!((renju.rule, info.result.unwrap().winner), (Some(Rule::Renju), Some(Side::White)));
    assert_eq!(renju.tree.notes(NodeId::ROOT).comment, "5 < 6");
    assert_eq!(renju.tree.notes(node(renju, 3)).choices, [Choice::Swap]);
    assert_eq!(renju.tree.notes(node(renju, 4)).choices, [Choice::Stay, Choice::Offers(points("i7g9g7"))]);
    assert_eq!((games[1].rule, moves(&games[1])), (Some(Rule::Standard), "a1 o15".into()));
    let latin1 = fixture_text("database.rif").replace("UTF-8", "ISO-8859-1");
    assert_eq!(game(latin1.chars().map(|c| c as u8).collect::<Vec<_>>()), *renju);
}

#[test]
fn playok_follows_the_players_through_a_swap() {
    let text = fixture_text("playok.txt");
    let swapped = text.replace("white 3. -- g7 4. k8", "black 3. g7 k8");
    let games: Vec<_> = read(text + "\n" + &swapped).games.into_iter().map(Result::unwrap).collect();
    for (game, black, colour, winner) in
        [(&games[0], "one", Side::White, Side::Black), (&games[1], "two", Side::Black, Side::White)]
    {
        assert_eq!(
            (game.info.black.as_deref(), game.info.result.unwrap().winner),
            (Some(black), Some(winner))
        );
        assert_eq!(game.tree.notes(node(game, 3)).choices, [Choice::Take(colour)]);
    }
}

#[test]
fn facts_without_a_field_become_the_comment_on_the_game() {
    let rated = format!("[BlackElo \"1500\"]\n[Time \"12:30\"]\n{}", fixture_text("playok.txt"));
    assert_says(&record::to_sgf(&game(rated)), "GC[BlackElo: 1500\nTime: 12:30]");
    let timed = "<database><game id='7' btime='88' wtime=''><move>h8</move></game></database>";
    assert_says(&record::to_sgf(&game(timed)), "GC[Game: 7\nBlack's time: 88]");
}

#[test]
fn a_contest_record_gives_teams_result_and_marks() {
    let info = first_game(&record::read(&fixture("contest.txt"), &in_encoding("gbk")).unwrap()).info;
    assert_eq!([info.black, info.date, info.place].map(Option::unwrap), ["甲队", "2024-01-01", "某地"]);
    assert_eq!(info.result.unwrap().winner, Some(Side::Black));
    let marked = game("{[C5][a;b][c][后手胜][][];B(H,8)MARK[-2];W(I,10)}");
    assert_eq!((marked.info.black.as_deref(), moves(&marked)), (Some("a;b"), "h8 i10".into()));
    assert_eq!(marked.tree.notes(node(&marked, 1)).mark, Some(Mark::VeryBad));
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
        (&SGF.replace("W[ig]", "W[ip]"), "line 3: move 2"),
        (&SGF.replace(')', ""), "line 3: the file ends"),
        (&SGF.replace("jh]", "jh"), "line 3: the value"),
        ("(;AB[ap])", "off the 15x15 board"),
        ("h8i9x", "move 3"),
        ("15\n15\n1\n7 15\n", "line 4: move 1"),
        ("{[C6][a][b][][][];B(H,8)}", "another game"),
    ] {
        assert_says(&error(text), culprit);
    }
    for (text, culprit) in
        [("(;AB[aa:ae])", "already hold"), ("a1b1a2b2a3b3a4b4a5b5", "move 10, b5: the game is")]
    {
        assert_says(&game(text).main_game().unwrap_err().to_string(), culprit);
    }
}

#[test]
fn a_real_tree_survives_lib_and_back() {
    let mut samples = vec![(b"(;CA[gbk];B[hh]C[\xba\xda](;W[ig]LB[aa:A])(;W[hg]C[b]))".to_vec(), 3, 2)];
    samples.extend(shared_data("studies/openings-tree.sgf").map(|bytes| (bytes, 31_960, 886)));
    for (bytes, move_count, comments) in samples {
        let original = game(bytes);
        let library =
            record::write(std::slice::from_ref(&original), Format::Lib, "gbk".parse().ok()).unwrap();
        let from_library = first_game(&record::read(&library.bytes, &in_encoding("gbk")).unwrap());
        let back = game(record::to_sgf(&from_library));
        assert_eq!((back.tree.move_count(), comment_count(&back)), (move_count, comments));
        assert!(back.tree == original.tree && library.losses.is_empty());
    }
}

#[test]
fn real_samples_open() {
    assert_eq!(game(fixture("renlib.lib")).tree.move_count(), 2);
    for (name, move_count, start) in [
        ("I7.lib", 2076, "h8 i9 i7"),
        ("lib_3_is_pass.lib", 4, "h8 i9 pass k8"),
        ("lib_4_in_corner.lib", 17, "a15 b15"),
        ("lib_documented.lib", 13, "h8 f9"),
        ("4th_is_a_pass.pos", 5, "h8 h7 h9 pass h6"),
        ("example.pos", 30, "a15 a14"),
    ] {
        let Some(bytes) = shared_data(&format!("studies/{name}")) else { return };
        let game = first_game(&read(bytes));
        assert_eq!(game.tree.move_count(), move_count, "{name}");
        assert!(moves(&game).starts_with(start), "{name}: {}", moves(&game));
    }
    let list = String::from_utf8(shared_data("gomocup2024.txt").unwrap()).unwrap();
    for (name, winner) in [("0_0_2_2", Side::White), ("10_4_3_1", Side::Black), ("1_0_3_1", Side::Black)] {
        let game = game(shared_data(&format!("psq/{name}.psq")).unwrap());
        assert_eq!(game.info.result.unwrap().winner, Some(winner));
        assert!(
            list.contains(&format!("{winner}\tfive\t{}\n", format_moves(game.main_game().unwrap().moves())))
        );
    }
}
