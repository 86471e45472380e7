//! What the properties of one SGF node mean for a game.

use std::fmt::Display;
use std::time::Duration;

use super::go::SignsOfGo;
use super::syntax::Value;
use super::values::{self, Coordinates, MARKS, SHAPES};
use crate::game::{Point, Rule, Side, Size};
use crate::record::error::{Limit, MAX_DEPTH, RecordError, excerpt};
use crate::record::model::{GameRecord, Move, NodeId, Notes, Property, StatedResult};
use crate::record::reader::Reader;
use crate::record::text::{fact, plain_comment, single_line};
use crate::round::Reason;

const UPSIDE_DOWN_WRITER: &str = "Fivefold:0.1.0";
/// Enough to clear the largest board and fill it again.
const MOST_POINTS_OF_NODE: usize = 4 * Size::MAX_AREA;

/// The node that the next one will follow.
#[derive(Clone, Copy)]
pub(super) struct Place {
    node: NodeId,
    depth: usize,
    moves: usize,
}

pub(super) struct Builder<'r, 'a> {
    reader: &'r mut Reader<'a>,
    game: GameRecord,
    pub place: Place,
    pub has_branched: bool,
    rows_from_bottom: bool,
    /// How many points the properties of the node in hand have named.
    points_of_node: usize,
    has_named_points: bool,
    signs_of_go: SignsOfGo,
    reason: Option<Reason>,
}

impl<'r, 'a> Builder<'r, 'a> {
    pub fn new(reader: &'r mut Reader<'a>) -> Self {
        Self {
            game: reader.new_game(None, None),
            reader,
            place: Place { node: NodeId::ROOT, depth: 0, moves: 0 },
            has_branched: false,
            rows_from_bottom: false,
            points_of_node: 0,
            has_named_points: false,
            signs_of_go: SignsOfGo::default(),
            reason: None,
        }
    }

