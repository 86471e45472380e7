//! The opening book: its lookups, its values, its file and its command.

use std::fs;
use std::path::{Path, PathBuf};

use fivefold::analysis::book::{Advice, Book, BookError, Editor, Growth};
use fivefold::game::{Game, Point, Position, Rule, Size, format_moves, parse_moves};
use fivefold::record::{self, GameRecord, NodeId, ReadOptions};
use fivefold::search::{Config, Handle, Limits, Searcher};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::program::{fail_in, fivefold, run_in, succeed, wait_until};

fn points(text: &str) -> Vec<Point> {
    parse_moves(text).unwrap()
}

fn position(rule: Rule, moves: &[Point]) -> Position {
    Game::from_moves(rule, Size::STANDARD, moves).unwrap().position().clone()
}

/// A book's file with these searches, each as the moves before it, its move and its score.
fn written(rule: Rule, searches: &[(&str, &str, &str)]) -> (TempDir, PathBuf) {
    let mut text =
        json!({"format": "fivefold-book", "version": 1, "rule": rule, "size": "15x15"}).to_string() + "\n";
    for (moves, point, score) in searches {
        text += &(json!({"search": {"moves": moves, "best": {"move": point, "score": score}}}).to_string()
            + "\n");
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book");
    fs::write(&path, text).unwrap();
    (folder, path)
}

fn book_of(searches: &[(&str, &str, &str)]) -> Book {
    Book::open(&written(Rule::Freestyle, searches).1).unwrap()
}

fn advice(book: &Book, moves: &str) -> Advice {
    book.advise(&position(book.rule(), &points(moves)))
}

fn value(book: &Book, moves: &str) -> String {
    book.value(&position(book.rule(), &points(moves))).unwrap().to_string()
}

fn grow(editor: &mut Editor, from: &str, searches: usize) -> Growth {
    let (mut searcher, limits) =
        (Searcher::new(Config::default()), Limits { nodes: Some(500), ..Limits::default() });
    (0..searches)
        .map(|_| editor.grow(&points(from), &mut searcher, limits, &Handle::default()).unwrap())
        .last()
        .unwrap()
}

#[test]
fn a_position_is_found_under_every_symmetry_and_move_order() {
    let book = book_of(&[("h8i9j8f5", "k7", "40")]);
    for symmetry in Size::STANDARD.symmetries() {
        for order in ["h8i9j8f5", "j8i9h8f5", "h8f5j8i9", "j8f5h8i9"] {
            let asked = position(Rule::Freestyle, &symmetry.apply_all(&points(order)));
            assert_eq!(book.advise(&asked).play, Some(symmetry.apply(points("k7")[0])), "{order}");
        }
    }
    assert_eq!(advice(&book, "i9h8f5j8"), Advice::default());
    assert_eq!(book.advise(&position(Rule::Renju, &points("h8i9j8f5"))), Advice::default());
}

#[test]
fn values_are_backed_up_through_transpositions() {
    let book =
        book_of(&[("h8i9", "j8", "50"), ("h8i9", "k7", "20"), ("j8i9", "a1", "0"), ("j8i9h8", "f5", "-90")]);
    assert_eq!([value(&book, "h8i9"), value(&book, "j8i9")], ["90", "90"]);
    assert_eq!(advice(&book, "j8i9").play, Some(points("h8")[0]));
}

#[test]
fn a_loss_is_proven_only_with_every_move_and_is_never_played() {
    let mut searches = vec![("h8", "i9", "-80"), ("h8i9", "j8", "80"), ("h8i9j8", "f5", "+M5")];
    let book = book_of(&searches);
    assert_eq!(advice(&book, "h8i9"), Advice { play: None, avoid: points("j8h10") });
    assert!(!value(&book, "h8i9").contains('M'));

    searches.push(("h8i9", "k7", "-900"));
    let play = advice(&book_of(&searches), "h8i9").play.unwrap();
    assert!(points("k7g11").contains(&play), "{play}");

    searches.extend([("h8i9k7", "f5", "+M9"), ("h8i9", "a2", "-M4")]);
    let book = book_of(&searches);
    assert_eq!([value(&book, "h8i9"), value(&book, "h8")], ["-M10", "+M11"]);
    assert!(
        advice(&book, "h8i9") == Advice::default()
            && points("g7g9i7i9").contains(&advice(&book, "h8").play.unwrap())
    );
}

#[test]
fn a_transposition_never_leads_through_a_foul() {
    let (_folder, path) = written(Rule::Renju, &[("h8a1g8c1h7e1h6o15", "f8", "+M9")]);
    let book = Book::open(&path).unwrap();
    assert_eq!(advice(&book, "h8a1g8c1h7e1h6o15").play, Some(points("f8")[0]));
    assert_eq!(advice(&book, "f8a1g8c1h7e1h6o15").play, None);
}

#[test]
fn growing_proves_a_win_and_reads_back_the_same() {
    let (_folder, path) = written(Rule::Freestyle, &[]);
    let mut editor = Editor::open(&path).unwrap();
    assert!(matches!(Editor::open(&path), Err(BookError::InUse)));
    assert_eq!(grow(&mut editor, "h8a1i8c1j8o15", 2), Growth::Settled);
    assert_eq!(value(editor.book(), "h8a1i8c1j8o15"), "+M3");
    assert!(advice(editor.book(), "h8a1i8c1j8").avoid.contains(&points("o15")[0]));
    assert_eq!(grow(&mut editor, "h8i9j6", 60), Growth::Searched);
    assert_eq!(Book::open(&path).unwrap().to_record(), editor.book().to_record());
}

#[test]
fn games_count_once_and_a_well_tried_move_is_played_without_a_value() {
    let (_folder, path) = written(Rule::Freestyle, &[]);
    let game = |number: usize| {
        let symmetry = Size::STANDARD.symmetries().nth(number).unwrap();
        GameRecord::from_moves(
            Rule::Freestyle,
            Size::STANDARD,
            &symmetry.apply_all(&points("h8a2i8c1j8e1k8o1l8")),
        )
    };
    let mut editor = Editor::open(&path).unwrap();
    let foreign = GameRecord::from_moves(Rule::Renju, Size::STANDARD, &points("h8"));
    let intake = editor.add(&[game(0), game(1), game(0), foreign], 4).unwrap();
    assert_eq!(
        (intake.games, intake.repeats, intake.foreign, editor.book().totals().positions),
        (2, 1, 1, 5)
    );
    assert_eq!(advice(editor.book(), "h8a2").play, None);
    assert_eq!(editor.add(&(0..6).map(game).collect::<Vec<_>>(), 4).unwrap().games, 4);
    assert_eq!(editor.book().moves(&position(Rule::Freestyle, &points("h8a2")))[0].games.black, 6);
    assert_eq!(advice(editor.book(), "h8a2").play, Some(points("i8")[0]));
    // White lost every one of them.
    assert_eq!(advice(editor.book(), "h8a2i8").play, None);
}

#[test]
fn a_file_cut_anywhere_loses_only_its_last_line() {
    let (_folder, path) = written(Rule::Freestyle, &[("h8", "i9", "-80"), ("h8i9", "j8", "80")]);
    let whole = fs::read_to_string(&path).unwrap();
    for length in whole.trim_end().rfind('\n').unwrap()..=whole.len() {
        fs::write(&path, &whole[..length]).unwrap();
        let kept = if length + 1 >= whole.len() { 2 } else { 1 };
        assert_eq!(Book::open(&path).unwrap().totals().searches, kept);
        if length % 8 == 0 || kept == 2 {
            grow(&mut Editor::open(&path).unwrap(), "h8", 1);
            assert_eq!(Book::open(&path).unwrap().totals().searches, kept + 1);
        }
    }
    fs::write(&path, format!("\u{feff}{}", whole.replace('\n', "\r\n\r\n"))).unwrap();
    assert_eq!(Book::open(&path).unwrap().totals().searches, 2);
    for (old, new, message) in [
        ("\"i9\"", "\"h8\"", "line 2"),
        ("\"80\"", "\"high\"", "line 3"),
        (":1", ":2", "version 2"),
        ("fivefold", "x", "not a"),
    ] {
        fs::write(&path, whole.replace(old, new)).unwrap();
        let error = Book::open(&path).err().unwrap().to_string();
        assert!(error.contains(message), "{error}");
    }
}

fn shown(folder: &Path, moves: &str) -> Value {
    serde_json::from_str(&succeed(run_in(folder, format!("book show book --json {moves}").trim_end())))
        .unwrap()
}

#[test]
fn a_book_killed_while_it_grows_keeps_every_finished_search() {
    let folder = tempfile::tempdir().unwrap();
    let mut child = fivefold("book grow book --rule renju --for 10min --nodes 2000")
        .current_dir(&folder)
        .spawn()
        .unwrap();
    let searches = || Book::open(&folder.path().join("book")).map_or(0, |book| book.totals().searches);
    wait_until(|| searches() >= 5);
    let seen = searches();
    child.kill().unwrap();
    child.wait().unwrap();
    let kept = searches();
    assert!(kept >= seen);

    succeed(run_in(folder.path(), "book grow book --searches 3 --nodes 2000"));
    assert_eq!(shown(folder.path(), "")["book"]["searches"], kept + 3);
    // The time budget ends a search that has no other limit in reach.
    assert!(
        succeed(run_in(folder.path(), "book grow book --for 200ms --time 1h")).contains("searches made: 0")
    );
}

#[test]
fn the_command_builds_from_games_and_libraries_and_exports_both_formats() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| succeed(run_in(folder.path(), arguments));
    let mut library = GameRecord::new(None, Size::STANDARD);
    for line in ["h8h9i9", "h8i9j10", "h8g9f10g7"] {
        library.add_line(NodeId::ROOT, &points(line));
    }
    fs::write(
        folder.path().join("a.lib"),
        record::write(&[library], record::Format::Lib, None).unwrap().bytes,
    )
    .unwrap();
    fs::write(folder.path().join("b.sgf"), "(;GM[4]SZ[15]RE[W+R];B[hh];W[ii];B[jh])").unwrap();
    assert!(fail_in(folder.path(), "book add book b.sgf").contains("--rule"));
    assert!(fail_in(folder.path(), "book add a.lib b.sgf --rule renju").contains("not a Fivefold book"));
    assert!(!folder.path().join("book").exists());

    assert!(run("book add book a.lib b.sgf --rule renju").contains("positions: 8"));
    assert!(run("book add book a.lib b.sgf").contains("added games: 0, lines: 0"));
    assert!(fail_in(folder.path(), "book grow book --rule caro --searches 1").contains("for renju"));
    let page = shown(folder.path(), "h8");
    assert_eq!(
        (&page["moves"][0]["games"]["white"], &page["moves"][0]["mirrors"]),
        (&json!(1), &json!(["g7", "g9", "i7"]))
    );
    run("book grow book --searches 12 --nodes 500");
    assert!(shown(folder.path(), "h8")["moves"][0]["win_chance"].is_number());

    let book = Book::open(&folder.path().join("book")).unwrap();
    for name in ["out.sgf", "out.lib"] {
        run(&format!("book export book --out {name}"));
        let mut read =
            record::read(&fs::read(folder.path().join(name)).unwrap(), &ReadOptions::default()).unwrap();
        let tree = read.games.remove(0).unwrap().tree;
        assert!(tree.move_count() + 1 >= book.totals().positions);
        let line: Vec<Point> = tree.main_line().filter_map(|(_, played)| played.point).collect();
        assert!(format_moves(&line).starts_with("h8"));
        assert!(tree.notes(tree.main_line().next().unwrap().0).comment.contains("% for black"));
    }
    assert!(fail_in(folder.path(), "book export book --out b.sgf").contains("b.sgf exists"));
    assert!(
        fail_in(folder.path(), "book export book --to sgf --out ./book --force").contains("is the input")
    );
    assert!(
        fail_in(folder.path(), "book grow b.sgf --rule renju --searches 1").contains("not a Fivefold book")
    );
}
