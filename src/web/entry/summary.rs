//! What the list tells about an entry.

use std::time::{Duration, SystemTime};

use super::game::LiveGame;
use super::lines::{line_to, outcome_at};
use super::study::Study;
use crate::game::Side;
use crate::record::{GameRecord, StatedResult};
use crate::web::limits;
use crate::web::wire::{EntryId, EntryKind, GameEnd, Player, Players, Summary, TimeLimit};

/// Milliseconds since 1970.
pub fn timestamp() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as i64
}

pub fn of_game(id: EntryId, updated: i64, game: &LiveGame, study: &Study) -> Summary {
    let (terms, course) = (game.round().terms(), game.round().course());
    let player = |side| game.player(course.seat_of(side)).clone();
    let clock = terms.clocks.first;
    let ms = |time: Duration| time.as_millis() as u32;
    Summary {
        id,
        kind: EntryKind::Game,
        updated,
        title: None,
        date: study.record().info.date.clone(),
        players: Players { black: player(Side::Black), white: player(Side::White) },
        line: line_to(study.record(), study.end_of_game()),
        opening: terms.opening_rule,
        limit: clock.per_game.map(|all| TimeLimit { total_ms: ms(all), increment_ms: ms(clock.increment) }),
        result: game.result(),
    }
}

pub fn of_study(id: EntryId, updated: i64, record: &GameRecord) -> Summary {
    let (info, end) = (&record.info, record.tree.end_of_main_line());
    // The record keeps the whole text.
    let short = |text: &Option<String>| text.as_ref().map(|it| it.chars().take(limits::NAME_CHARS).collect());
    let player = |name| Player { level: None, name: short(name) };
    let stated = info.result.map(|StatedResult { winner, reason }| GameEnd { winner, reason });
    let on_board = outcome_at(record, end).map(|it| GameEnd { winner: it.winner(), reason: (&it).into() });
    // The board tells the reason best, but a line that was added in study does not change the winner.
    let agrees = |on_board: &GameEnd| stated.is_none_or(|stated| stated.winner == on_board.winner);
    Summary {
        id,
        kind: EntryKind::Study,
        updated,
        title: short(&info.event),
        date: short(&info.date),
        players: Players { black: player(&info.black), white: player(&info.white) },
        line: line_to(record, end),
        opening: info.opening_rule.as_ref().and_then(|name| name.parse().ok()).unwrap_or_default(),
        limit: None,
        result: on_board.filter(agrees).or(stated),
    }
}
