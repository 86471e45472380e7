//! Opening lists: one opening a line, as `h8i7j8` or as offsets from the centre, `0,0, 1,-1, 2,0`.

use super::error::{Limit, MAX_BYTES, MAX_GAMES, RecordError, counted, excerpt};
use super::formats::moves::{parse_onto, starts_like_point, without_comment};
use super::text::{Encoding, decode, numbered_lines};
use crate::game::{Game, Point, Rule, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpeningList {
    /// Never empty. Each is legal and unfinished.
    pub openings: Vec<Vec<Point>>,
    /// Show every one to the user.
    pub warnings: Vec<String>,
}

/// Blank lines, empty rows and `#` comments are skipped. So, with a warning, are a heading and
/// openings that do not fit the board.
pub fn read_openings(
    bytes: &[u8],
    encoding: Option<Encoding>,
    rule: Rule,
    size: Size,
) -> Result<OpeningList, RecordError> {
    if bytes.len() > MAX_BYTES {
        return Err(Limit::Bytes.into());
    }
    let decoded = decode(bytes, encoding);
    let rows = || {
        let lines = numbered_lines(&decoded.text).map(|(number, line)| (number, without_comment(line)));
        lines.filter(|(_, line)| !line.chars().all(is_between_cells))
    };
    if rows().count() > MAX_GAMES {
        return Err(Limit::Games.into());
    }
    let (mut openings, mut headings, mut too_large) = (Vec::new(), Vec::new(), Vec::new());
    for (number, line) in rows() {
        match parse_opening(line, rule, size) {
            Ok(Some(opening)) => openings.push(opening),
            Ok(None) => too_large.push(number),
            Err(_) if openings.is_empty() && too_large.is_empty() && is_heading(line) => {
                headings.push(number)
            }
            Err(problem) if line.contains(['\0', char::REPLACEMENT_CHARACTER]) => {
                let cause = RecordError::at_line(number, problem).to_string();
                return Err(RecordError::Misdecoded { cause, encoding: decoded.encoding.name() });
            }
            Err(problem) => return Err(RecordError::at_line(number, problem)),
        }
    }
    let mut warnings = Vec::new();
    if !headings.is_empty() {
        warnings.push(format!("skipped as a heading: {}", name_lines(&headings)));
    }
    if !too_large.is_empty() {
        let (count, lines) = (counted(too_large.len(), "opening"), name_lines(&too_large));
        if openings.is_empty() {
            return Err(RecordError::Invalid(format!("every opening goes off the {size} board: {lines}")));
        }
        warnings.push(format!("skipped {count} off the {size} board: {lines}"));
    }
    if openings.is_empty() { Err(RecordError::NoOpenings) } else { Ok(OpeningList { openings, warnings }) }
}

/// Writes moves as offsets from the centre.
pub fn format_offsets(moves: &[Point], size: Size) -> String {
    let centre = size.centre();
    let offset = |from: u8, to: u8| i16::from(to) - i16::from(from);
    let pair = |point: &Point| format!("{},{}", offset(centre.x(), point.x()), offset(centre.y(), point.y()));
    moves.iter().map(pair).collect::<Vec<_>>().join(", ")
}

/// What a spreadsheet puts around its cells.
fn is_between_cells(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '|' | '"' | '\'' | '，')
}

/// Words, with no cell that holds a move or an offset: a damaged opening is no heading.
fn is_heading(line: &str) -> bool {
    let is_word = |word: &str| word.len() >= 3 && !word.eq_ignore_ascii_case("pass");
    let mut cells = line.split([',', ';', '\t', '|']).map(|cell| cell.trim_matches(is_between_cells));
    line.split(|c: char| !c.is_alphabetic()).any(is_word)
        && !cells.any(|cell| starts_like_point(cell) || parse_offset(cell).is_some())
}

/// A spreadsheet may write `-2` as `−2` or `-2.0`.
fn parse_offset(text: &str) -> Option<i32> {
    let number = text.replace(['−', '–'], "-").parse::<f64>().ok()?;
    (number.fract() == 0.0).then_some(number as i32)
}

fn name_lines(numbers: &[usize]) -> String {
    const MOST_NAMED: usize = 10;
    let named: Vec<_> = numbers.iter().take(MOST_NAMED).map(usize::to_string).collect();
    let noun = if numbers.len() == 1 { "line" } else { "lines" };
    format!("{noun} {}{}", named.join(", "), if numbers.len() > MOST_NAMED { " and more" } else { "" })
}

/// `None` if the opening does not fit the board.
fn parse_opening(line: &str, rule: Rule, size: Size) -> Result<Option<Vec<Point>>, String> {
    let line = line.trim_start_matches(is_between_cells);
    let is_numbered = line.split_once(['.', ')']).is_some_and(|(_, rest)| rest.contains(char::is_alphabetic));
    let is_move_list = line.starts_with(char::is_alphabetic) || is_numbered;
    let moves = if is_move_list { parse_points(line, size)? } else { parse_offsets(line, size)? };
    let Some(moves) = moves else { return Ok(None) };
    let game = Game::from_moves(rule, size, &moves).map_err(|error| error.to_string())?;
    match (moves.last(), game.outcome()) {
        (None, _) => Err(format!("{} holds no moves", excerpt(line))),
        (Some(last), Some(_)) => Err(format!("move {}, {last}, ends the game under {rule}", moves.len())),
        (Some(_), None) => Ok(Some(moves)),
    }
}

fn parse_points(line: &str, size: Size) -> Result<Option<Vec<Point>>, String> {
    let mut points = Vec::new();
    parse_onto(&mut points, line).map_err(|error| error.to_string())?;
    let points: Vec<_> = points.into_iter().collect::<Option<_>>().ok_or("an opening cannot hold a pass")?;
    Ok(points.iter().all(|&point| size.contains(point)).then_some(points))
}

fn parse_offsets(line: &str, size: Size) -> Result<Option<Vec<Point>>, String> {
    let mut numbers = Vec::new();
    for field in line.split(is_between_cells).filter(|field| !field.is_empty()) {
        if numbers.len() == 2 * Size::MAX_AREA {
            return Err(format!("there are more than {} moves, which no board holds", Size::MAX_AREA));
        }
        numbers.push(parse_offset(field).ok_or_else(|| format!("{} is not an offset", excerpt(field)))?);
    }
    let (pairs, []) = numbers.as_chunks() else {
        return Err(format!("move {} has only one of its two offsets", numbers.len().div_ceil(2)));
    };
    Ok(pairs.iter().map(|&[dx, dy]| size.centre().offset(dx.into(), dy.into(), size)).collect())
}
