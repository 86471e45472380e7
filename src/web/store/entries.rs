//! Adding, changing, loading and deleting entries.

use std::collections::HashSet;

use rusqlite::{Connection, OptionalExtension, params};

use super::database::{Database, from_json, to_json};
use super::explorer::{self, Counter};
use super::listing::put_summary;
use crate::web::entry::{Change, Draft, Entry, Origin};
use crate::web::wire::{Code, EntryId, EntryKind, Refusal, Review, Summary};

pub struct Added {
    pub id: EntryId,
    /// False if an entry with the draft's fingerprint was there already.
    pub is_new: bool,
}

/// All that is stored of an entry.
pub struct Stored {
    id: EntryId,
    updated: i64,
    origin: Origin,
    pub changes: Vec<Change>,
    /// The ids of the commands that made them.
    pub commands: HashSet<String>,
    review: Option<String>,
}

impl Stored {
    pub fn rebuild(&self) -> Result<Entry, Refusal> {
        let mut entry = Entry::rebuild(self.id, self.updated, &self.origin, &self.changes)
            .map_err(|refusal| Code::Damaged.because(format!("entry {} is damaged: {refusal}", self.id)))?;
        entry.review = self.review.as_deref().map(from_json).transpose()?;
        Ok(entry)
    }
}

/// The changes that one command, move or flag made.
pub struct Commit {
    /// How many changes were stored before.
    pub after: usize,
    pub changes: Vec<Change>,
    pub command: Option<String>,
    /// `None` if nothing but a pause began or ended.
    pub summary: Option<Summary>,
}

impl Database {
    /// Adds all of the drafts, or none.
    pub fn add(&mut self, drafts: Vec<Draft>) -> Result<Vec<Added>, Refusal> {
        self.write(|connection| add_all(connection, drafts))
    }

