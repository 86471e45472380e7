//! `.psq`: a header, the moves counted from 1, then a trailer.
//!
//! Piskvork's trailer is a code, after the two names if it knows them. The Gomocup judge's is the
//! names, `-1` and `result,tournament`, with the result seen from the first side to think.

use std::mem;
use std::path::Path;
use std::time::Duration;

use super::lines::{
    MoveLine, add_moves, bad_move, check_last_line, cut_off, name_line, read_code, read_name,
    starts_like_move, take_moves, unexpected,
};
use crate::game::{Rule, Side, Size};
use crate::record::error::{RecordError, counted};
use crate::record::flatten::main_line;
use crate::record::format::Format;
use crate::record::model::{GameRecord, StatedResult};
use crate::record::reader::Reader;
use crate::record::text::{Line, fact, numbered_lines, single_line, strip_prefix_ignoring_case};
use crate::round::Reason;

const MAGIC: &str = "Piskvorky";
/// The players' time levels in every header of the judge's.
const JUDGE_LEVELS: &str = "11:11";
const JUDGE_CODE: &str = "-1";

pub fn is_psq(text: &str) -> bool {
    strip_prefix_ignoring_case(text.trim_start(), MAGIC).is_some()
}

pub fn read_psq(text: &str, reader: &mut Reader) -> Result<(), RecordError> {
    let mut lines = numbered_lines(text).peekable();
    let (number, header) = lines.next().unwrap_or((1, ""));
    let mut fields = strip_prefix_ignoring_case(header, MAGIC).unwrap_or_default().split(',').map(str::trim);
    let size: Size =
        fields.next().unwrap_or_default().parse().map_err(|e| RecordError::at_line(number, e))?;
    let (is_from_judge, second_player_began) =
        (fields.next() == Some(JUDGE_LEVELS), fields.next() == Some("1"));

    let mut game = reader.new_game(None, Some(size));
    let mut moves = take_moves(&mut lines, size, 1)?;
    // One line more than the longest trailer is enough to tell that it is too long.
    let trailer: Vec<_> = lines.take(5).collect();
    check_last_line(text, &moves, &trailer)?;
    let verdict = read_trailer(&mut game, &trailer, moves.len(), reader)?;
    if second_player_began {
        mem::swap(&mut game.info.black, &mut game.info.white);
    }
    let forfeit = if trailer.is_empty() { None } else { take_illegal_move(&mut moves) };
    add_moves(&mut game, &moves, reader)?;
    if let Some(verdict) = verdict {
        read_verdict(&mut game, verdict).ok_or_else(|| unexpected(verdict))?;
    }
    if let Some(place) = forfeit {
        let loser = Side::after_moves(moves.len());
        let details = format!("{loser}'s move {} was {place}", moves.len() + 1);
        reader.warn(format!("{details}, so {} wins by forfeit", !loser));
        game.info.result = Some(StatedResult { winner: Some(!loser), reason: Reason::IllegalMove });
        game.info.result_details = Some(details);
    } else if is_from_judge {
        confirm_winner(&mut game, reader);
    }
    reader.add_game(Ok(game))
}

/// Reads the names and the code, and gives the judge's last line if there is one.
fn read_trailer<'a>(
    game: &mut GameRecord,
    lines: &[Line<'a>],
    move_count: usize,
    reader: &mut Reader,
) -> Result<Option<Line<'a>>, RecordError> {
    // Moves that go on after the list seemed to end mean that one of them is damaged.
    if lines.iter().take(3).any(|(_, line)| starts_like_move(line)) {
        return Err(bad_move(lines[0], move_count, "is damaged"));
    }
    let mut rest = lines;
    if let [(_, black), (_, white), after @ ..] = rest {
        (game.info.black, game.info.white, rest) = (read_name(black), read_name(white), after);
    }
    match *rest {
        [] | [(_, JUDGE_CODE)] => {
            reader.warn(format!(
                "the file is incomplete: its ending is missing after {}",
                counted(move_count, "move")
            ));
        }
        [last] if last.1.parse::<i32>().is_err() => return Err(cut_off(last)),
        [code] => read_code(game, code)?,
        [(_, JUDGE_CODE), verdict] => return Ok(Some(verdict)),
        [(_, JUDGE_CODE), _, extra, ..] | [_, extra, ..] => return Err(unexpected(extra)),
    }
    Ok(None)
}

/// The judge records the move by which an engine forfeits. This takes it off, and says where it was.
fn take_illegal_move(moves: &mut Vec<MoveLine>) -> Option<String> {
    let (last, earlier) = moves.split_last()?;
    let place = match last.point {
        Some(point) if earlier.iter().any(|line| line.point == last.point) => {
            format!("on the occupied point {point}")
        }
        Some(_) => return None,
        None => "off the board".to_owned(),
    };
    moves.pop();
    Some(place)
}

