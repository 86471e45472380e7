//! What `analyse`, `solve` and `review` share: reading the game, Ctrl-C and the frame of their output.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, value_parser};
use serde::Serialize;

use crate::analysis::Drawing;
use crate::game::{Game, Outcome, Point, Rule, Size};
use crate::record::{Record, read_file, read_limited};
use crate::search::{Config, Limits, Searcher, Stop};

const JSON_VERSION: u32 = 1;

#[derive(Args)]
pub struct GameInput {
    /// Moves such as h8i9j8, a .psq or SGF file, or - for standard input
    #[arg(value_name = "MOVES|FILE")]
    source: String,
    /// The rule, if the input has none: freestyle (the default), standard, renju, caro or caro-overline
    #[arg(long)]
    rule: Option<Rule>,
    /// The board, if the input has none: 15 (the default), or such as 20 or 12x9
    #[arg(long)]
    size: Option<Size>,
    /// Which game of an SGF collection to read, counted from 1
    #[arg(long, value_name = "N")]
    game: Option<usize>,
    /// Read only the first N moves
    #[arg(long, value_name = "N")]
    after: Option<usize>,
}

impl GameInput {
    pub fn read_game(&self) -> Result<Game> {
        let path = Path::new(&self.source);
        if self.source == "-" {
            self.replay(&read_limited(io::stdin().lock())?).context("standard input")
        } else if path.exists() || self.source.contains(['.', '/', '\\']) {
            let bytes = read_file(path).with_context(|| format!("cannot read {}", self.source))?;
            ensure!(!bytes.trim_ascii().is_empty(), "{} is empty", self.source);
            self.replay(&bytes).with_context(|| self.source.clone())
        } else {
            self.replay(self.source.as_bytes())
        }
    }

    /// Reads a game in which there is still a move to find.
    pub fn read_unfinished_game(&self) -> Result<Game> {
        let game = self.read_game()?;
        match (game.outcome(), game.moves().last()) {
            (None, _) => Ok(game),
            (Some(_), None) => bail!("the board is full"),
            (Some(outcome), Some(last)) => bail!(
                "move {}, {last}, ended the game ({}); choose an earlier position with --after N",
                game.moves().len(),
                describe_outcome(outcome),
            ),
        }
    }

    fn replay(&self, bytes: &[u8]) -> Result<Game> {
        let mut record = self.choose_game(Record::parse(bytes)?)?;
        if let Some(count) = self.after {
            ensure!(
                count <= record.moves.len(),
                "--after {count}: the game has {} moves",
                record.moves.len()
            );
            record.moves.truncate(count);
        }
        warn_if_overruled("--rule", self.rule, record.rule);
        warn_if_overruled("--size", self.size, record.size);
        Ok(record.to_game(self.rule.unwrap_or_default(), self.size.unwrap_or(Size::STANDARD))?)
    }

    fn choose_game(&self, mut records: Vec<Record>) -> Result<Record> {
        let (number, count) = (self.game.unwrap_or(1), records.len());
        ensure!((1..=count).contains(&number), "--game {number}: the games are numbered from 1 to {count}");
        if self.game.is_none() && count > 1 {
            eprintln!("note: reading the first of {count} games; choose another with --game N");
        }
        Ok(records.swap_remove(number - 1))
    }
}

fn warn_if_overruled<T: PartialEq + std::fmt::Display>(flag: &str, given: Option<T>, stated: Option<T>) {
    if let Some((given, stated)) = given.zip(stated).filter(|(given, stated)| given != stated) {
        eprintln!("warning: {flag} {given} is ignored, because the input says {stated}");
    }
}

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

fn describe_outcome(outcome: &Outcome) -> String {
    match outcome {
        Outcome::Five { winner, .. } => format!("{winner} wins"),
        Outcome::Foul(foul) => format!("white wins by black's {foul}"),
        Outcome::FullBoard => "a draw".to_owned(),
    }
}

/// A signal that Ctrl-C sets.
pub fn stop_on_interrupt() -> Result<Stop> {
    let stop = Stop::default();
    let handler_stop = stop.clone();
    ctrlc::set_handler(move || handler_stop.stop()).context("cannot catch Ctrl-C")?;
    Ok(stop)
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