    /// The names of the JSON games that have been taken in.
    pub fn taken_files(&self) -> Result<HashSet<String>, Refusal> {
        let mut statement = self.connection.prepare("SELECT name FROM taken_files")?;
        Ok(statement.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
    }

    /// Adds the games of JSON files, all or none, and notes the files' names.
    pub fn take_files(&mut self, files: Vec<(String, Draft)>) -> Result<(), Refusal> {
        self.write(|connection| {
            let mut drafts = Vec::new();
            for (name, draft) in files {
                if connection.execute("INSERT OR IGNORE INTO taken_files VALUES (?)", [name])? == 1 {
                    drafts.push(draft);
                }
            }
            add_all(connection, drafts).map(drop)
        })
    }

    pub fn load(&self, id: EntryId) -> Result<Stored, Refusal> {
        let entry = number_of(&self.connection, id)?;
        let (game, sgf, updated, review): (Option<String>, _, _, _) = self.connection.query_row(
            "SELECT game, sgf, updated, review FROM entries
             JOIN summaries ON summaries.entry = number LEFT JOIN reviews ON reviews.entry = number
             WHERE number = ?",
            [entry],
            |row| row.try_into(),
        )?;
        let origin = Origin { sgf, game: game.as_deref().map(from_json).transpose()? };
        let mut stored =
            Stored { id, updated, origin, changes: Vec::new(), commands: HashSet::new(), review };
        let mut statement = self
            .connection
            .prepare_cached("SELECT command, change FROM changes WHERE entry = ? ORDER BY number")?;
        for row in statement.query_map([entry], |row| row.try_into())? {
            let (command, change): (Option<String>, String) = row?;
            stored.commands.extend(command);
            stored.changes.push(from_json(&change)?);
        }
        Ok(stored)
    }

    pub fn commit(&mut self, id: EntryId, commit: &Commit) -> Result<(), Refusal> {
        self.write(|connection| {
            let entry = number_of(connection, id)?;
            put_changes(connection, entry, commit.after, &commit.changes, commit.command.as_deref())?;
            if commit.changes.iter().any(Change::deletes) {
                // Opening the same file or link again must bring back all of it.
                connection.execute("UPDATE entries SET fingerprint = NULL WHERE number = ?", [entry])?;
            }
            let Some(summary) = &commit.summary else { return Ok(()) };
            put_summary(connection, entry, summary, true)?;
            if summary.kind == EntryKind::Game {
                explorer::follow_game(connection, entry, summary)?;
            }
            Ok(())
        })
    }

    pub fn put_review(&mut self, id: EntryId, review: &Review) -> Result<(), Refusal> {
        self.write(|connection| {
            let entry = number_of(connection, id)?;
            connection
                .execute("INSERT OR REPLACE INTO reviews VALUES (?, ?)", params![entry, to_json(review)])?;
            set_listed(connection, entry)
        })
    }

    pub fn delete(&mut self, id: EntryId) -> Result<(), Refusal> {
        self.write(|connection| {
            let entry = number_of(connection, id)?;
            explorer::forget(connection, entry)?;
            connection.execute("DELETE FROM entries WHERE number = ?", [entry])?;
            Ok(())
        })
    }

    /// Deletes the old entries to which nobody did anything.
    pub fn forget_unlisted(&mut self, older_than: i64) -> Result<(), Refusal> {
        self.connection.execute(
            "DELETE FROM entries WHERE number IN (SELECT entry FROM summaries WHERE listed = 0 AND updated < ?)",
            [older_than],
        )?;
        Ok(())
    }
}

pub(super) fn number_of(connection: &Connection, id: EntryId) -> Result<i64, Refusal> {
    let mut statement = connection.prepare_cached("SELECT number FROM entries WHERE id = ?")?;
    statement.query_row([id.to_string()], |row| row.get(0)).optional()?.ok_or_else(Refusal::no_such_entry)
}

fn add_all(connection: &Connection, drafts: Vec<Draft>) -> Result<Vec<Added>, Refusal> {
    let mut find = connection.prepare_cached("SELECT number, id FROM entries WHERE fingerprint = ?")?;
    let mut insert = connection.prepare_cached("INSERT INTO entries VALUES (NULL, ?, ?, ?, ?)")?;
    let mut counter = Counter::default();
    let mut added = Vec::new();
    for Draft { origin, changes, summary, is_listed, is_explored, fingerprint } in drafts {
        let known: Option<(i64, String)> = find.query_row([&fingerprint], |row| row.try_into()).optional()?;
        if let Some((entry, id)) = known {
            if is_listed {
                set_listed(connection, entry)?;
            }
            added
                .push(Added { id: id.parse().map_err(|error| Code::Damaged.because(error))?, is_new: false });
            continue;
        }
        let game = origin.game.as_ref().map(to_json);
        let entry = insert.insert(params![summary.id.to_string(), fingerprint, game, origin.sgf])?;
        put_changes(connection, entry, 0, &changes, None)?;
        put_summary(connection, entry, &summary, is_listed)?;
        if is_explored {
            counter.count(connection, entry, &summary)?;
        }
        added.push(Added { id: summary.id, is_new: true });
    }
    counter.finish(connection)?;
    Ok(added)
}

fn put_changes(
    connection: &Connection,
    entry: i64,
    after: usize,
    changes: &[Change],
    command: Option<&str>,
) -> Result<(), Refusal> {
    let mut insert = connection.prepare_cached("INSERT INTO changes VALUES (?, ?, ?, ?)")?;
    for (number, change) in (after as i64 + 1..).zip(changes) {
        insert.execute(params![entry, number, command, to_json(change)])?;
    }
    Ok(())
}

fn set_listed(connection: &Connection, entry: i64) -> Result<(), Refusal> {
    connection
        .prepare_cached("UPDATE summaries SET listed = 1 WHERE entry = ? AND listed = 0")?
        .execute([entry])?;
    Ok(())
}
