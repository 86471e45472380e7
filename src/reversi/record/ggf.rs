//! The Generic Game Format: `(;GM[Othello]PB[Ann]TY[8]BO[8 ... *]B[F5/1.5/0.2]W[D6];)`.

use std::fmt::{self, Write};

use super::tags::{Note, Record, parse_time};
use super::{Fault, MAX_RECORDS, RecordError, parse_move};
use crate::game::Side;
use crate::reversi::rules::{Game, Move};

pub(super) const OPENING: &str = "(;";
const CLOSING: &str = ";)";

pub(super) fn read(text: &str) -> Result<Vec<Record>, RecordError> {
    let mut reader = Reader { rest: text };
    reader.records().map_err(|fault| {
        let line = 1 + text[..text.len() - reader.rest.len()].matches('\n').count();
        RecordError { line, fault }
    })
}

struct Reader<'a> {
    rest: &'a str,
}

impl Reader<'_> {
    fn records(&mut self) -> Result<Vec<Record>, Fault> {
        let mut records = Vec::new();
        loop {
            // Server archives start each line with its number of games.
            let is_filler = |c: char| c.is_whitespace() || c.is_ascii_digit() || c == '\u{feff}';
            self.rest = self.rest.trim_start_matches(is_filler);
            if self.rest.is_empty() {
                return Ok(records);
            } else if self.rest.starts_with(['#', '%']) {
                self.rest = self.rest.trim_start_matches(|c| c != '\n' && c != '\r');
            } else if records.len() == MAX_RECORDS {
                return Err(Fault::TooMany);
            } else if self.take(OPENING) {
                records.push(self.record()?);
            } else {
                return Err(Fault::Syntax("expected a game, which starts with \"(;\""));
            }
        }
    }

    fn take(&mut self, token: &str) -> bool {
        self.rest.trim_start().strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn record(&mut self) -> Result<Record, Fault> {
        let mut record = Record::default();
        while !self.take(CLOSING) {
            let (name, value) = self.property()?;
            record.apply(name, value)?;
        }
        Ok(record)
    }

    fn property(&mut self) -> Result<(String, String), Fault> {
        self.rest = self.rest.trim_start();
        if self.rest.is_empty() {
            return Err(Fault::Syntax("the game is cut short: it has no closing \";)\""));
        }
        let after_name = self.rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
        let name = self.rest[..self.rest.len() - after_name.len()].to_ascii_uppercase();
        let Some(inside) = after_name.strip_prefix('[').filter(|_| !name.is_empty()) else {
            return Err(Fault::Syntax("expected a property such as B[F5], or the closing \";)\""));
        };
        let (value, rest) = inside.split_once(']').ok_or(Fault::Syntax("a property has no closing \"]\""))?;
        self.rest = rest;
        Ok((name, value.to_owned()))
    }
}

impl Record {
    fn apply(&mut self, name: String, value: String) -> Result<(), Fault> {
        let variant = || Fault::Variant(format!("{name}[{}]", value.chars().take(20).collect::<String>()));
        match name.as_str() {
            "GM" if ["othello", "reversi"].contains(&value.trim().to_lowercase().as_str()) => {}
            "GM" => return Err(variant()),
            "TY" if !is_standard_type(&value) => return Err(variant()),
            "BO" if !self.game.moves().is_empty() => {
                return Err(Fault::Syntax("the board comes after a move"));
            }
            "BO" => self.game = Game::new(value.trim().strip_prefix('8').ok_or_else(variant)?.parse()?),
            "B" => self.apply_move(Side::Black, &value)?,
            "W" => self.apply_move(Side::White, &value)?,
            _ => self.tags.push((name, value)),
        }
        Ok(())
    }

    fn apply_move(&mut self, side: Side, value: &str) -> Result<(), Fault> {
        let (word, note) = Note::split_from(value);
        let (played, position) = (parse_move(&self.game, word)?, self.game.position());
        let follows_unwritten_pass = played != Move::Pass && position.must_pass();
        let mover = if follows_unwritten_pass { !position.to_move() } else { position.to_move() };
        if side != mover && !position.is_over() {
            return Err(Fault::Turn(self.game.next_number(), side));
        }
        self.push(played, note)
    }

    /// Adds a move, after a pass if one is forced.
    pub fn push(&mut self, played: Move, note: Note) -> Result<(), Fault> {
        let before = self.game.moves().len();
        self.game.follow(played)?;
        if note != Note::default() && self.game.moves().len() > before {
            self.notes.insert(self.game.moves().len() - 1, note);
        }
        Ok(())
    }

    /// One line, without a line break. A finished game gets its result if it has none.
    pub fn to_ggf(&self) -> String {
        let mut text = format!("{OPENING}GM[Othello]");
        let mut add = |name: &str, value: &str| {
            // The format has no escapes.
            let value = value.replace('[', "(").replace(']', ")").replace(char::is_control, " ");
            write!(text, "{name}[{value}]").expect("a string takes any text");
        };
        for (name, value) in &self.tags {
            add(name, value);
        }
        if self.tag("RE").is_none() && self.game.position().is_over() {
            add("RE", &format!("{:+}.000", self.game.position().black_margin()));
        }
        if self.tag("TY").is_none() {
            add("TY", "8");
        }
        add("BO", &format!("8 {}", self.game.start()).replace('X', "*"));
        for (index, (played, position)) in self.game.moves().iter().zip(self.game.positions()).enumerate() {
            let note = self.notes.get(&index).copied().unwrap_or_default();
            add(["B", "W"][position.to_move().index()], &format!("{played}{note}").to_uppercase());
        }
        text + CLOSING
    }
}

/// A type is the board's size with letters for its options; `a` is the game where fewer discs win.
fn is_standard_type(text: &str) -> bool {
    let size = text.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty());
    size == Some("8") && !text.contains(['a', 'A'])
}

impl Note {
    /// Parts `F5/1.5/0.2` into the move's text and its note. Some engines separate with spaces.
    pub fn split_from(text: &str) -> (&str, Self) {
        let parts: Vec<&str> = if text.contains('/') {
            text.split('/').map(str::trim).collect()
        } else {
            text.split_whitespace().collect()
        };
        let score = parts.get(1).and_then(|score| score.parse().ok()).filter(|score: &f32| score.is_finite());
        let time = parts.get(2).and_then(|time| parse_time(time));
        (parts.first().copied().unwrap_or_default(), Self { score, time })
    }
}

/// What follows a move: nothing, or `/score/seconds` with either left blank.
impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let score = self.score.map(|score| format!("{score:.2}")).unwrap_or_default();
        match self.time {
            Some(time) => write!(f, "/{score}/{:.3}", time.as_secs_f64()),
            None if score.is_empty() => Ok(()),
            None => write!(f, "/{score}"),
        }
    }
}
