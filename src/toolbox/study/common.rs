//! What the study commands share: search options, Ctrl-C and the frame of their output.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;
use clap::{Args, value_parser};
use serde::Serialize;

use super::game_input::describe_outcome;
use crate::analysis::Drawing;
use crate::game::{Game, Pattern, Point, Rule, Size};
use crate::search::{Config, Handle, Limits, Searcher};
use crate::toolbox::interrupt::on_interrupt;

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

    /// The limits, with `time` if the user gave none.
    pub fn limits_or(&self, time: Duration) -> Limits {
        let limits = self.limits();
        if limits == Limits::default() { Limits { time: Some(time), ..limits } } else { limits }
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
    on_interrupt(move || handler_stop.stop())?;
    Ok(handle)
}

/// Prints the board, with a line of play numbered on it, and how the game stands.
pub fn print_board(game: &Game, line: &[Point]) -> io::Result<()> {
    let position = game.position();
    let drawing = Drawing { position, last_move: game.moves().last().copied(), line };
    let state = game.outcome().map_or_else(|| format!("{} to move", position.to_move), describe_outcome);
    let mut out = io::stdout().lock();
    writeln!(out, "{drawing}\n\n{} {}, X black, O white: {state}", position.rule, position.size())?;
    pattern_of(game).map_or(Ok(()), |pattern| writeln!(out, "opening: {pattern}"))
}

/// The named pattern of the first three moves, in a game without set-up stones.
pub fn pattern_of(game: &Game) -> Option<Pattern> {
    let position = game.position();
    Pattern::of(position.size(), game.moves()).filter(|_| position.grid.stone_count() == game.moves().len())
}

/// Prints one line of JSON: the fields that all commands have, then those of `body`.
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

/// The end of a move's row.
pub fn mirror_note(mirrors: &[Point]) -> String {
    if mirrors.is_empty() { String::new() } else { format!("  (mirrors: {})", spaced(mirrors)) }
}
