//! What the list tells about an entry.

use std::time::{Duration, SystemTime};

use super::discs;
use super::game::LiveGame;
use super::lines::{line_to, outcome_at};
use super::study::Study;
use crate::game::Side;
use crate::record::{GameRecord, NodeId, StatedResult};
use crate::round::GameKind;
use crate::web::limits;
use crate::web::wire::{EntryId, EntryKind, GameEnd, Line, PlacedStone, Player, Players, Summary, TimeLimit};

/// Milliseconds since 1970.
pub fn timestamp() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as i64
}

pub fn of_game(id: EntryId, updated: i64, game: &LiveGame, study: &Study) -> Summary {
    let (terms, course) = (game.round().terms(), game.round().play());
    let player = |side| game.player(course.seat_of(side)).clone();
    let (line, discs) = line_and_discs(study.kind(), study.record(), study.end_of_game());
    let clock = terms.clocks.first;
    let ms = |time: Duration| time.as_millis() as u32;
    Summary {
        id,
        kind: EntryKind::Game,
        updated,
        title: None,
        date: study.record().info.date.clone(),
        players: Players { black: player(Side::Black), white: player(Side::White) },
        line,
        opening: terms.opening_rule,
        limit: clock.per_game.map(|all| TimeLimit { total_ms: ms(all), increment_ms: ms(clock.increment) }),
        result: game.result(),
        table: game.table(),
        discs,
    }
}

pub fn of_study(id: EntryId, updated: i64, kind: GameKind, record: &GameRecord) -> Summary {
    let (info, end) = (&record.info, record.tree.end_of_main_line());
    // The record keeps the whole text.
    let short = |text: &Option<String>| text.as_ref().map(|it| it.chars().take(limits::NAME_CHARS).collect());
    let player = |name| Player { level: None, name: short(name) };
    let stated = info.result.map(|StatedResult { winner, reason }| GameEnd { winner, reason });
    let on_board = match kind {
        GameKind::Gomoku => {
            outcome_at(record, end).map(|it| GameEnd { winner: it.winner(), reason: (&it).into() })
        }
        GameKind::Reversi => discs::outcome_at(record, end),
    };
    let (line, discs) = line_and_discs(kind, record, end);
    // The board tells the reason best, but a line that was added in study does not change the winner.
    let agrees = |on_board: &GameEnd| stated.is_none_or(|stated| stated.winner == on_board.winner);
    Summary {
        id,
        kind: EntryKind::Study,
        updated,
        title: short(&info.event),
        date: short(&info.date),
        players: Players { black: player(&info.black), white: player(&info.white) },
        line,
        opening: info.opening_rule.as_ref().and_then(|name| name.parse().ok()).unwrap_or_default(),
        limit: None,
        result: on_board.filter(agrees).or(stated),
        table: None,
        discs,
    }
}

fn line_and_discs(kind: GameKind, record: &GameRecord, end: NodeId) -> (Line, Option<Vec<PlacedStone>>) {
    match kind {
        GameKind::Gomoku => (line_to(record, end), None),
        GameKind::Reversi => {
            let board = discs::board_at(record, end);
            (board.line, Some(board.stones))
        }
    }
}
