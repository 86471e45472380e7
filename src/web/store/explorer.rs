//! The explorer's index: which games reached a position, and what was played there.

use std::collections::BTreeMap;

use rusqlite::{Connection, OptionalExtension, params};

use super::database::{Database, from_json, to_json};
use super::listing::summary_of;
use super::positions::Images;
use crate::game::{Point, Position};
use crate::web::entry::lines;
use crate::web::wire::{
    Explored, ExploredGame, ExploredMove, Line, Refusal, ResultFilter, Summary, Tally, Variant,
};

/// Positions with fewer stones have rows in `tallies`. A change needs a migration.
const TALLIED_STONES: usize = 10;
const GAMES_SHOWN: u32 = 10;
/// A result is stored as its place here.
const RESULTS: [ResultFilter; 4] =
    [ResultFilter::Black, ResultFilter::White, ResultFilter::Draw, ResultFilter::Unfinished];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Sighting {
    position: i64,
    entry: i64,
    ply: u16,
    next_move: Option<u16>,
    result: u8,
    is_tallied: bool,
}

impl Database {
    /// Lists `other_moves` too, under whichever of their mirror images the list uses.
    pub fn explore(&self, position: &Position, other_moves: &[Point]) -> Result<Explored, Refusal> {
        let images = Images::of(position);
        let mut counts = self.connection.prepare_cached(if images.stones() < TALLIED_STONES {
            "SELECT move, result, games FROM tallies WHERE position = ? AND games > 0"
        } else {
            "SELECT move, result, count(*) FROM sightings WHERE position = ? AND move IS NOT NULL GROUP BY 1, 2"
        })?;
        let mut tallies: BTreeMap<u16, Tally> =
            other_moves.iter().map(|&point| (images.move_number(point), Tally::default())).collect();
        for row in counts.query_map([images.key()], |row| row.try_into())? {
            let (number, result, games): (u16, u8, u32) = row?;
            tallies.entry(number).or_default().add(RESULTS[usize::from(result) % RESULTS.len()], games);
        }
        let explored_move = |(number, tally)| {
            Some(ExploredMove { point: images.point(number, position.size())?, tally, book: None })
        };
        let moves = tallies.into_iter().filter_map(explored_move).collect();

        let mut latest = self.connection.prepare_cached(
            "SELECT entry, ply FROM sightings WHERE position = ? ORDER BY entry DESC LIMIT ?",
        )?;
        let mut games = Vec::new();
        for row in latest.query_map(params![images.key(), GAMES_SHOWN], |row| row.try_into())? {
            let (entry, ply) = row?;
            games.push(ExploredGame { summary: summary_of(&self.connection, entry)?, ply });
        }
        Ok(Explored { moves, games })
    }
}

/// Gathers games for the index. Rows go in several times faster in the order of their keys.
#[derive(Default)]
pub(super) struct Counter(Vec<Sighting>);

impl Counter {
    pub fn count(&mut self, connection: &Connection, entry: i64, summary: &Summary) -> Result<(), Refusal> {
        if summary.line.rule == Variant::Reversi {
            return Ok(());
        }
        let result = RESULTS.iter().position(|&it| it == ResultFilter::of(summary.result)).unwrap_or(0) as u8;
        let mut insert = connection.prepare_cached("INSERT INTO explored VALUES (?, ?, ?)")?;
        insert.execute(params![entry, result, to_json(&summary.line)])?;
        self.0.extend(sightings(entry, &summary.line, result)?);
        Ok(())
    }

    pub fn finish(mut self, connection: &Connection) -> Result<(), Refusal> {
        self.0.sort_unstable();
        let mut insert = connection.prepare_cached("INSERT INTO sightings VALUES (?, ?, ?, ?, ?)")?;
        for Sighting { position, entry, ply, next_move, result, .. } in &self.0 {
            insert.execute(params![position, entry, ply, next_move, result])?;
        }
        add_to_tallies(connection, self.0, 1)
    }
}

/// A game that is played here counts while it is over, and Undo can open it again.
pub(super) fn follow_game(connection: &Connection, entry: i64, summary: &Summary) -> Result<(), Refusal> {
    let mut statement = connection.prepare_cached("SELECT 1 FROM explored WHERE entry = ?")?;
    match (statement.exists([entry])?, summary.result) {
        (false, Some(_)) => {
            let mut counter = Counter::default();
            counter.count(connection, entry, summary)?;
            counter.finish(connection)
        }
        (true, None) => forget(connection, entry),
        _ => Ok(()),
    }
}

pub(super) fn forget(connection: &Connection, entry: i64) -> Result<(), Refusal> {
    let take = "DELETE FROM explored WHERE entry = ? RETURNING result, line";
    let counted: Option<(u8, String)> =
        connection.query_row(take, [entry], |row| row.try_into()).optional()?;
    let Some((result, line)) = counted else { return Ok(()) };
    let sightings = sightings(entry, &from_json(&line)?, result)?;
    let mut delete = connection.prepare_cached("DELETE FROM sightings WHERE position = ? AND entry = ?")?;
    for sighting in &sightings {
        delete.execute([sighting.position, entry])?;
    }
    add_to_tallies(connection, sightings, -1)
}

fn add_to_tallies(connection: &Connection, mut sightings: Vec<Sighting>, sign: i64) -> Result<(), Refusal> {
    let row_of = |sighting: &Sighting| (sighting.position, sighting.next_move, sighting.result);
    sightings.retain(|sighting| sighting.is_tallied && sighting.next_move.is_some());
    sightings.sort_unstable_by_key(row_of);
    let mut add = connection.prepare_cached(
        "INSERT INTO tallies VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET games = games + excluded.games",
    )?;
    for group in sightings.chunk_by(|a, b| row_of(a) == row_of(b)) {
        let (position, next_move, result) = row_of(&group[0]);
        add.execute(params![position, next_move, result, sign * group.len() as i64])?;
    }
    Ok(())
}

/// Every position of a line, once.
fn sightings(entry: i64, line: &Line, result: u8) -> Result<Vec<Sighting>, Refusal> {
    let start = lines::start_of(line)?;
    let (mut images, mut side) = (Images::of(&start), start.to_move);
    let mut sightings: Vec<Sighting> = Vec::new();
    for ply in 0..=line.moves.len() {
        let point = line.moves.get(ply).and_then(|played| played.0);
        let position = images.key();
        // Only two passes bring a position back.
        if sightings.iter().rev().take(2).all(|earlier| earlier.position != position) {
            let next_move = point.map(|point| images.move_number(point));
            let is_tallied = images.stones() < TALLIED_STONES;
            sightings.push(Sighting { position, entry, ply: ply as u16, next_move, result, is_tallied });
        }
        images.play(point, side);
        side = !side;
    }
    Ok(sightings)
}
