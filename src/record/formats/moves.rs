//! Move lists, as people type them: `h8i9j8`, `1. h8 i9 2. j8`, `h8，i9`, `h8-i9`.

use crate::game::Point;
use crate::record::error::{Limit, MAX_DEPTH, RecordError, counted, excerpt};
use crate::record::flatten::main_line;
use crate::record::format::Format;
use crate::record::model::GameRecord;
use crate::record::reader::Reader;
use crate::record::text::{numbered_lines, strip_prefix_ignoring_case};

const SEPARATORS: &str = ",;:_-–—>→|/.\"'“”‘’()[]、。";
const AFTER_MOVE_NUMBER: [char; 4] = ['.', ')', ':', '、'];

/// The whole text is one game.
pub fn read(text: &str, reader: &mut Reader) -> Result<(), RecordError> {
    if text.contains(|c: char| c.is_control() && !c.is_whitespace()) {
        return Err(RecordError::NotAGame);
    }
    let mut points = Vec::new();
    let mut lines_with_moves = 0;
    let mut is_numbered = false;
    for (_, line) in numbered_lines(text) {
        let before = points.len();
        let line = without_comment(line);
        if let Err(fault) = parse_onto(&mut points, line) {
            return Err(if points.is_empty() && !starts_like_point(line) {
                RecordError::NotAGame
            } else {
                fault
            });
        }
        lines_with_moves += usize::from(points.len() > before);
        is_numbered |= line.starts_with(char::is_numeric);
    }
    if points.is_empty() && numbered_lines(text).any(|(_, line)| !without_comment(line).is_empty()) {
        return Err(RecordError::NotAGame);
    }
    // A list of openings or games looks the same, so say what was made of it.
    if lines_with_moves > 1 && lines_with_moves < points.len() && !is_numbered {
        let moves = counted(points.len(), "move");
        reader.warn(format!("the {lines_with_moves} lines are read as one game of {moves}"));
    }
    let mut game = reader.new_game(None, None);
    reader.add_moves(&mut game, &points)?;
    reader.add_game(Ok(game))
}

pub fn without_comment(line: &str) -> &str {
    line.split_once('#').map_or(line, |(moves, _)| moves)
}

/// Adds the moves of a text to a list, with `None` for a pass.
pub fn parse_onto(points: &mut Vec<Option<Point>>, text: &str) -> Result<(), RecordError> {
    let narrowed: String;
    let mut rest = text;
    if !text.is_ascii() {
        narrowed = text.chars().map(narrow).collect();
        rest = &narrowed;
    }
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || SEPARATORS.contains(c));
        let Some(first) = rest.chars().next() else { return Ok(()) };
        let after = rest[first.len_utf8()..].trim_start_matches(|c: char| c.is_ascii_digit());
        if first.is_ascii_digit() && after.starts_with(AFTER_MOVE_NUMBER) {
            rest = after;
        } else if points.len() == MAX_DEPTH {
            return Err(Limit::Depth.into());
        } else if let Some(after_pass) = strip_prefix_ignoring_case(rest, "pass") {
            points.push(None);
            rest = after_pass;
        } else {
            let word = &rest[..rest.len() - after.len()];
            let problem =
                || format!("move {}, {}, is not a point such as h8", points.len() + 1, excerpt(word));
            let point = word.parse().map_err(|_| RecordError::Invalid(problem()))?;
            points.push(Some(point));
            rest = after;
        }
    }
}

/// The ASCII twin of a full-width letter, digit or sign, as Chinese and Japanese keyboards type them.
fn narrow(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
        _ => c,
    }
}

pub fn starts_like_point(line: &str) -> bool {
    matches!(line.as_bytes(), [letter, digit, ..] if letter.is_ascii_alphabetic() && digit.is_ascii_digit())
}

pub fn write(game: &GameRecord) -> Result<String, RecordError> {
    let mut text = String::new();
    for step in main_line(game, Format::Moves)? {
        text += &step.point.map_or(" pass ".to_owned(), |point| point.to_string());
    }
    Ok(text.trim().replace("  ", " ") + "\n")
}
