//! Opening lists: one opening a line, as `h8i7j8` or as offsets from the centre, `0,0, 1,-1, 2,0`.

use super::error::excerpt;
use super::text::{decode_limited, numbered_lines};
use super::{MAX_GAMES, RecordError};
use crate::game::{Game, Point, Rule, Size, parse_moves};

/// Reads openings that are legal and unfinished. Blank lines and `#` comments are skipped.
pub fn parse_openings(bytes: &[u8], rule: Rule, size: Size) -> Result<Vec<Vec<Point>>, RecordError> {
    let text = decode_limited(bytes)?;
    let lines = || {
        let uncommented = numbered_lines(&text).filter(|(_, line)| !line.starts_with('#'));
        uncommented.map(|(number, line)| (number, line.split_once('#').map_or(line, |(moves, _)| moves)))
    };
    match lines().count() {
        0 => Err(RecordError::NoOpenings),
        count if count > MAX_GAMES => Err(RecordError::TooManyGames),
        _ => lines()
            .map(|(number, line)| {
                parse_opening(line, rule, size).map_err(|e| RecordError::at_line(number, e))
            })
            .collect(),
    }
}

/// Writes moves as offsets from the centre.
pub fn format_offsets(moves: &[Point], size: Size) -> String {
    let centre = size.centre();
    let offset = |from: u8, to: u8| i16::from(to) - i16::from(from);
    let pair = |point: &Point| format!("{},{}", offset(centre.x(), point.x()), offset(centre.y(), point.y()));
    moves.iter().map(pair).collect::<Vec<_>>().join(", ")
}

fn parse_opening(line: &str, rule: Rule, size: Size) -> Result<Vec<Point>, String> {
    let moves = if line.starts_with(char::is_alphabetic) {
        parse_moves(line).map_err(|error| error.to_string())?
    } else {
        parse_offsets(line, size)?
    };
    let game = Game::from_moves(rule, size, &moves).map_err(|error| error.to_string())?;
    match (moves.last(), game.outcome()) {
        (None, _) => Err(format!("{} holds no moves", excerpt(line))),
        (Some(last), Some(_)) => Err(format!("move {}, {last}, ends the game under {rule}", moves.len())),
        (Some(_), None) => Ok(moves),
    }
}

fn parse_offsets(line: &str, size: Size) -> Result<Vec<Point>, String> {
    let fields = line.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';')).filter(|f| !f.is_empty());
    let number =
        |field: &str| field.parse::<i32>().map_err(|_| format!("{} is not an offset", excerpt(field)));
    let numbers = fields.map(number).collect::<Result<Vec<_>, _>>()?;
    let (pairs, []) = numbers.as_chunks() else {
        return Err(format!("move {} has only one of its two offsets", numbers.len().div_ceil(2)));
    };
    let point = |(number, &[dx, dy]): (usize, &[i32; 2])| {
        let point = size.centre().offset(dx.into(), dy.into(), size);
        point.ok_or_else(|| format!("move {number}, {dx},{dy}: the point is off the {size} board"))
    };
    (1..).zip(pairs).map(point).collect()
}
