//! The text of the manager's requests, and what counts as an answer to them.

use std::fmt::Write;
use std::time::Duration;

use super::reply::Reply;
use crate::arena::play::Failure;
use crate::arena::setup::Entrant;
use crate::arena::units::Span;
use crate::game::{MoveError, Point, Rule, Size};
use crate::protocol::{Coord, Question};
use crate::round::{Action, Reason};

/// What `INFO timeout_match` and `time_left` say when there is no game clock.
const UNLIMITED_MS: u128 = i32::MAX as u128;

pub fn start(size: Size) -> String {
    let (width, height) = (size.width(), size.height());
    if width == height { format!("START {width}\n") } else { format!("RECTSTART {width},{height}\n") }
}

pub fn info(entrant: &Entrant, rule: Rule) -> String {
    let limits = &entrant.limits;
    let milliseconds = |span: Span| span.0.as_millis() as u64;
    let values = [
        ("rule", Some(rule.number().into())),
        // Without this key, an engine may fall back on a move limit of its own.
        ("timeout_turn", limits.turn_time.or(limits.game_time).map(milliseconds)),
        // Zero means no limit too, but Rapfi of 2021 never moves after it.
        ("timeout_match", Some(limits.game_time.map_or(UNLIMITED_MS as u64, milliseconds))),
        ("time_increment", Some(milliseconds(limits.increment)).filter(|&increment| increment > 0)),
        ("max_depth", limits.depth.map(u64::from)),
        ("max_node", limits.nodes),
        ("max_memory", Some(limits.memory.0)),
        ("thread_num", limits.threads.map(|threads| threads as u64)),
        ("game_type", Some(1)),
        ("pondering", entrant.ponder.then_some(1)),
    ];
    let mut lines = String::new();
    for (key, value) in values {
        if let Some(value) = value {
            _ = writeln!(lines, "INFO {key} {value}");
        }
    }
    for extra in &entrant.info {
        _ = writeln!(lines, "INFO {extra}");
    }
    lines
}

/// Never 0, which some engines read as no limit.
pub fn time_left(left: Option<Duration>) -> String {
    format!("INFO time_left {}\n", left.map_or(UNLIMITED_MS, |left| left.as_millis().clamp(1, UNLIMITED_MS)))
}

pub fn turn(point: Point) -> String {
    format!("TURN {}\n", Coord::from(point))
}

/// The whole position, for the side to move: its own stones are 1, the opponent's 2.
pub fn board(moves: &[Point]) -> String {
    let mut request = String::from("BOARD\n");
    for (index, &point) in moves.iter().enumerate() {
        _ = writeln!(request, "{},{}", Coord::from(point), 1 + (moves.len() - index) % 2);
    }
    request + "DONE\n"
}

/// The move on a line, if the line is an answer at all.
pub fn read_move(line: &str, size: Size) -> Result<Option<Point>, Failure> {
    let illegal = |deed| Failure::forfeit(Reason::IllegalMove, deed);
    match Reply::parse(line) {
        Reply::Points(points) => match points[..] {
            [at] => match size.point(at.x, at.y) {
                None => Err(illegal(format!("played {at}, but {}", MoveError::OffBoard(size)))),
                point => Ok(point),
            },
            _ => Err(illegal(format!("answered with {} points in place of one move", points.len()))),
        },
        Reply::Swap => Err(illegal("answered with SWAP in place of one move".to_owned())),
        _ => Ok(None),
    }
}

/// The actions that answer a question of the opening, once its last line has come.
pub fn read_answer(question: &mut Question, line: &str) -> Result<Option<Vec<Action>>, Failure> {
    let illegal =
        |error| Failure::forfeit(Reason::IllegalMove, format!("answered wrongly in the opening: {error}"));
    question.read(line).map_err(illegal)
}
