//! Piskvork's `.psq`: a header, a line `x,y,ms` for each move, then a trailer.
//!
//! Piskvork's trailer is an error code, after the two names if it knows them. The Gomocup judge's
//! is the names, `-1` and `result,tournament`, with the result seen from the first side to think.

use std::time::Duration;

use super::error::excerpt;
use super::text::{numbered_lines, single_line, strip_prefix_ignoring_case};
use super::{GameResult, Record, RecordError};
use crate::game::{Rule, Side, Size};

const MAGIC: &str = "Piskvorky";
/// What Piskvork calls a person. It takes any other name for an engine's.
const ANONYMOUS: [&str; 2] = ["homo-1", "homo-2"];
const JUDGE_CODE: &str = "-1";
const TIMEOUT_CODE: i32 = 15;

type Line<'a> = (usize, &'a str);

pub(super) fn is_psq(text: &str) -> bool {
    strip_prefix_ignoring_case(text.trim_start(), MAGIC).is_some()
}

pub(super) fn parse(text: &str) -> Result<Record, RecordError> {
    let mut lines = numbered_lines(text).peekable();
    let (number, header) = lines.next().unwrap_or((1, ""));
    let (size, second_player_began) = parse_header(header).map_err(|e| RecordError::at_line(number, e))?;
    let mut record = Record { size: Some(size), ..Record::default() };
    while let Some((number, line)) = lines.next_if(|(_, line)| starts_like_move(line)) {
        push_move(&mut record, line, size).map_err(|problem| RecordError::at_line(number, problem))?;
        if record.moves.len() > Size::MAX_AREA {
            return Err(RecordError::TooManyMoves);
        }
    }
    // One line more than the longest trailer is enough to tell that it is too long.
    read_trailer(&mut record, &lines.take(5).collect::<Vec<_>>())?;
    if second_player_began {
        std::mem::swap(&mut record.black, &mut record.white);
    }
    Ok(record)
}

fn parse_header(line: &str) -> Result<(Size, bool), String> {
    let mut fields = strip_prefix_ignoring_case(line, MAGIC).unwrap_or_default().split(',').map(str::trim);
    let size = fields.next().unwrap_or_default().parse::<Size>().map_err(|error| error.to_string())?;
    Ok((size, fields.nth(1) == Some("1")))
}

fn starts_like_move(line: &str) -> bool {
    line.split_once(',').is_some_and(|(x, _)| x.trim().parse::<i64>().is_ok())
}

fn push_move(record: &mut Record, line: &str, size: Size) -> Result<(), String> {
    let culprit = format!("move {}, {}", record.moves.len() + 1, excerpt(line));
    let fields: Result<Vec<i32>, _> = line.split(',').map(|field| field.trim().parse()).collect();
    let (x, y, milliseconds) = match fields.as_deref() {
        Ok(&[x, y]) => (x, y, 0),
        Ok(&[x, y, milliseconds]) => (x, y, milliseconds),
        _ => return Err(format!("{culprit}, is not of the form x,y,milliseconds")),
    };
    let point = size.point(i64::from(x) - 1, i64::from(y) - 1);
    record.moves.push(point.ok_or_else(|| format!("{culprit}, is off the {size} board"))?);
    record.times.push(u64::try_from(milliseconds).ok().filter(|&ms| ms > 0).map(Duration::from_millis));
    Ok(())
}

fn read_trailer(record: &mut Record, lines: &[Line]) -> Result<(), RecordError> {
    // Moves that go on after the list seemed to end mean that one of them is damaged.
    if lines.iter().take(3).any(|(_, line)| starts_like_move(line)) {
        let problem = format!("move {}, {}, is damaged", record.moves.len() + 1, excerpt(lines[0].1));
        return Err(RecordError::at_line(lines[0].0, problem));
    }
    let mut rest = lines;
    if let [(_, black), (_, white), after @ ..] = rest {
        (record.black, record.white, rest) = (read_name(black), read_name(white), after);
    }
    let unexpected = |&(number, line): &Line| {
        RecordError::at_line(number, format!("{} is neither a move nor part of the ending", excerpt(line)))
    };
    match rest {
        [] => {}
        [code] => {
            let code: i32 = code.1.parse().map_err(|_| unexpected(code))?;
            record.reason = (code == TIMEOUT_CODE).then(|| "timeout".to_owned());
        }
        [(_, JUDGE_CODE), verdict] => read_verdict(record, verdict.1).ok_or_else(|| unexpected(verdict))?,
        [(_, JUDGE_CODE), _, extra, ..] | [_, extra, ..] => return Err(unexpected(extra)),
    }
    Ok(())
}

