//! What `analyse`, `solve` and `review` share: search options, Ctrl-C and the frame of their output.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use serde::Serialize;

use super::game_input::describe_outcome;
use crate::analysis::Drawing;
use crate::game::{Game, Point, Rule, Size};
use crate::search::{Config, Handle, Limits, Searcher};

const JSON_VERSION: u32 = 1;

#[derive(Args)]
pub struct SearchOptions {
    /// Search a position for this long, such as 500ms or 2min
    #[arg(long, value_parser = humantime::parse_duration)]
    time: Option<Duration>,
    /// Search this many nodes of a position
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Search a position to this depth
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// Search threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    threads: u16,
    /// The size of the hash table
    #[arg(long, value_name = "MIB", default_value_t = 64, value_parser = value_parser!(u16).range(1..))]
    hash: u16,
}

impl SearchOptions {
    pub fn limits(&self) -> Limits {
        Limits { time: self.time, nodes: self.nodes, depth: self.depth, ..Limits::default() }
    }

    pub fn searcher(&self) -> Searcher {
        let hash_bytes = usize::from(self.hash) << 20;
        Searcher::new(Config { hash_bytes, threads: self.threads.into(), ..Config::default() })
    }
}

/// A signal that Ctrl-C sets.
pub fn stop_on_interrupt() -> Result<Handle> {
    let handle = Handle::default();
    let handler_stop = handle.clone();
    ctrlc::set_handler(move || handler_stop.stop()).context("cannot catch Ctrl-C")?;
    Ok(handle)
}

/// Prints the board, with a line of play numbered on it, and how the game stands.
pub fn print_board(game: &Game, line: &[Point]) -> io::Result<()> {
    let position = game.position();
    let drawing = Drawing { position, last_move: game.moves().last().copied(), line };
    let state = game.outcome().map_or_else(|| format!("{} to move", position.to_move), describe_outcome);
    writeln!(io::stdout(), "{drawing}\n\n{} {}, X black, O white: {state}", position.rule, position.size())
}

/// Prints one line of JSON: the fields that all three commands have, then those of `body`.
pub fn print_json(game: &Game, body: impl Serialize) -> Result<()> {
    #[derive(Serialize)]
    struct Document<T> {
        version: u32,
        rule: Rule,
        size: Size,
        #[serde(flatten)]
        body: T,
    }
    let position = game.position();
    let document = Document { version: JSON_VERSION, rule: position.rule, size: position.size(), body };
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string(&document)?)?)
}

pub fn percent(chance: f64) -> String {
    format!("{:.1}%", 100.0 * chance)
}

pub fn spaced(moves: &[Point]) -> String {
    moves.iter().map(Point::to_string).collect::<Vec<_>>().join(" ")
}
