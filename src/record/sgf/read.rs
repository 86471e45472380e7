//! What SGF's properties mean for a record.

use std::collections::BTreeMap;
use std::time::Duration;

use super::syntax::{Property, Scanner};
use crate::game::{Point, Rule, Side, Size};
use crate::record::error::excerpt;
use crate::record::{GameResult, MAX_GAMES, Record, RecordError, Setup};

pub(in crate::record) fn parse(text: &str) -> Result<Vec<Record>, RecordError> {
    let mut scanner = Scanner::new(text);
    let mut records = Vec::new();
    while !scanner.is_at_end() {
        if records.len() == MAX_GAMES {
            return Err(RecordError::TooManyGames);
        }
        let mut reader = Reader::default();
        scanner.scan_game(|property| reader.read(property))?;
        records.push(reader.finish());
    }
    Ok(records)
}

#[derive(Default)]
struct Reader {
    record: Record,
    stones: BTreeMap<Point, Side>,
    first_mover: Option<Side>,
}

impl Reader {
    fn read(&mut self, property: &Property) -> Result<(), String> {
        let value = property.value();
        let text = || (!value.is_empty()).then(|| value.clone());
        match property.name {
            "B" => self.play(Side::Black, &value)?,
            "W" => self.play(Side::White, &value)?,
            "AB" => self.set_up(Some(Side::Black), &value)?,
            "AW" => self.set_up(Some(Side::White), &value)?,
            "AE" => self.set_up(None, &value)?,
            "PL" if self.record.moves.is_empty() => self.first_mover = Some(parse_side(&value)?),
            "SZ" => self.record.size = Some(parse_size(&value)?),
            "RU" => self.record.rule = parse_rule(&value)?,
            "RE" => self.record.result = parse_result(&value),
            "PB" => self.record.black = text(),
            "PW" => self.record.white = text(),
            "EV" => self.record.event = text(),
            "TE" if self.record.moves.is_empty() => self.record.reason = text(),
            "C" => self.note_time(&value),
            _ => {}
        }
        Ok(())
    }

    fn play(&mut self, side: Side, value: &str) -> Result<(), String> {
        let count = self.record.moves.len();
        if count == Size::MAX_AREA {
            return Err(RecordError::TooManyMoves.to_string());
        }
        let culprit = || format!("move {}, {}", count + 1, excerpt(value));
        if count == 0 {
            self.first_mover = Some(side);
        } else if side != Side::after_moves(self.first_mover.map_or(0, Side::index) + count) {
            return Err(format!("{}: {side} moves twice in a row", culprit()));
        }
        let point = self.parse_point(value).map_err(|problem| format!("{}: {problem}", culprit()))?;
        self.record.moves.push(point);
        self.record.times.push(None);
        Ok(())
    }

    /// Puts or removes a stone, or a rectangle of them given by its corners, `aa:cc`.
    fn set_up(&mut self, side: Option<Side>, value: &str) -> Result<(), String> {
        if value.is_empty() {
            return Ok(());
        } else if !self.record.moves.is_empty() {
            return Err(format!("stones are set up after move {}", self.record.moves.len()));
        }
        let corner =
            |text| self.parse_point(text).map_err(|e| format!("set-up stone {}: {e}", excerpt(value)));
        let (first, last) = value.split_once(':').unwrap_or((value, value));
        let (first, last) = (corner(first)?, corner(last)?);
        let span = |a: u8, b: u8| i64::from(a.min(b))..=i64::from(a.max(b));
        for x in span(first.x(), last.x()) {
            for point in span(first.y(), last.y()).filter_map(|y| Point::new(x, y)) {
                match side {
                    Some(side) => self.stones.insert(point, side),
                    None => self.stones.remove(&point),
                };
            }
        }
        Ok(())
    }

    fn parse_point(&self, value: &str) -> Result<Point, String> {
        let coordinate = |letter: u8| i64::from(letter.to_ascii_lowercase()) - i64::from(b'a');
        let point = match *value.as_bytes() {
            [] => return Err("passing is not allowed".to_owned()),
            [x, y] => Point::new(coordinate(x), coordinate(y)),
            _ => None,
        };
        match (point, self.record.size) {
            (None, _) => Err("that is not a point such as \"hh\"".to_owned()),
            (Some(point), Some(size)) if !size.contains(point) => {
                Err(format!("that is off the {size} board"))
            }
            (Some(point), _) => Ok(point),
        }
    }

    /// A comment such as `123ms` is the time of the move before it.
    fn note_time(&mut self, comment: &str) {
        let milliseconds = comment.strip_suffix("ms").and_then(|number| number.parse().ok());
        if let (Some(milliseconds), Some(time)) = (milliseconds, self.record.times.last_mut()) {
            *time = Some(Duration::from_millis(milliseconds));
        }
    }

    fn finish(self) -> Record {
        let stones_of = |side| self.stones.iter().filter(move |(_, s)| **s == side).map(|(&point, _)| point);
        let [black, white]: [Vec<Point>; 2] = Side::BOTH.map(|side| stones_of(side).collect());
        let by_count = if black.len() > white.len() { Side::White } else { Side::Black };
        let to_move = self.first_mover.unwrap_or(by_count);
        let is_plain = self.stones.is_empty() && to_move == Side::Black;
        Record { setup: (!is_plain).then_some(Setup { black, white, to_move }), ..self.record }
    }
}

fn parse_side(value: &str) -> Result<Side, String> {
    match value {
        "B" | "b" | "1" => Ok(Side::Black),
        "W" | "w" | "2" => Ok(Side::White),
        _ => Err(format!("the player {} is neither B nor W", excerpt(value))),
    }
}

fn parse_size(value: &str) -> Result<Size, String> {
    value.replace(':', "x").parse::<Size>().map_err(|error| error.to_string())
}

/// Editors made for Go fill in names such as `Japanese`, which say nothing here. A number is meant.
fn parse_rule(value: &str) -> Result<Option<Rule>, String> {
    match value.parse::<Rule>() {
        Err(error) if value.parse::<i64>().is_ok() => Err(error.to_string()),
        rule => Ok(rule.ok()),
    }
}

fn parse_result(value: &str) -> Option<GameResult> {
    match value.to_ascii_lowercase().split('+').next()? {
        "b" => Some(GameResult::Win(Side::Black)),
        "w" => Some(GameResult::Win(Side::White)),
        "0" | "draw" => Some(GameResult::Draw),
        _ => None,
    }
}