fn read_verdict(record: &mut Record, line: &str) -> Option<()> {
    let (result, event) = line.split_once(',').unwrap_or((line, ""));
    let first = first_to_think(record);
    record.result = match result.trim() {
        "0" => Some(GameResult::Draw),
        "1" => Some(GameResult::Win(first)),
        "2" => Some(GameResult::Win(!first)),
        "-1" => None,
        _ => return None,
    };
    let event = event.trim();
    record.rule = rule_of_event(event);
    record.event = (!event.is_empty()).then(|| event.to_owned());
    Some(())
}

/// Gomocup names its tournaments after their rule, as in `Freestyle15_1`.
fn rule_of_event(event: &str) -> Option<Rule> {
    let named = Rule::ALL.into_iter().filter(|rule| strip_prefix_ignoring_case(event, rule.name()).is_some());
    named.max_by_key(|rule| rule.name().len())
}

/// The side to move after the opening, whose moves are the leading ones without a time.
fn first_to_think(record: &Record) -> Side {
    record.mover((0..record.moves.len()).take_while(|&index| record.time(index).is_none()).count())
}

fn read_name(line: &str) -> Option<String> {
    let unquoted = line.strip_prefix('"').and_then(|name| name.strip_suffix('"'));
    (!ANONYMOUS.contains(&line))
        .then(|| unquoted.filter(|name| needs_quotes(name)).unwrap_or(line).to_owned())
}

/// Piskvork would read a name such as `3,4` as one more move.
fn needs_quotes(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '+' | '-')) && name.contains(',')
}

fn write_name(name: Option<&str>, side: Side) -> String {
    match name.map(single_line).filter(|name| !name.is_empty()) {
        Some(name) if needs_quotes(&name) => format!("\"{name}\""),
        Some(name) => name,
        None => ANONYMOUS[side.index()].to_owned(),
    }
}

fn write_verdict(record: &Record) -> String {
    let result = match record.result {
        Some(GameResult::Draw) => "0",
        Some(GameResult::Win(side)) if side == first_to_think(record) => "1",
        Some(GameResult::Win(_)) => "2",
        None => "-1",
    };
    let event = single_line(record.event.as_deref().unwrap_or_default());
    match record.rule {
        Some(rule) if rule_of_event(&event) != Some(rule) => format!("{result},{rule} {event}").trim().into(),
        _ => format!("{result},{event}"),
    }
}

pub(super) fn write(record: &Record) -> String {
    let moves = record.alternating_moves().expect("set-up stones in a .psq file must alternate");
    let setup_count = moves.len() - record.moves.len();
    // Time level 0 leaves the reader's own clock settings alone.
    let mut lines = vec![format!("{MAGIC} {}, 0:0, 0", record.size.unwrap_or(Size::STANDARD))];
    for (index, point) in moves.iter().enumerate() {
        let time = index.checked_sub(setup_count).and_then(|index| record.time(index));
        let milliseconds = time.map_or(0, |time| time.as_millis().clamp(1, i32::MAX as u128));
        lines.push(format!("{},{},{milliseconds}", point.x() + 1, point.y() + 1));
    }
    lines.push(write_name(record.black.as_deref(), Side::Black));
    lines.push(write_name(record.white.as_deref(), Side::White));
    lines.extend([JUDGE_CODE.to_owned(), write_verdict(record)]);
    lines.join("\n") + "\n"
}
