//! The positions in which a forced win was missed, and which of them have been solved.

use rusqlite::{OptionalExtension, params};

use super::database::{Database, from_json, to_json};
use super::positions::Images;
use crate::web::entry::lines;
use crate::web::viewer::PersonId;
use crate::web::wire::{EntryId, Line, Refusal};

pub struct StoredPuzzle {
    pub id: u32,
    pub line: Line,
    pub entry: Option<EntryId>,
    pub solved: bool,
}

/// Under `fivefold play` the puzzles have no owner.
impl Database {
    /// A position that is a puzzle already, in any orientation, is not added again.
    pub fn add_puzzles(
        &mut self,
        owner: Option<PersonId>,
        puzzles: &[(EntryId, Line)],
    ) -> Result<(), Refusal> {
        self.write(|connection| {
            let mut insert = connection.prepare_cached(
                "INSERT OR IGNORE INTO puzzles (position, line, entry, owner)
                 VALUES (?, ?, (SELECT number FROM entries WHERE id = ?), ?)",
            )?;
            for (id, line) in puzzles {
                // Each owner may have the position once.
                let key = Images::of(&lines::end_of(line)?).key() ^ owner.map_or(0, |owner| owner.0);
                insert.execute(params![key, to_json(line), id, owner])?;
            }
            Ok(())
        })
    }

    /// The next puzzle in a circle, and an unsolved one while any other is left.
    pub fn puzzle_after(&self, owner: Option<PersonId>, after: u32) -> Result<Option<StoredPuzzle>, Refusal> {
        self.find_puzzle(
            "ORDER BY puzzles.number = ?2, solved, puzzles.number < ?2, puzzles.number",
            owner,
            after,
        )
    }

    pub fn puzzle(&self, owner: Option<PersonId>, id: u32) -> Result<Option<StoredPuzzle>, Refusal> {
        self.find_puzzle("AND puzzles.number = ?2", owner, id)
    }

    /// How many puzzles there are, and how many of them are solved.
    pub fn count_puzzles(&self, owner: Option<PersonId>) -> Result<(u32, u32), Refusal> {
        let count = "SELECT count(*), count(*) FILTER (WHERE solved) FROM puzzles WHERE owner IS ?";
        Ok(self.connection.query_row(count, [owner], |row| row.try_into())?)
    }

    pub fn set_solved(&mut self, id: u32) -> Result<(), Refusal> {
        self.connection.execute("UPDATE puzzles SET solved = 1 WHERE number = ?", [id])?;
        Ok(())
    }

    fn find_puzzle(
        &self,
        clause: &'static str,
        owner: Option<PersonId>,
        number: u32,
    ) -> Result<Option<StoredPuzzle>, Refusal> {
        let select = format!(
            "SELECT puzzles.number, line, id, solved FROM puzzles LEFT JOIN entries ON entries.number = entry
             WHERE puzzles.owner IS ?1 {clause} LIMIT 1"
        );
        let row: Option<(u32, String, Option<EntryId>, bool)> =
            self.connection.query_row(&select, params![owner, number], |row| row.try_into()).optional()?;
        let Some((id, line, entry, solved)) = row else { return Ok(None) };
        Ok(Some(StoredPuzzle { id, line: from_json(&line)?, entry, solved }))
    }
}