fn read_verdict(game: &mut GameRecord, (_, line): Line) -> Option<()> {
    let (result, event) = line.split_once(',').unwrap_or((line, ""));
    let first = first_to_think(game.tree.main_line().map(|(node, _)| game.tree.time(node)));
    game.info.result = match result.trim() {
        "0" => Some(StatedResult::recorded(None)),
        "1" => Some(StatedResult::recorded(Some(first))),
        "2" => Some(StatedResult::recorded(Some(!first))),
        "-1" => None,
        _ => return None,
    };
    let rule = rule_of_event(event.trim());
    game.rule = rule.or(game.rule);
    game.info.event = fact(event).filter(|event| rule.is_none_or(|rule| event != rule.name()));
    Some(())
}

/// The judge also gives the time 0 to a reply that came at once, which makes the opening look longer
/// and the result the opposite. The board tells the truth, or else the end of the file's name.
fn confirm_winner(game: &mut GameRecord, reader: &mut Reader) {
    let Some(assumed) = game.info.result.and_then(|result| result.winner) else { return };
    let on_board = game.main_game().ok().and_then(|replayed| replayed.outcome()?.winner());
    let Some(winner) = on_board.or(reader.options.file_name.and_then(winner_in_name)) else {
        return reader.warn(format!(
            "{assumed} is taken to have won, but only the judge's name for the file, which ends in _1 for black \
             or _2 for white, can confirm that"
        ));
    };
    game.info.result = Some(StatedResult::recorded(Some(winner)));
    if winner != assumed
        && let Some(index) = game.set_opening_length().checked_sub(1)
    {
        let instant_reply = game.tree.main_line().nth(index);
        instant_reply.into_iter().for_each(|(node, _)| game.tree.set_time(node, Some(Duration::ZERO)));
    }
}

fn winner_in_name(file_name: &str) -> Option<Side> {
    let stem = Path::new(file_name).file_stem()?.to_str()?;
    match stem.rsplit_once('_')?.1 {
        // Our tournaments' files end in an engine's name.
        _ if stem.contains("_vs_") => None,
        "1" => Some(Side::Black),
        "2" => Some(Side::White),
        _ => None,
    }
}

/// Gomocup names its tournaments after their rule, as in `Freestyle15_1`.
fn rule_of_event(event: &str) -> Option<Rule> {
    let named = Rule::ALL.into_iter().filter(|rule| strip_prefix_ignoring_case(event, rule.name()).is_some());
    named.max_by_key(|rule| rule.name().len())
}

/// The side to move after the opening, whose moves are the leading ones without a time.
fn first_to_think(times: impl Iterator<Item = Option<Duration>>) -> Side {
    Side::after_moves(times.take_while(Option::is_none).count())
}

/// Writes the judge's dialect.
pub fn write_psq(game: &GameRecord) -> Result<String, RecordError> {
    let mut steps = main_line(game, Format::Psq)?;
    while steps.pop_if(|step| step.point.is_none()).is_some() {}
    // Time level 0 leaves the reader's own clock settings alone.
    let mut lines = vec![format!("{MAGIC} {}, 0:0, 0", game.size)];
    for step in &steps {
        let point = step.point.ok_or_else(|| RecordError::NeedsSgf(".psq cannot hold a pass".to_owned()))?;
        let milliseconds = step.time.map_or(0, |time| time.as_millis().clamp(1, i32::MAX as u128));
        lines.push(format!("{},{},{milliseconds}", point.x() + 1, point.y() + 1));
    }
    lines.push(name_line(game.info.black.as_deref(), Side::Black));
    lines.push(name_line(game.info.white.as_deref(), Side::White));
    lines.push(JUDGE_CODE.to_owned());
    lines.push(verdict_line(game, first_to_think(steps.iter().map(|step| step.time))));
    Ok(lines.join("\n") + "\n")
}

fn verdict_line(game: &GameRecord, first_to_think: Side) -> String {
    let result = match game.info.result.map(|result| result.winner) {
        None => "-1",
        Some(None) => "0",
        Some(Some(winner)) if winner == first_to_think => "1",
        Some(Some(_)) => "2",
    };
    let event = single_line(game.info.event.as_deref().unwrap_or_default());
    match game.rule {
        Some(rule) if rule_of_event(&event) != Some(rule) => format!("{result},{rule} {event}").trim().into(),
        _ => format!("{result},{event}"),
    }
}
