//! The NBoard protocol, version 2: one message a line.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use thiserror::Error;

use crate::reversi::record::{self, Note, Record, RecordError};
use crate::reversi::rules::{Move, NotationError};

/// From the interface to the engine.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Hello,
    SetDepth(u32),
    /// Our extension, like the next two.
    SetMoveTime(Duration),
    SetNodes(u64),
    SetThreads(usize),
    SetGame(Record),
    Move(Move, Note),
    Go,
    Hint(usize),
    Analyze,
    Ping(String),
    Learn,
    Quit,
}

/// From the engine to the interface.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Name(String),
    Move(Move, Note),
    /// `depth` is a number of plies, or `100%` for an exact score.
    Search {
        line: Vec<Move>,
        score: f32,
        depth: String,
    },
    /// The score for the mover after so many moves, passes included.
    Analysis {
        moves_made: usize,
        score: f32,
    },
    NodeStats {
        nodes: u64,
        time: Duration,
    },
    Status(String),
    Pong(String),
    Learned,
}

#[derive(Debug, Error)]
pub enum ParseError {
    #[error("{0} needs a whole number from 1, not {1:?}")]
    Number(&'static str, String),
    #[error(transparent)]
    Move(#[from] NotationError),
    #[error("set game: {}", .0.fault)]
    Game(#[from] RecordError),
    #[error("set game needs exactly one game")]
    GameCount,
}

impl Command {
    /// `None` for a line that the protocol says to ignore.
    pub fn parse(line: &str) -> Result<Option<Self>, ParseError> {
        let (word, rest) = first_word(line);
        Ok(Some(match word.as_str() {
            "nboard" => Self::Hello,
            "set" => return Self::parse_setting(rest),
            "move" => parse_noted_move(rest).map(|(played, note)| Self::Move(played, note))?,
            "go" => Self::Go,
            "hint" if rest.is_empty() => Self::Hint(1),
            "hint" => Self::Hint(positive("hint", rest)?),
            "analyze" => Self::Analyze,
            "ping" => Self::Ping(rest.to_owned()),
            "learn" => Self::Learn,
            "quit" => Self::Quit,
            // Version 1 of the protocol sends a move by itself.
            _ => return Ok(parse_noted_move(line).ok().map(|(played, note)| Self::Move(played, note))),
        }))
    }

    fn parse_setting(text: &str) -> Result<Option<Self>, ParseError> {
        let (name, value) = first_word(text);
        Ok(Some(match name.as_str() {
            "depth" => Self::SetDepth(positive("set depth", value)?),
            "movetime" => Self::SetMoveTime(Duration::from_millis(positive("set movetime", value)?)),
            "nodes" => Self::SetNodes(positive("set nodes", value)?),
            "threads" => Self::SetThreads(positive("set threads", value)?),
            "game" => {
                let [record] = record::read(value)?.try_into().map_err(|_| ParseError::GameCount)?;
                Self::SetGame(record)
            }
            _ => return Ok(None),
        }))
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hello => write!(f, "nboard 2"),
            Self::SetDepth(depth) => write!(f, "set depth {depth}"),
            Self::SetMoveTime(time) => write!(f, "set movetime {}", time.as_millis()),
            Self::SetNodes(nodes) => write!(f, "set nodes {nodes}"),
            Self::SetThreads(threads) => write!(f, "set threads {threads}"),
            Self::SetGame(record) => write!(f, "set game {}", record.to_ggf()),
            Self::Move(played, note) => write!(f, "move {}{note}", upper(*played)),
            Self::Go => write!(f, "go"),
            Self::Hint(count) => write!(f, "hint {count}"),
            Self::Analyze => write!(f, "analyze"),
            Self::Ping(token) => write!(f, "ping {token}"),
            Self::Learn => write!(f, "learn"),
            Self::Quit => write!(f, "quit"),
        }
    }
}

impl Reply {
    /// `None` for chatter, of which engines print plenty. Only a move must be well-formed.
    pub fn parse(line: &str) -> Result<Option<Self>, ParseError> {
        let (word, rest) = first_word(line);
        if word == "===" {
            return parse_noted_move(rest).map(|(played, note)| Some(Self::Move(played, note)));
        }
        Ok(Self::parse_report(&word, rest))
    }

    fn parse_report(word: &str, rest: &str) -> Option<Self> {
        let fields: Vec<&str> = rest.split_whitespace().collect();
        Some(match (word, &fields[..]) {
            ("set", ["myname", name @ ..]) => Self::Name(name.join(" ")),
            ("search" | "book", [line, score, _, depth, ..]) => Self::Search {
                line: parse_line(line),
                score: score.split(',').next()?.parse().ok()?,
                depth: (*depth).to_owned(),
            },
            ("analysis", [moves_made, score]) => {
                Self::Analysis { moves_made: moves_made.parse().ok()?, score: score.parse().ok()? }
            }
            ("nodestats", [nodes, seconds]) => Self::NodeStats {
                nodes: nodes.parse().ok()?,
                time: Duration::try_from_secs_f64(seconds.parse().ok()?).ok()?,
            },
            ("status", _) => Self::Status(rest.to_owned()),
            ("pong", _) => Self::Pong(rest.to_owned()),
            ("learned", _) => Self::Learned,
            _ => return None,
        })
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => write!(f, "set myname {name}"),
            Self::Move(played, note) => write!(f, "=== {}{note}", upper(*played)),
            Self::Search { line, score, depth } => {
                let line: String = line.iter().copied().map(upper).collect();
                write!(f, "search {line} {score:.2} 0 {depth}")
            }
            Self::Analysis { moves_made, score } => write!(f, "analysis {moves_made} {score:.2}"),
            Self::NodeStats { nodes, time } => write!(f, "nodestats {nodes} {:.3}", time.as_secs_f64()),
            Self::Status(text) if text.is_empty() => write!(f, "status"),
            Self::Status(text) => write!(f, "status {text}"),
            Self::Pong(token) => write!(f, "pong {token}"),
            Self::Learned => write!(f, "learned"),
        }
    }
}

/// The first word in lower case, and the rest.
fn first_word(text: &str) -> (String, &str) {
    let text = text.trim();
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word.to_lowercase(), rest.trim_start())
}

fn positive<T: FromStr + Default + PartialOrd>(command: &'static str, text: &str) -> Result<T, ParseError> {
    let number = text.parse().ok().filter(|number| *number > T::default());
    number.ok_or_else(|| ParseError::Number(command, text.chars().take(20).collect()))
}

fn parse_noted_move(text: &str) -> Result<(Move, Note), ParseError> {
    let (word, note) = Note::split_from(text);
    Ok((word.parse()?, note))
}

/// The moves of `F5d6` or `F5-D6`, as far as they can be read.
fn parse_line(text: &str) -> Vec<Move> {
    let symbols: Vec<char> = text.chars().filter(char::is_ascii_alphanumeric).collect();
    symbols.chunks(2).map_while(|pair| String::from_iter(pair).parse().ok()).collect()
}

fn upper(played: Move) -> String {
    played.to_string().to_uppercase()
}
