//! Botzone's turns. A request is the opponent's move, a response is the bot's, and `-1 -1` is a pass.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use thiserror::Error;

use crate::game::Side;
use crate::reversi::rules::{Game, Move, MoveError, Square};

/// The line after a response with which a bot asks not to be restarted.
pub const KEEP_RUNNING: &str = ">>>BOTZONE_REQUEST_KEEP_RUNNING<<<";

/// No game has more: sixty discs, and a pass before each.
const MAX_TURNS: usize = 61;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Json,
    Simple,
}

/// Requests and responses in turn, beginning and ending with a request.
/// Black's first request is a pass that stands for no move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History(pub Vec<Move>);

/// What a bot is sent for one turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Turn {
    Whole(History),
    /// The opponent's last move, for a bot that kept running.
    Request(Move),
}

#[derive(Debug, Error)]
pub enum ParseError {
    #[error("broken JSON: {0}")]
    Json(#[from] serde_json::Error),
    #[error("{place}: expected x and y from 0 to 7, or -1 and -1 for a pass, but found {found}")]
    Coordinates { place: String, found: String },
    #[error("there must be one more request than responses, not {0} and {1}")]
    Counts(usize, usize),
    #[error("expected JSON or a turn number from 1 to {MAX_TURNS}, but found {0:?}")]
    TurnNumber(String),
    #[error("the input ends before {0}")]
    CutShort(String),
    #[error("{0}: {1}")]
    Illegal(String, MoveError),
}

#[derive(Deserialize, Serialize)]
struct Coordinates {
    x: i64,
    y: i64,
}

#[derive(Deserialize)]
struct JsonHistory {
    requests: Vec<Value>,
    #[serde(default)]
    responses: Vec<Value>,
}

#[derive(Deserialize)]
struct JsonResponse {
    response: Value,
}

impl History {
    /// What the side to move is sent, in a game from the usual start.
    pub fn of(game: &Game) -> Self {
        let no_move = (game.position().to_move() == Side::Black).then_some(Move::Pass);
        Self(no_move.into_iter().chain(game.moves().iter().copied()).collect())
    }

    pub fn replay(&self) -> Result<Game, ParseError> {
        let mut game = Game::default();
        for (index, &played) in self.0.iter().enumerate() {
            if index > 0 || played != Move::Pass {
                game.play(played).map_err(|error| ParseError::Illegal(place(index), error))?;
            }
        }
        Ok(game)
    }
}

/// The name of an entry of a history.
fn place(index: usize) -> String {
    format!("{} {}", ["request", "response"][index % 2], index / 2 + 1)
}

impl Encoding {
    pub fn of(first_line: &str) -> Self {
        if first_line.trim_start().starts_with(['{', '[']) { Self::Json } else { Self::Simple }
    }

    /// Reads a turn that begins with `first_line`, and takes from `more` only the lines it needs.
    pub fn read_turn(self, first_line: &str, more: impl Iterator<Item = String>) -> Result<Turn, ParseError> {
        match self {
            Self::Json => read_json_turn(first_line, more),
            Self::Simple => read_simple_turn(first_line, more),
        }
    }

    /// Like the other writers, this ends its text with a line break.
    pub fn write_history(self, history: &History) -> String {
        match self {
            Self::Json => {
                let every_other = |first: usize| -> Vec<Coordinates> {
                    history.0.iter().skip(first).step_by(2).map(|&played| played.into()).collect()
                };
                format!("{}\n", json!({ "requests": every_other(0), "responses": every_other(1) }))
            }
            Self::Simple => {
                let lines: String = history.0.iter().map(|&played| self.write_request(played)).collect();
                format!("{}\n{lines}", history.0.len().div_ceil(2))
            }
        }
    }

    pub fn write_request(self, played: Move) -> String {
        let coordinates = Coordinates::from(played);
        match self {
            Self::Json => format!("{}\n", json!(coordinates)),
            Self::Simple => format!("{} {}\n", coordinates.x, coordinates.y),
        }
    }

    pub fn write_response(self, played: Move) -> String {
        match self {
            Self::Json => format!("{}\n", json!({ "response": Coordinates::from(played) })),
            Self::Simple => self.write_request(played),
        }
    }

