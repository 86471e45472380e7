//! Takes in the games that version 0.1 stored, one JSON file each. The files stay as they are.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::entry::{Draft, GameChange, GameStart, lines, on_our_board};
use super::store::Database;
use super::wire::{EntryId, GameEnd, Line, Move, Players, TimeLimit, Warning, WarningCode};
use crate::game::{Point, Side};
use crate::record::GameRecord;
use crate::round::{Action, BySeat, Ending, Event, Fouls, Reason, Round, Ruling, Terms};

const VERSION: u32 = 1;
/// Version 0.1 read no more of a file.
const MOST_BYTES: u64 = 1 << 20;

#[derive(Deserialize)]
struct Saved {
    version: u32,
    updated: i64,
    game: SavedGame,
}

#[derive(Deserialize)]
struct SavedGame {
    line: Line,
    /// Milliseconds for each move.
    times: Vec<u32>,
    players: Players,
    result: Option<GameEnd>,
    limit: Option<TimeLimit>,
    /// The next to redo is the last.
    undone: Vec<Undone>,
    /// Whole lines from the same start.
    variations: Vec<Vec<Move>>,
}

#[derive(Deserialize)]
struct Undone {
    point: Point,
    ms: u32,
}

/// Takes in the files that are new, in one transaction. Names each one that is damaged.
pub fn take_in(folder: &Path, database: &mut Database) -> Result<Vec<Warning>> {
    let taken = database.taken_files()?;
    let mut names = Vec::new();
    for file in fs::read_dir(folder)? {
        names.extend(file?.file_name().into_string().ok().filter(|name| !taken.contains(name)));
    }
    names.sort();

    let (mut drafts, mut warnings) = (Vec::new(), Vec::new());
    for name in names {
        let Some(id) = name.strip_suffix(".json").and_then(|stem| stem.parse().ok()) else { continue };
        let mut warn = |problem| {
            warnings.push(Warning { code: WarningCode::Damaged, message: format!("{name}: {problem}") });
        };
        match read(&folder.join(&name)).and_then(|saved| convert(id, saved, &mut warn)) {
            Ok(draft) => drafts.push((name, draft)),
            Err(error) => warn(format!("the game was not taken in: {error:#}")),
        }
    }
    database.take_files(drafts)?;
    Ok(warnings)
}

fn read(path: &Path) -> Result<Saved> {
    let mut text = String::new();
    File::open(path)?.take(MOST_BYTES).read_to_string(&mut text)?;
    let saved: Saved = serde_json::from_str(text.trim_start_matches('\u{feff}'))?;
    ensure!(saved.version == VERSION, "game format {} is unknown", saved.version);
    Ok(saved)
}

fn convert(id: EntryId, Saved { updated, game, .. }: Saved, warn: &mut dyn FnMut(String)) -> Result<Draft> {
    let mut record = lines::to_record(&game.line)?;
    let ends_in_foul = game.result.is_some_and(|end| end.reason == Reason::Foul);
    let terms = Terms {
        setup: game.line.setup.clone(),
        fouls: if ends_in_foul { Fouls::Lose } else { Fouls::Refused },
        // The first move earned its increment too.
        untimed_turns: u32::from(game.line.moves.is_empty()),
        ..on_our_board(Terms::new(record.rule.unwrap_or_default(), game.line.size), game.limit)
    };
    let mut changes: Vec<_> = events_of(&game, terms.clone())?.into_iter().map(GameChange::Event).collect();
    match add_undone(&mut record, &game) {
        Ok(actions) => changes.push(GameChange::Redoable(actions)),
        Err(error) => warn(format!("the moves that were taken back are left out: {error}")),
    }
    for (number, moves) in (1..).zip(&game.variations) {
        // Version 0.1 stored variations without judging them.
        let variation = Line { moves: moves.clone(), ..game.line.clone() };
        match lines::to_record(&variation) {
            Ok(_) => drop(lines::add_moves(&mut record, moves)?),
            Err(error) => warn(format!("variation {number} is left out: {error}")),
        }
    }
    let players = BySeat { first: game.players.black, second: game.players.white };
    Ok(Draft::game(id, updated, record, GameStart { terms, players, table: None }, changes)?.0)
}

fn events_of(game: &SavedGame, terms: Terms) -> Result<Vec<Event>> {
    let mut round = Round::new(terms)?;
    let mut events = Vec::new();
    for (index, &Move(point)) in game.line.moves.iter().enumerate() {
        let seat = round.prompt().context("the moves go on after the end")?.seat;
        let thought = Duration::from_millis(game.times.get(index).copied().unwrap_or(0).into());
        // The page kept the clocks, and could let one pass zero.
        let at = (round.time() + thought).min(round.deadline().unwrap_or(Duration::MAX));
        let action = point.map_or(Action::Pass, |point| Action::Place { point });
        events.push(round.act(seat, action, at).with_context(|| format!("move {}", index + 1))?);
    }
    let (Some(GameEnd { winner, reason }), Some(prompt)) = (game.result, round.prompt()) else {
        return Ok(events);
    };
    let ending = Ending { winner: winner.map(|side: Side| round.course().seat_of(side)), reason };
    events.push(match round.deadline() {
        Some(at) if ending == Ending::lost_by(prompt.seat, Reason::Time) => round.rule(Ruling::Flag, at)?,
        _ => round.rule(Ruling::End { ending }, round.time())?,
    });
    Ok(events)
}

/// Adds the moves that were taken back to the tree, and gives them as Redo wants them.
fn add_undone(record: &mut GameRecord, game: &SavedGame) -> Result<Vec<Action>> {
    let mut line = game.line.clone();
    line.moves.extend(game.undone.iter().rev().map(|undone| Move(Some(undone.point))));
    lines::to_record(&line)?;
    let end = lines::add_moves(record, &line.moves)?;
    for (node, undone) in record.tree.path(end).into_iter().rev().zip(&game.undone) {
        record.tree.set_time(node, Some(Duration::from_millis(undone.ms.into())));
    }
    Ok(game.undone.iter().map(|undone| Action::Place { point: undone.point }).collect())
}
