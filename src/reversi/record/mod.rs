//! Games as move strings and GGF, and positions as OBF.

mod ggf;
mod tags;

use thiserror::Error;

pub use tags::{Forfeit, Note, Record};

use super::rules::{Game, Move, MoveError, NotationError, Position, PositionError};
use crate::game::Side;

/// Bounds the memory that a file of very short games can take.
pub const MAX_RECORDS: usize = 250_000;

/// What is wrong with a game or a position.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum Fault {
    #[error("move {0}: {1}")]
    Notation(usize, NotationError),
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error("move {0} is given to {1}, whose turn it is not")]
    Turn(usize, Side),
    #[error(transparent)]
    Position(#[from] PositionError),
    #[error("only Othello on 8x8 is supported, not {0}")]
    Variant(String),
    #[error("a file may have at most {MAX_RECORDS} games or positions")]
    TooMany,
    #[error("{0}")]
    Syntax(&'static str),
}

#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("line {line}: {fault}")]
pub struct RecordError {
    pub line: usize,
    pub fault: Fault,
}

/// Reads every game of a text, which is GGF or has one move string a line.
pub fn read(text: &str) -> Result<Vec<Record>, RecordError> {
    if significant_lines(text).any(|(_, line)| line.contains(ggf::OPENING)) {
        return ggf::read(text);
    }
    read_lines(text, |line| parse_moves(line).map(Record::new))
}

/// Reads an OBF file: one position a line. What follows a `;` is left unread.
pub fn read_positions(text: &str) -> Result<Vec<Position>, RecordError> {
    read_lines(text, |line| Ok(line.split_once(';').map_or(line, |(position, _)| position).parse()?))
}

/// Whether a text is meant as OBF rather than as games: it starts with a row of discs.
pub fn is_positions(text: &str) -> bool {
    let is_row =
        |line: &str| line.chars().take(4).all(|symbol| "XOBW*-. ".contains(symbol.to_ascii_uppercase()));
    significant_lines(text).next().is_some_and(|(_, line)| is_row(line))
}

fn read_lines<T>(text: &str, parse: impl Fn(&str) -> Result<T, Fault>) -> Result<Vec<T>, RecordError> {
    let mut items = Vec::new();
    for (line, text) in significant_lines(text) {
        let item = if items.len() < MAX_RECORDS { parse(text) } else { Err(Fault::TooMany) };
        items.push(item.map_err(|fault| RecordError { line, fault })?);
    }
    Ok(items)
}

/// The lines that are neither blank nor comments, with their numbers.
fn significant_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    let trimmed = lines.map(|line| line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}'));
    (1..).zip(trimmed).filter(|(_, line)| !line.is_empty() && !line.starts_with(['#', '%']))
}

/// Reads moves from the usual start, such as `f5d6c3` or `1. F5 D6 2. C3`. Passes may be left out.
pub fn parse_moves(text: &str) -> Result<Game, Fault> {
    let mut game = Game::default();
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, ',' | '-'));
        let after_digits = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        if let Some(after_number) = after_digits.strip_prefix('.').filter(|_| after_digits != rest) {
            rest = after_number;
            continue;
        }
        if rest.is_empty() {
            return Ok(game);
        }
        let is_long_pass = rest.get(..4).is_some_and(|word| word.eq_ignore_ascii_case("pass"));
        let length = if is_long_pass { 4 } else { rest.chars().take(2).map(char::len_utf8).sum() };
        let (word, tail) = rest.split_at(length);
        game.follow(parse_move(&game, word)?)?;
        rest = tail;
    }
}

fn parse_move(game: &Game, word: &str) -> Result<Move, Fault> {
    word.parse().map_err(|error| Fault::Notation(game.next_number(), error))
}

/// The squares played, without passes. It says nothing of an unusual start.
pub fn format_moves(game: &Game) -> String {
    game.moves().iter().filter(|&&played| played != Move::Pass).map(Move::to_string).collect()
}
