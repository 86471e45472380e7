//! The lines that `.psq` and `.rec` share: moves, names and the closing code.

use std::iter::Peekable;
use std::time::Duration;

use crate::game::{Point, Side, Size};
use crate::record::error::{Limit, MAX_DEPTH, RecordError, excerpt};
use crate::record::model::GameRecord;
use crate::record::reader::Reader;
use crate::record::text::{Line, fact};

/// What Piskvork calls a person. It takes any other name for an engine's.
const ANONYMOUS: [&str; 2] = ["homo-1", "homo-2"];
const TIMEOUT_CODE: i32 = 15;

pub(super) struct MoveLine<'a> {
    line: Line<'a>,
    /// `None` if it is off the board.
    pub point: Option<Point>,
    /// `None` if the line has no third field.
    pub milliseconds: Option<i32>,
}

pub(super) fn starts_like_move(line: &str) -> bool {
    line.split_once(',').is_some_and(|(x, _)| x.trim().parse::<i64>().is_ok())
}

/// Reads as many lines as are moves. `first_coordinate` is 1 in `.psq` and 0 in `.rec`.
pub(super) fn take_moves<'a>(
    lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
    size: Size,
    first_coordinate: i64,
) -> Result<Vec<MoveLine<'a>>, RecordError> {
    let mut moves = Vec::new();
    while let Some(line) = lines.next_if(|(_, line)| starts_like_move(line)) {
        if moves.len() == MAX_DEPTH {
            return Err(Limit::Depth.into());
        }
        let fields: Result<Vec<i32>, _> = line.1.splitn(4, ',').map(|field| field.trim().parse()).collect();
        let (x, y, milliseconds) = match fields.as_deref() {
            Ok(&[x, y]) => (x, y, None),
            Ok(&[x, y, milliseconds]) => (x, y, Some(milliseconds)),
            _ if line.1.ends_with(',') && lines.peek().is_none() => return Err(cut_off(line)),
            _ => return Err(bad_move(line, moves.len(), "is not of the form x,y,milliseconds")),
        };
        let point = size.point(i64::from(x) - first_coordinate, i64::from(y) - first_coordinate);
        moves.push(MoveLine { line, point, milliseconds });
    }
    Ok(moves)
}

/// Refuses a file whose last line, with no line end, may be a part of a move: `10,13` must not become `10,1`.
pub(super) fn check_last_line(text: &str, moves: &[MoveLine], rest: &[Line]) -> Result<(), RecordError> {
    if text.ends_with(char::is_whitespace) {
        return Ok(());
    }
    let has_no_times = moves.len() > 1 && moves.iter().all(|line| line.milliseconds.is_none());
    match (moves.last(), rest) {
        (Some(last), []) if last.milliseconds.is_none() && !has_no_times => Err(cut_off(last.line)),
        (_, &[line]) if line.1.parse().is_ok_and(|number: u8| number > 0) => Err(cut_off(line)),
        _ => Ok(()),
    }
}

pub(super) fn cut_off((number, line): Line) -> RecordError {
    RecordError::at_line(number, format!("the file is incomplete: it breaks off at {}", excerpt(line)))
}

pub(super) fn bad_move((number, line): Line, moves_before: usize, problem: &str) -> RecordError {
    RecordError::at_line(number, format!("move {}, {}, {problem}", moves_before + 1, excerpt(line)))
}

pub(super) fn unexpected((number, line): Line) -> RecordError {
    RecordError::at_line(number, format!("{} is neither a move nor part of the ending", excerpt(line)))
}

/// Puts the moves into an empty game. A time of 0 marks a move of the opening.
pub(super) fn add_moves(
    game: &mut GameRecord,
    moves: &[MoveLine],
    reader: &mut Reader,
) -> Result<(), RecordError> {
    if let Some(index) = moves.iter().position(|line| line.point.is_none()) {
        return Err(bad_move(moves[index].line, index, &format!("is off the {} board", game.size)));
    }
    let nodes = reader.add_moves(game, &Vec::from_iter(moves.iter().map(|line| line.point)))?;
    for (&node, line) in nodes[1..].iter().zip(moves) {
        let milliseconds = line.milliseconds.and_then(|count| u64::try_from(count).ok());
        game.tree.set_time(node, milliseconds.filter(|&count| count > 0).map(Duration::from_millis));
    }
    Ok(())
}

/// Piskvork's code says that something went wrong, but not for whom.
pub(super) fn read_code(game: &mut GameRecord, line: Line) -> Result<(), RecordError> {
    game.info.result_details = match line.1.parse().map_err(|_| unexpected(line))? {
        TIMEOUT_CODE => Some("timeout".to_owned()),
        -2 => Some("error".to_owned()),
        _ => None,
    };
    Ok(())
}

pub(super) fn read_name(line: &str) -> Option<String> {
    let unquoted = line.strip_prefix('"').and_then(|name| name.strip_suffix('"'));
    fact(unquoted.filter(|name| needs_quotes(name)).unwrap_or(line)).filter(|_| !ANONYMOUS.contains(&line))
}

pub(super) fn name_line(name: Option<&str>, side: Side) -> String {
    match name.and_then(fact) {
        Some(name) if needs_quotes(&name) => format!("\"{name}\""),
        Some(name) => name,
        None => ANONYMOUS[side.index()].to_owned(),
    }
}

/// Piskvork would read a name such as `3,4` as one more move.
fn needs_quotes(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '+' | '-')) && name.contains(',')
}
