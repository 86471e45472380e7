//! An entry in memory, kept in step with the database.

use std::collections::HashSet;

use tokio::task::spawn_blocking;

use crate::web::entry::{Entry, LiveGame};
use crate::web::store::{Commit, Store};
use crate::web::wire::{Code, EntryId, Refusal};

pub struct Ledger {
    pub entry: Entry,
    stored_changes: usize,
    stored_version: u32,
    /// The ids of the commands whose changes are stored.
    commands: HashSet<String>,
}

impl Ledger {
    /// A game that was under way comes back paused, at the time of its last stored event.
    pub async fn load(store: &Store, id: EntryId) -> Result<Self, Refusal> {
        let stored = store.call(move |database| database.load(id)).await?;
        let rebuilding = spawn_blocking(move || {
            let mut entry = stored.rebuild()?;
            if entry.game().is_some() {
                entry.play(LiveGame::wait_after_replay)?;
            }
            let (stored_changes, stored_version) = (stored.changes.len(), entry.version());
            Ok(Self { entry, stored_changes, stored_version, commands: stored.commands })
        });
        rebuilding.await.map_err(|error| Code::Damaged.because(error))?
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
        let commit = Commit {
            after: self.stored_changes,
            changes,
            command: command.map(str::to_owned),
            summary: (version != self.stored_version).then(|| self.entry.summary()),
        };
        store.call(move |database| database.commit(id, &commit)).await?;
        self.stored_changes += count;
        self.stored_version = version;
        self.commands.extend(command.map(str::to_owned));
        Ok(true)
    }
}