    /// Reads the first line of a bot's answer.
    pub fn read_response(self, line: &str) -> Result<Move, ParseError> {
        match self {
            Self::Json => json_move(&serde_json::from_str::<JsonResponse>(line)?.response, "the response"),
            Self::Simple => simple_move(line, "the response"),
        }
    }
}

fn read_json_turn(first_line: &str, mut more: impl Iterator<Item = String>) -> Result<Turn, ParseError> {
    // The site sends one line, but a saved file may be indented over many.
    let mut text = first_line.to_owned();
    let mut depth = Nesting::default();
    depth.scan(first_line);
    while depth.is_open() {
        let Some(line) = more.next() else { break };
        depth.scan(&line);
        text.push('\n');
        text.push_str(&line);
    }
    let value: Value = serde_json::from_str(&text)?;
    if value.get("x").is_some() {
        return json_move(&value, "the request").map(Turn::Request);
    }
    let JsonHistory { requests, responses } = serde_json::from_str(&text)?;
    if requests.len() != responses.len() + 1 {
        return Err(ParseError::Counts(requests.len(), responses.len()));
    }
    let moves = (0..requests.len() + responses.len())
        .map(|index| json_move(&[&requests, &responses][index % 2][index / 2], &place(index)));
    Ok(Turn::Whole(History(moves.collect::<Result<_, _>>()?)))
}

/// Tells where a JSON value ends without waiting for input beyond it.
#[derive(Default)]
struct Nesting(i64);

impl Nesting {
    fn scan(&mut self, line: &str) {
        let (mut in_string, mut symbols) = (false, line.chars());
        while let Some(symbol) = symbols.next() {
            match symbol {
                '"' => in_string = !in_string,
                '\\' if in_string => drop(symbols.next()),
                '{' | '[' if !in_string => self.0 += 1,
                '}' | ']' if !in_string => self.0 -= 1,
                _ => {}
            }
        }
    }

    fn is_open(&self) -> bool {
        self.0 > 0
    }
}

fn read_simple_turn(first_line: &str, mut more: impl Iterator<Item = String>) -> Result<Turn, ParseError> {
    if is_simple_request(first_line) {
        return simple_move(first_line, "the request").map(Turn::Request);
    }
    let turns = first_line.trim().parse().ok().filter(|turns| (1..=MAX_TURNS).contains(turns));
    let turns: usize = turns.ok_or_else(|| ParseError::TurnNumber(excerpt(first_line)))?;
    let mut moves = Vec::new();
    for index in 0..2 * turns - 1 {
        let line = more.next().ok_or_else(|| ParseError::CutShort(place(index)))?;
        moves.push(simple_move(&line, &place(index))?);
    }
    Ok(Turn::Whole(History(moves)))
}

fn is_simple_request(line: &str) -> bool {
    line.split_whitespace().count() == 2
}

fn json_move(value: &Value, place: &str) -> Result<Move, ParseError> {
    let played = Coordinates::deserialize(value).ok().and_then(Coordinates::into_move);
    played.ok_or_else(|| ParseError::Coordinates { place: place.into(), found: excerpt(&value.to_string()) })
}

fn simple_move(line: &str, place: &str) -> Result<Move, ParseError> {
    let numbers: Option<Vec<i64>> = line.split_whitespace().map(|word| word.parse().ok()).collect();
    let played = match numbers.as_deref() {
        Some(&[x, y]) => Coordinates { x, y }.into_move(),
        _ => None,
    };
    played
        .ok_or_else(|| ParseError::Coordinates { place: place.into(), found: format!("{:?}", excerpt(line)) })
}

fn excerpt(text: &str) -> String {
    text.trim().chars().take(40).collect()
}

impl Coordinates {
    fn into_move(self) -> Option<Move> {
        if (self.x, self.y) == (-1, -1) {
            Some(Move::Pass)
        } else {
            Square::new(self.x, self.y).map(Move::Place)
        }
    }
}

impl From<Move> for Coordinates {
    fn from(played: Move) -> Self {
        match played {
            Move::Place(square) => Self { x: square.x().into(), y: square.y().into() },
            Move::Pass => Self { x: -1, y: -1 },
        }
    }
}
