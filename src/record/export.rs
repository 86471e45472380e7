//! Writes games in a format, and says what it could not hold.

use super::error::{RecordError, counted};
use super::format::{Format, Written};
use super::formats::{lib, moves, piskvork, pos, sgf};
use super::model::{GameRecord, NodeId, Notes};
use super::text::Encoding;
use crate::game::{Rule, Size};
use crate::round::Reason;

/// SGF holds all of every game, `.lib` merges the games into one tree, and the others hold the main
/// line of the first. Only `.lib` is written in `encoding`; the rest is UTF-8.
///
/// It is an error if the positions themselves would come out differently.
pub fn write(
    games: &[GameRecord],
    format: Format,
    encoding: Option<Encoding>,
) -> Result<Written, RecordError> {
    let first = games.first().ok_or_else(|| RecordError::Invalid("there is no game to write".to_owned()))?;
    let whole = |bytes| Written { bytes, losses: Vec::new() };
    let mut written = match format {
        Format::Sgf => return Ok(whole(games.iter().map(sgf::to_sgf).collect::<String>().into())),
        Format::Lib => lib::write(games, encoding.map_or(Encoding::UTF_8, Encoding::ascii_compatible))?,
        Format::Psq => whole(piskvork::write_psq(first)?.into()),
        Format::Pos => whole(pos::write(first)?),
        Format::Moves => whole(moves::write(first)?.into()),
        _ => return Err(RecordError::Invalid(format!("{format} can be read, but not written"))),
    };
    written.losses.splice(..0, losses(games, format));
    Ok(written)
}

fn losses(all_games: &[GameRecord], format: Format) -> Vec<String> {
    let mut losses = Vec::new();
    let games = if format == Format::Lib { all_games } else { &all_games[..1] };
    if games.len() > 1 {
        losses.push(format!("{format} holds one tree, so the {} games are merged", games.len()));
    } else if all_games.len() > 1 {
        losses.push(format!("{format} holds one game, so only the first of {} is written", all_games.len()));
    }
    if games.iter().any(|game| !game.tree.notes(NodeId::ROOT).setup.is_empty()) {
        losses.push(format!("{format} has no set-up stones, so they are written as moves"));
    }
    let mut left_out = lost_notes(games, format);
    left_out.extend(lost_facts(games, format));
    if !left_out.is_empty() {
        losses.push(format!("{format} cannot hold {}", left_out.join(", ")));
    }
    losses
}

fn lost_notes(games: &[GameRecord], format: Format) -> Vec<String> {
    let is_lib = format == Format::Lib;
    let mut lost = Vec::new();
    let mut report = |count: usize, noun: &str| lost.extend((count > 0).then(|| counted(count, noun)));
    let nodes = || {
        games.iter().flat_map(|game| game.tree.walk(NodeId::ROOT).map(move |(node, _)| (&game.tree, node)))
    };
    let total = |count: fn(&Notes) -> usize| nodes().map(|(tree, node)| count(tree.notes(node))).sum();
    if !is_lib {
        let tree = &games[0].tree;
        report(tree.move_count() - tree.main_line().count(), "variation move");
        report(total(|notes| usize::from(!notes.comment.is_empty())), "comment");
        report(total(|notes| notes.labels.len()), "label");
        report(total(|notes| usize::from(notes.is_highlighted || notes.is_start)), "highlight");
    }
    report(total(|notes| usize::from(notes.mark.is_some())), "move mark");
    report(total(|notes| notes.shapes.len()), "board mark");
    report(total(|notes| notes.choices.len()), "opening choice");
    report(total(|notes| notes.other.iter().map(|other| other.values.len()).sum()), "other SGF value");
    if format == Format::Psq {
        report(games[0].tree.main_line().filter(|(_, played)| played.point.is_none()).count(), "passed turn");
    } else {
        report(nodes().filter(|(tree, node)| tree.time(*node).is_some()).count(), "thinking time");
    }
    lost
}

fn lost_facts(games: &[GameRecord], format: Format) -> Vec<String> {
    let is_psq = format == Format::Psq;
    // These two are read back as renju, and a move list as freestyle.
    let assumed_rule =
        if matches!(format, Format::Lib | Format::Pos) { Rule::Renju } else { Rule::Freestyle };
    let mut lost = Vec::new();
    for game in games {
        let info = &game.info;
        let has_reason = info.result.is_some_and(|result| result.reason != Reason::Recorded);
        let facts = [
            ("the rule", !is_psq && game.rule.is_some_and(|rule| rule != assumed_rule)),
            ("the board size", !is_psq && game.size != Size::STANDARD),
            ("the players", !is_psq && (info.black.is_some() || info.white.is_some())),
            ("the event", !is_psq && info.event.is_some()),
            ("the result", !is_psq && info.result.is_some()),
            ("how the game ended", has_reason || info.result_details.is_some()),
            ("the round", info.round.is_some()),
            ("the place", info.place.is_some()),
            ("the date", info.date.is_some()),
            ("the opening rule", info.opening_rule.is_some()),
        ];
        for (fact, is_lost) in facts {
            if is_lost && !lost.contains(&fact) {
                lost.push(fact);
            }
        }
    }
    lost.into_iter().map(str::to_owned).collect()
}
