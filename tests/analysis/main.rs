//! The solver, reviews, puzzles, the book, and their commands.

mod agreement;
mod book;
mod commands;
mod many_games;
mod program;
mod puzzles;
mod review;
mod solver;

use std::fs;
use std::path::Path;

/// A file of other people's data, which a checkout may not have beside it.
fn shared_data(name: &str) -> Option<String> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data").join(name);
    fs::read_to_string(&path).inspect_err(|_| eprintln!("skipped: no {}", path.display())).ok()
}