    /// All that comes before the first move and the first branch goes to the root. Set-up stones
    /// and a move in one node become two nodes.
    pub fn add_node(&mut self, values: &[Value]) -> Result<(), RecordError> {
        let is_header = self.place.node == NodeId::ROOT && !self.has_branched;
        let is_move = |value: &&Value| matches!(&*value.name, "B" | "W");
        let is_stone = |value: &Value| matches!(&*value.name, "AB" | "AW" | "AE");
        let has_move = values.iter().any(|value| is_move(&value));
        let is_set_up = !has_move || values.iter().any(is_stone);
        self.points_of_node = 0;
        if is_header {
            values.iter().try_for_each(|value| self.read_header(value))?;
        }
        if is_set_up {
            if !is_header {
                self.descend(None)?;
            }
            values.iter().try_for_each(|value| self.read_setup(value))?;
        }
        values.iter().filter(is_move).try_for_each(|value| self.read_move(value))?;
        for value in values {
            let is_read = match &*value.name {
                "B" | "W" | "AB" | "AW" | "AE" => true,
                // FF[4] forbids it beside a move. There it is only kept.
                "PL" => self.game.tree.played(self.place.node).is_none() || is_set_up,
                // It was used for decoding, and would be wrong in a file that we write.
                "CA" => true,
                "FF" | "AP" | "GM" | "SZ" | "RU" => {
                    // If it were kept, a file that we write could have it where it counts.
                    if !is_header {
                        let what = format!("{} is left out", value.name);
                        self.reader.warn(fault(value, what, "it belongs before the first move").to_string());
                    }
                    true
                }
                _ => self.read_fact(value, is_header) || self.read_note(value)?,
            };
            if !is_read {
                self.keep(value)?;
            }
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<GameRecord, RecordError> {
        if let (Some(result), Some(reason)) = (&mut self.game.info.result, self.reason) {
            result.reason = reason;
        }
        self.signs_of_go.check(&self.game, self.reader)?;
        Ok(self.game)
    }

    fn read_header(&mut self, value: &Value) -> Result<(), RecordError> {
        let text = value.text();
        let text = text.trim();
        match &*value.name {
            "GM" => match text {
                "4" => self.signs_of_go.is_surely_gomoku = true,
                "1" => self.signs_of_go.says_go = true,
                "" => {}
                _ => return Err(fault(value, "GM", "that is another game; gomoku and renju are 4")),
            },
            "AP" => self.rows_from_bottom = text.eq_ignore_ascii_case(UPSIDE_DOWN_WRITER),
            "KM" => self.signs_of_go.has_komi = text.parse::<f64>().is_ok_and(|komi| komi != 0.0),
            "SZ" => {
                let size = text.replace(':', "x").parse().map_err(|e| RecordError::at_line(value.line, e))?;
                if self.has_named_points && size != self.game.size {
                    return Err(fault(value, "SZ", "the size must come before any point"));
                }
                self.game.size = size;
            }
            "RU" if !text.is_empty() => self.read_rule(text),
            _ => {}
        }
        Ok(())
    }

    fn read_rule(&mut self, text: &str) {
        if let Some(rule) = values::parse_rule(text) {
            self.game.rule = Some(rule);
        } else if values::is_renju_opening_rule(text) {
            (self.game.rule, self.game.info.opening_rule) = (Some(Rule::Renju), fact(text));
        } else {
            let rule = self.game.rule.unwrap_or_default();
            return self
                .reader
                .warn(format!("the rule {} is not understood, so {rule} is assumed", excerpt(text)));
        }
        self.signs_of_go.is_surely_gomoku = true;
    }

    fn read_setup(&mut self, value: &Value) -> Result<(), RecordError> {
        let stone = match &*value.name {
            "AB" => Some(Side::Black),
            "AW" => Some(Side::White),
            "AE" => None,
            "PL" => {
                let side = values::parse_side(&value.text());
                self.notes(1)?.to_move =
                    Some(side.ok_or_else(|| fault(value, "PL", "that is neither B nor W"))?);
                return Ok(());
            }
            _ => return Ok(()),
        };
        for point in self.points(value)?.map_err(|problem| fault(value, "set-up stone", problem))? {
            self.notes(1)?.set_up(point, stone);
        }
        Ok(())
    }

    fn read_move(&mut self, value: &Value) -> Result<(), RecordError> {
        let side = if value.name == "B" { Side::Black } else { Side::White };
        let text = value.text();
        if !text.eq_ignore_ascii_case("resign") {
            let point = self.coordinates().move_point(&text);
            let point = point.map_err(|e| fault(value, format!("move {}", self.place.moves + 1), e))?;
            self.place.moves += 1;
            self.descend(Some(Move { side, point }))?;
        } else if self.has_branched {
            self.notes(1)?.add_comment(&format!("{side} resigns"));
        } else if self.game.info.result.is_none_or(|result| result.winner == Some(!side)) {
            self.game.info.result = Some(StatedResult { winner: Some(!side), reason: Reason::Resignation });
        }
        Ok(())
    }

    /// Takes a fact about the whole game, unless it is known already or belongs to a branch.
    fn read_fact(&mut self, value: &Value, is_header: bool) -> bool {
        if self.has_branched {
            return false;
        }
        let text = value.text();
        let info = &mut self.game.info;
        let field = match &*value.name {
            "PB" => &mut info.black,
            "PW" => &mut info.white,
            "EV" => &mut info.event,
            "RO" => &mut info.round,
            "PC" => &mut info.place,
            "DT" => &mut info.date,
            values::OPENING_RULE => &mut info.opening_rule,
            values::DETAILS => &mut info.result_details,
            // c-gomoku-cli and Fivefold 0.1.0 word the ending in what FF[4] has for a good move.
            "TE" if is_header && text.contains(char::is_alphabetic) => match &*text {
                "resignation" | "timeout" => {
                    self.reason = Some(if text == "timeout" { Reason::Time } else { Reason::Resignation });
                    return true;
                }
                _ => &mut info.result_details,
            },
            values::REASON => {
                self.reason = values::parse_reason(&text);
                return self.reason.is_some();
            }
            "RE" if info.result.is_none() => {
                info.result = values::parse_result(&text);
                return info.result.is_some() || matches!(text.trim(), "" | "?");
            }
            _ => return false,
        };
        let is_new = field.is_none();
        if is_new {
            *field = fact(&text);
        }
        is_new
    }

    fn read_note(&mut self, value: &Value) -> Result<bool, RecordError> {
        let (name, text) = (&*value.name, value.text());
        let mut marks = MARKS.iter().filter(|mark| mark.1 == name);
        if let Some(&(mark, ..)) = marks.clone().find(|mark| mark.2 == text).or(marks.next()) {
            self.notes(1)?.mark = Some(mark);
        } else if let Some(&(shape, _)) = SHAPES.iter().find(|shape| shape.1 == name) {
            match self.points(value)? {
                Ok(points) => {
                    let notes = self.notes(points.len())?;
                    points.into_iter().for_each(|point| notes.set_shape(point, Some(shape)));
                }
                Err(problem) => self.reader.warn(fault(value, "a mark is left out", problem).to_string()),
            }
        } else {
            match name {
                "C" => self.read_comment(&text)?,
                "HO" => self.notes(1)?.is_highlighted = true,
                values::START => self.notes(1)?.is_start = true,
                values::CHOICES => match values::parse_choice(&text, self.coordinates()) {
                    Some(choice) => self.notes(1)?.choices.push(choice),
                    None => return Ok(false),
                },
                "LB" => {
                    let (point, label) = text.split_once(':').unwrap_or((&text, ""));
                    match self.coordinates().point(point) {
                        Ok(point) => self.notes(1)?.set_label(point, &single_line(label)),
                        Err(problem) => {
                            self.reader.warn(fault(value, "a label is left out", problem).to_string())
                        }
                    }
                }
                _ => return Ok(false),
            }
        }
        Ok(true)
    }

    /// A first line such as `123ms` is the move's thinking time.
    fn read_comment(&mut self, mut text: &str) -> Result<(), Limit> {
        let (first_line, rest) = text.split_once('\n').unwrap_or((text, ""));
        if self.game.tree.played(self.place.node).is_some()
            && let Some(Ok(milliseconds)) = first_line.strip_suffix("ms").map(str::parse::<u32>)
        {
            self.game.tree.set_time(self.place.node, Some(Duration::from_millis(milliseconds.into())));
            text = rest;
        }
        if !text.is_empty() {
            self.notes(1)?.add_comment(&plain_comment(text));
        }
        Ok(())
    }

    fn keep(&mut self, value: &Value) -> Result<(), Limit> {
        let text = value.text().into_owned();
        let other = &mut self.notes(1)?.other;
        match other.last_mut().filter(|property| property.name == value.name) {
            Some(property) => property.values.push(text),
            None => other.push(Property { name: value.name.to_string(), values: vec![text] }),
        }
        Ok(())
    }

    /// The points of a list, which may be empty. The inner error is a value that names none.
    fn points(&mut self, value: &Value) -> Result<Result<Vec<Point>, String>, RecordError> {
        let text = value.text();
        let points = if text.trim().is_empty() { Ok(Vec::new()) } else { self.coordinates().points(&text) };
        self.points_of_node += points.as_ref().map_or(0, Vec::len);
        if self.points_of_node > MOST_POINTS_OF_NODE {
            let problem = format!("one node names more than {MOST_POINTS_OF_NODE} points");
            return Err(RecordError::at_line(value.line, problem));
        }
        Ok(points)
    }

    fn coordinates(&mut self) -> Coordinates {
        self.has_named_points = true;
        Coordinates { size: self.game.size, rows_from_bottom: self.rows_from_bottom }
    }

    /// The notes of the node in hand, to which `count` are about to be added.
    fn notes(&mut self, count: usize) -> Result<&mut Notes, Limit> {
        self.reader.count_notes(count)?;
        Ok(self.game.tree.notes_mut(self.place.node))
    }

    fn descend(&mut self, played: Option<Move>) -> Result<(), Limit> {
        self.reader.count_node()?;
        self.place.node = self.game.tree.push(self.place.node, played);
        self.place.depth += 1;
        if self.place.depth > MAX_DEPTH { Err(Limit::Depth) } else { Ok(()) }
    }
}

fn fault(value: &Value, what: impl Display, problem: impl Display) -> RecordError {
    RecordError::at_line(value.line, format!("{what}, {}: {problem}", excerpt(&value.text())))
}
