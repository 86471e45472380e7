//! An entry in memory, kept in step with the database.

use std::collections::HashSet;
use std::time::Instant;

use tokio::task::spawn_blocking;

use super::table::Table;
use crate::web::entry::{Change, Entry, LiveGame};
use crate::web::store::{Commit, Store};
use crate::web::viewer::Access;
use crate::web::wire::{Code, EntryId, Refusal};

pub struct Ledger {
    pub entry: Entry,
    pub access: Access,
    /// For a game between two people on a site.
    pub table: Option<Table>,
    stored_changes: usize,
    stored_bytes: usize,
    stored_version: u32,
    /// The ids of the commands whose changes are stored.
    commands: HashSet<String>,
}

impl Ledger {
    /// A game that was under way comes back paused, at the time of its last stored event.
    pub async fn load(store: &Store, id: EntryId) -> Result<Self, Refusal> {
        let (stored, access, seating) = store
            .read(move |database| Ok((database.load(id)?, database.access(id)?, database.seating(id)?)))
            .await?;
        let rebuilding = spawn_blocking(move || {
            let mut entry = stored.rebuild()?;
            if entry.game().is_some() {
                entry.play(LiveGame::wait_after_replay)?;
            }
            let (stored_changes, stored_version) = (stored.changes.len(), entry.version());
            let stored_bytes = stored.changes.iter().map(Change::bytes).sum();
            let table = seating.map(Table::new);
            Ok(Self {
                entry,
                access,
                table,
                stored_changes,
                stored_bytes,
                stored_version,
                commands: stored.commands,
            })
        });
        rebuilding.await.map_err(|error| Code::Damaged.because(error))?
    }

    /// Reads again what others can change: the ratings, the chat and the players' names.
    pub async fn refresh(&mut self, store: &Store) -> Result<(), Refusal> {
        let id = self.entry.id();
        let (access, seating) =
            store.read(move |database| Ok((database.access(id)?, database.seating(id)?))).await?;
        self.access = access;
        if let (Some(table), Some(seating)) = (&mut self.table, seating) {
            self.entry.play(|game| {
                game.forget_names(|seat| seating.sitters[seat].id.is_none());
                Ok(())
            })?;
            table.seating = seating;
        }
        Ok(())
    }

    pub fn is_table(&self) -> bool {
        self.table.is_some()
    }

    pub fn is_over(&self) -> bool {
        self.entry.game().is_some_and(|game| game.result().is_some())
    }

    /// When the server must act on its own account.
    pub fn deadline(&self) -> Option<Instant> {
        let game = self.entry.game()?;
        self.table.as_ref().map_or(game.deadline(), |table| table.deadline(game))
    }

    pub fn stored_bytes(&self) -> usize {
        self.stored_bytes
    }

    pub fn has_stored(&self, command: &str) -> bool {
        self.commands.contains(command)
    }

    /// Stores the entry's new changes, and says whether there were any. After an error the entry is
    /// ahead of the database, and must be loaded again.
    pub async fn save(&mut self, store: &Store, command: Option<&str>) -> Result<bool, Refusal> {
        let changes = self.entry.take_changes();
        let (id, count, version) = (self.entry.id(), changes.len(), self.entry.version());
        if count == 0 {
            return Ok(false);
        }
        let ending = self.entry.game().filter(|_| self.is_table()).and_then(|game| game.round().ending());
        // A move at a table writes one row. The list catches up when the game ends.
        let is_news = if self.is_table() { ending.is_some() } else { version != self.stored_version };
        let bytes: usize = changes.iter().map(Change::bytes).sum();
        let commit = Commit {
            id,
            after: self.stored_changes,
            changes,
            command: command.map(str::to_owned),
            summary: is_news.then(|| self.entry.summary()),
            ending,
        };
        store.commit(commit).await?;
        self.stored_changes += count;
        self.stored_bytes += bytes;
        self.stored_version = version;
        self.commands.extend(command.map(str::to_owned));
        Ok(true)
    }
}
