//! The positions in which a forced win was missed, and which of them have been solved.

use rusqlite::{OptionalExtension, params};

use super::database::{Database, from_json, to_json};
use super::positions::Images;
use crate::web::entry::lines;
use crate::web::wire::{EntryId, Line, Refusal};

pub struct StoredPuzzle {
    pub id: u32,
    pub line: Line,
    pub entry: Option<EntryId>,
    pub solved: bool,
}

impl Database {
    /// A position that is a puzzle already, in any orientation, is not added again.
    pub fn add_puzzles(&mut self, puzzles: &[(EntryId, Line)]) -> Result<(), Refusal> {
        self.write(|connection| {
            let mut insert = connection.prepare_cached(
                "INSERT OR IGNORE INTO puzzles (position, line, entry)
                 VALUES (?, ?, (SELECT number FROM entries WHERE id = ?))",
            )?;
            for (id, line) in puzzles {
                let key = Images::of(&lines::end_of(line)?).key();
                insert.execute(params![key, to_json(line), id.to_string()])?;
            }
            Ok(())
        })
    }

    /// The next puzzle in a circle, and an unsolved one while any other is left.
    pub fn puzzle_after(&self, after: u32) -> Result<Option<StoredPuzzle>, Refusal> {
        self.find_puzzle("ORDER BY puzzles.number = ?1, solved, puzzles.number < ?1, puzzles.number", after)
    }

    pub fn puzzle(&self, id: u32) -> Result<Option<StoredPuzzle>, Refusal> {
        self.find_puzzle("WHERE puzzles.number = ?1", id)
    }

    /// How many puzzles there are, and how many of them are solved.
    pub fn count_puzzles(&self) -> Result<(u32, u32), Refusal> {
        let count = "SELECT count(*), count(*) FILTER (WHERE solved) FROM puzzles";
        Ok(self.connection.query_row(count, [], |row| row.try_into())?)
    }

    pub fn set_solved(&mut self, id: u32) -> Result<(), Refusal> {
        self.connection.execute("UPDATE puzzles SET solved = 1 WHERE number = ?", [id])?;
        Ok(())
    }

    fn find_puzzle(&self, clause: &'static str, number: u32) -> Result<Option<StoredPuzzle>, Refusal> {
        let select = format!(
            "SELECT puzzles.number, line, id, solved FROM puzzles
             LEFT JOIN entries ON entries.number = entry {clause} LIMIT 1"
        );
        let row: Option<(u32, String, Option<String>, bool)> =
            self.connection.query_row(&select, [number], |row| row.try_into()).optional()?;
        let Some((id, line, entry, solved)) = row else { return Ok(None) };
        Ok(Some(StoredPuzzle {
            id,
            line: from_json(&line)?,
            entry: entry.and_then(|id| id.parse().ok()),
            solved,
        }))
    }
}
