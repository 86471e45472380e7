//! Adding, changing, loading and deleting entries.

use std::collections::HashSet;

use rusqlite::{Connection, OptionalExtension, params};

use super::database::{Database, from_json, to_json};
use super::explorer::{self, Counter};
use super::listing::put_summary;
use super::{people, tables};
use crate::round::{Ending, Reason};
use crate::web::entry::{Change, Draft, Entry, Origin, timestamp};
use crate::web::limits;
use crate::web::viewer::PersonId;
use crate::web::wire::{Code, EntryId, EntryKind, Refusal, Review, Summary, Variant};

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
    pub id: EntryId,
    /// How many changes were stored before.
    pub after: usize,
    pub changes: Vec<Change>,
    pub command: Option<String>,
    /// `None` if the list need not change.
    pub summary: Option<Summary>,
    /// How a game between two people has ended, if it has.
    pub ending: Option<Ending>,
}

impl Database {
    /// Adds all of the drafts, or none.
    pub fn add(&mut self, drafts: Vec<Draft>, owner: Option<PersonId>) -> Result<Vec<Added>, Refusal> {
        self.write(|connection| {
            let added = add_all(connection, drafts, owner)?;
            owner.map_or(Ok(()), |owner| expect_within_limits(connection, owner))?;
            Ok(added)
        })
    }

    /// All that a person owns or has played in.
    pub fn entries_of(&self, person: PersonId) -> Result<Vec<EntryId>, Refusal> {
        let mut statement = self.connection.prepare(
            "SELECT id FROM entries WHERE number IN
             (SELECT number FROM entries WHERE owner = ?1 UNION SELECT entry FROM seats WHERE person = ?1)",
        )?;
        Ok(statement.query_map([person], |row| row.get(0))?.collect::<Result<_, _>>()?)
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
            add_all(connection, drafts, None).map(drop)
        })
    }

    pub fn load(&self, id: EntryId) -> Result<Stored, Refusal> {
        let entry = number_of(&self.connection, id)?;
        let (game, sgf, rule, updated, review): (Option<String>, _, Variant, _, _) =
            self.connection.query_row(
                "SELECT game, sgf, rule, updated, review FROM entries
             JOIN summaries ON summaries.entry = number LEFT JOIN reviews ON reviews.entry = number
             WHERE number = ?",
                [entry],
                |row| row.try_into(),
            )?;
        let origin = Origin { kind: rule.kind(), sgf, game: game.as_deref().map(from_json).transpose()? };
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

    /// Stores all of the commits, or none.
    pub(super) fn commit(&mut self, commits: &[Commit]) -> Result<(), Refusal> {
        self.write(|connection| commits.iter().try_for_each(|commit| put_commit(connection, commit)))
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

    /// Deletes the old entries to which nobody did anything, and the logins and links that have lapsed.
    pub fn tidy(&mut self) -> Result<(), Refusal> {
        let ago = |life: std::time::Duration| [timestamp() - life.as_millis() as i64];
        self.write(|connection| {
            connection.execute(
                "DELETE FROM entries WHERE number IN (SELECT entry FROM summaries WHERE listed = 0 AND updated < ?)",
                ago(limits::UNLISTED_LIFE),
            )?;
            connection.execute("DELETE FROM invitations WHERE made < ?", ago(limits::OFFER_LIFE))?;
            people::forget_expired(connection)
        })
    }
}

fn expect_within_limits(connection: &Connection, owner: PersonId) -> Result<(), Refusal> {
    let measure =
        "SELECT count(*), sum(octet_length(sgf)), max(octet_length(sgf)) FROM entries WHERE owner = ?";
    let (count, bytes, largest): (u32, u32, u32) =
        connection.query_row(measure, [owner], |row| row.try_into())?;
    let (most, most_mib) = (limits::ENTRIES_PER_PERSON, limits::BYTES_PER_PERSON >> 20);
    if largest as usize > limits::BYTES_PER_ENTRY {
        Err(Code::TooLarge
            .because(format!("a study here is at most {} MiB as SGF", limits::BYTES_PER_ENTRY >> 20)))
    } else if count as usize > most || bytes as usize > limits::BYTES_PER_PERSON {
        Err(Code::TooMany
            .because(format!("an account keeps {most} games and studies, or {most_mib} MiB of them")))
    } else {
        Ok(())
    }
}

fn put_commit(connection: &Connection, commit: &Commit) -> Result<(), Refusal> {
    let entry = number_of(connection, commit.id)?;
    put_changes(connection, entry, commit.after, &commit.changes, commit.command.as_deref())?;
    if commit.changes.iter().any(Change::deletes) {
        // Opening the same file or link again must bring back all of it.
        connection.execute("UPDATE entries SET fingerprint = NULL WHERE number = ?", [entry])?;
    }
    if let Some(ending) = commit.ending {
        tables::settle(connection, entry, ending)?;
    }
    let Some(summary) = &commit.summary else { return Ok(()) };
    let is_aborted = commit.ending.is_some_and(|ending| ending.reason == Reason::Aborted);
    put_summary(connection, entry, summary, !is_aborted)?;
    // Everyone on a site shares its explorer, so nothing private goes in.
    let mut owned =
        connection.prepare_cached("SELECT 1 FROM entries WHERE number = ? AND owner IS NOT NULL")?;
    let is_private = owned.exists([entry])? || summary.table.is_some_and(|table| !table.public);
    if summary.kind == EntryKind::Game && !is_private && !is_aborted {
        explorer::follow_game(connection, entry, summary)?;
    }
    Ok(())
}

pub(super) fn number_of(connection: &Connection, id: EntryId) -> Result<i64, Refusal> {
    let mut statement = connection.prepare_cached("SELECT number FROM entries WHERE id = ?")?;
    statement.query_row([id], |row| row.get(0)).optional()?.ok_or_else(Refusal::no_such_entry)
}

pub(super) fn add_all(
    connection: &Connection,
    drafts: Vec<Draft>,
    owner: Option<PersonId>,
) -> Result<Vec<Added>, Refusal> {
    let mut find = connection.prepare_cached("SELECT number, id FROM entries WHERE fingerprint = ?")?;
    let mut insert = connection.prepare_cached("INSERT INTO entries VALUES (NULL, ?, ?, ?, ?, ?)")?;
    let mut counter = Counter::default();
    let mut added = Vec::new();
    for Draft { origin, changes, summary, is_listed, is_explored, fingerprint } in drafts {
        // Two people who open one file get a study each.
        let owners_mark = owner.map_or(Vec::new(), |owner| owner.0.to_be_bytes().to_vec());
        let fingerprint = fingerprint.map(|content| [content, owners_mark].concat());
        let known: Option<(i64, EntryId)> =
            find.query_row([&fingerprint], |row| row.try_into()).optional()?;
        if let Some((entry, id)) = known {
            if is_listed {
                set_listed(connection, entry)?;
            }
            added.push(Added { id, is_new: false });
            continue;
        }
        let game = origin.game.as_ref().map(to_json);
        let entry = insert.insert(params![summary.id, fingerprint, game, origin.sgf, owner])?;
        put_changes(connection, entry, 0, &changes, None)?;
        put_summary(connection, entry, &summary, is_listed)?;
        if is_explored && owner.is_none() {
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
