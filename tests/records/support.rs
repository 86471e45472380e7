//! Fixtures, and short ways to read and describe a game.

use std::fs;
use std::path::{Path, PathBuf};

use fivefold::game::{Point, parse_moves};
use fivefold::record::{self, Collection, GameRecord, NodeId, ReadOptions};

pub fn fixture_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/records").join(name)
}

pub fn fixture(name: &str) -> Vec<u8> {
    fs::read(fixture_path(name)).unwrap()
}

pub fn fixture_text(name: &str) -> String {
    String::from_utf8(fixture(name)).unwrap()
}

/// A file of other people's data, which a checkout may not have beside it.
pub fn shared_data(name: &str) -> Option<Vec<u8>> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data").join(name);
    fs::read(&path).inspect_err(|_| eprintln!("skipped: no {}", path.display())).ok()
}

pub fn in_encoding(label: &str) -> ReadOptions<'static> {
    ReadOptions { encoding: Some(label.parse().unwrap()), ..ReadOptions::default() }
}

pub fn named(name: &str) -> ReadOptions<'_> {
    ReadOptions { file_name: Some(name), ..ReadOptions::default() }
}

pub fn read(bytes: impl AsRef<[u8]>) -> Collection {
    record::read(bytes.as_ref(), &ReadOptions::default()).unwrap()
}

pub fn first_game(collection: &Collection) -> GameRecord {
    collection.games[0].clone().unwrap()
}

/// The first game of a file that gives no warning.
pub fn game(bytes: impl AsRef<[u8]>) -> GameRecord {
    let collection = read(bytes);
    assert_eq!(warnings(&collection), "");
    first_game(&collection)
}

pub fn warnings(collection: &Collection) -> String {
    collection.warnings.iter().map(|warning| format!("{warning}\n")).collect()
}

pub fn error(bytes: impl AsRef<[u8]>) -> String {
    record::read(bytes.as_ref(), &ReadOptions::default()).unwrap_err().to_string()
}

/// The main line, as `h8 i9 pass`.
pub fn moves(game: &GameRecord) -> String {
    game.tree.main_line().map(|(_, played)| played.to_string()).collect::<Vec<_>>().join(" ")
}

/// The node of the main line that is this far below the root.
pub fn node(game: &GameRecord, depth: usize) -> NodeId {
    game.tree.line_from(NodeId::ROOT).nth(depth).unwrap()
}

pub fn points(text: &str) -> Vec<Point> {
    parse_moves(text).unwrap()
}

pub fn point(text: &str) -> Point {
    text.parse().unwrap()
}

#[track_caller]
pub fn assert_says(message: &str, part: &str) {
    assert!(message.contains(part), "{message:?} does not say {part:?}");
}
