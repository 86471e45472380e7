//! A connection to the database, and its schema.

use std::fs::{self, OpenOptions};
use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use rusqlite::{Connection, OpenFlags, Transaction, TransactionBehavior};
use rusqlite_migration::{M, Migrations};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::web::wire::{Code, Refusal};

/// SQLite's `user_version` counts those that have run. Add to the end, and never edit a released one.
const MIGRATIONS: &[M] =
    &[M::up(include_str!("migrations/1-entries.sql")), M::up(include_str!("migrations/2-people.sql"))];
/// How long to wait for another server on the same folder.
const BUSY_TIME: Duration = Duration::from_secs(10);
const CACHE_KIB: i32 = 32 << 10;

const CACHED_STATEMENTS: usize = 64;

pub struct Database {
    pub(super) connection: Connection,
}

impl Database {
    pub const FILE_NAME: &str = "fivefold.sqlite";

    /// Creates the folder and the database if need be, and brings the schema up to date.
    pub fn open(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder)?;
        let path = folder.join(Self::FILE_NAME);
        create_private(&path)?;
        let mut connection = Connection::open(path)?;
        connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
        connection.busy_timeout(BUSY_TIME)?;
        let version: u32 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
        if version as usize > MIGRATIONS.len() {
            bail!("{} has version {version}, and needs a newer Fivefold", Self::FILE_NAME);
        }
        connection.pragma_update(None, "journal_mode", "wal")?;
        // A move that was acknowledged survives a power cut too.
        connection.pragma_update(None, "synchronous", "full")?;
        connection.pragma_update(None, "journal_size_limit", 16 << 20)?;
        connection.pragma_update(None, "cache_size", -CACHE_KIB)?;
        Migrations::from_slice(MIGRATIONS).to_latest(&mut connection)?;
        connection.pragma_update(None, "foreign_keys", true)?;
        Ok(Self { connection })
    }

    /// Writes a whole database, as it is at one moment, to a new file. A server may be using it.
    pub fn back_up(folder: &Path, copy: &Path) -> Result<()> {
        let path = folder.join(Self::FILE_NAME);
        let connection = Connection::open_with_flags(&path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        connection.busy_timeout(BUSY_TIME)?;
        let copy = std::path::absolute(copy)?;
        let draft = tempfile::NamedTempFile::new_in(copy.parent().context("that is no file's name")?)?;
        connection.execute("VACUUM INTO ?", [draft.path().to_str().context("the path is not UTF-8")?])?;
        draft.as_file().sync_all()?;
        draft.persist_noclobber(copy).map_err(|failure| failure.error)?;
        Ok(())
    }

    /// Moves all that the write-ahead log holds into the database's own file.
    pub fn checkpoint(&mut self) -> Result<(), Refusal> {
        Ok(self.connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()))?)
    }

    /// The work sees the database as it is at one moment.
    pub(super) fn read<T>(&self, work: impl FnOnce(&Self) -> Result<T, Refusal>) -> Result<T, Refusal> {
        let _moment = self.connection.unchecked_transaction()?;
        work(self)
    }

    /// Does all of the work, or none of it.
    pub(super) fn write<T>(
        &mut self,
        work: impl FnOnce(&Transaction) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let transaction = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let result = work(&transaction)?;
        transaction.commit()?;
        Ok(result)
    }
}

/// Makes an empty file that only its owner can read, unless there is one. SQLite's other files follow it.
fn create_private(path: &Path) -> std::io::Result<()> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    match options.write(true).create_new(true).open(path) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(error),
        _ => Ok(()),
    }
}

impl From<rusqlite::Error> for Refusal {
    fn from(error: rusqlite::Error) -> Self {
        Code::Storage.because(format!("the database failed: {error}"))
    }
}

pub(super) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("only plain data is stored")
}

pub(super) fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, Refusal> {
    serde_json::from_str(text).map_err(|error| Code::Damaged.because(format!("damaged data: {error}")))
}
