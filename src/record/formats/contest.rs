//! The record of China's computer games contest:
//! `{[C5][first team][second team][result][date place][event];B(H,8);W(I,9)}`.

use crate::game::{Point, Side};
use crate::record::error::{Limit, MAX_DEPTH, RecordError, excerpt};
use crate::record::model::{GameRecord, Info, Mark, Move, NodeId, StatedResult};
use crate::record::reader::Reader;
use crate::record::text::{date, fact, strip_prefix_ignoring_case};

pub fn is_contest(text: &str) -> bool {
    text.trim_start().strip_prefix('{').is_some_and(|inside| inside.trim_start().starts_with('['))
}

pub fn read(text: &str, reader: &mut Reader) -> Result<(), RecordError> {
    let mut rest = text.trim();
    while !rest.is_empty() {
        // A name may hold any sign, so the moves start at the first `;` or `}` that follows a `]`.
        let ends_header = |&index: &usize| rest[index + 1..].trim_start().starts_with([';', '}']);
        let header_end = rest.match_indices(']').map(|(index, _)| index).find(ends_header);
        let parts = header_end.and_then(|end| Some((&rest[..end], rest[end + 1..].split_once('}')?)));
        let Some((header, (moves, after))) = parts else {
            let problem = format!("the record {} is incomplete: it has no closing }}", excerpt(rest));
            return reader.add_game(Err(RecordError::Invalid(problem)));
        };
        let game = read_game(header, moves, reader);
        reader.add_game(game)?;
        rest = after.trim_start();
    }
    Ok(())
}

fn read_game(header: &str, moves: &str, reader: &mut Reader) -> Result<GameRecord, RecordError> {
    let mut game = reader.new_renju_game();
    game.info = read_header(header, reader)?;
    let mut node = NodeId::ROOT;
    for (number, text) in (1..).zip(moves.split(';').map(str::trim).filter(|text| !text.is_empty())) {
        if number > MAX_DEPTH {
            return Err(Limit::Depth.into());
        }
        let problem = || format!("move {number}, {}, is not of the form B(H,8)", excerpt(text));
        let (played, mark) = parse_move(text).ok_or_else(|| RecordError::Invalid(problem()))?;
        reader.count_node()?;
        node = game.tree.push(node, Some(played));
        if mark.is_some() {
            reader.count_notes(1)?;
            game.tree.notes_mut(node).mark = mark;
        }
    }
    Ok(game)
}

fn read_header(header: &str, reader: &mut Reader) -> Result<Info, RecordError> {
    let mut fields = header.splitn(7, '[').skip(1).map(|field| {
        let field = field.trim();
        field.strip_suffix(']').unwrap_or(field).trim()
    });
    let mut next = || fields.next().unwrap_or_default();
    let game = next();
    if !game.eq_ignore_ascii_case("C5") {
        return Err(RecordError::Invalid(format!("{} is another game: five in a row is C5", excerpt(game))));
    }
    let (black, white, result_text) = (fact(next()), fact(next()), next());
    let result = match result_text {
        "先手胜" | "先手勝" => Some(StatedResult::recorded(Some(Side::Black))),
        "后手胜" | "後手勝" => Some(StatedResult::recorded(Some(Side::White))),
        "平局" | "和棋" | "和局" => Some(StatedResult::recorded(None)),
        _ => None,
    };
    if result.is_none() && !result_text.is_empty() && reader.failed_encoding.is_none() {
        reader.warn(format!("the result {} is not understood", excerpt(result_text)));
    }
    let when_and_where = next();
    let (day, place) = when_and_where.split_once(char::is_whitespace).unwrap_or((when_and_where, ""));
    Ok(Info {
        black,
        white,
        result,
        date: date(day),
        place: fact(place),
        event: fact(next()),
        ..Info::default()
    })
}

/// `B(H,8)`, perhaps followed by a verdict from `MARK[-2]` to `MARK[2]`.
fn parse_move(text: &str) -> Option<(Move, Option<Mark>)> {
    let (side, rest) = text.split_once('(')?;
    let (coordinates, rest) = rest.split_once(')')?;
    let (column, row) = coordinates.split_once(',')?;
    let side = match side.trim() {
        "B" | "b" => Side::Black,
        "W" | "w" => Side::White,
        _ => return None,
    };
    let point: Point = format!("{}{}", column.trim(), row.trim()).parse().ok()?;
    let mark = match strip_prefix_ignoring_case(rest.trim(), "MARK").unwrap_or(rest).trim() {
        "" | "[0]" => None,
        "[2]" => Some(Mark::VeryGood),
        "[1]" => Some(Mark::Good),
        "[-1]" => Some(Mark::Bad),
        "[-2]" => Some(Mark::VeryBad),
        _ => return None,
    };
    Some((Move::at(side, point), mark))
}
