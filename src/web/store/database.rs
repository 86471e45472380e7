//! The connection, its schema, and the queue for it.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use rusqlite::{Connection, Transaction, TransactionBehavior};
use rusqlite_migration::{M, Migrations};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::Mutex;

use crate::web::wire::{Code, Refusal};

/// SQLite's `user_version` counts those that have run. Add to the end, and never edit a released one.
const MIGRATIONS: &[M] = &[M::up(include_str!("migrations/1-entries.sql"))];
/// How long to wait for another server on the same folder.
const BUSY_TIME: Duration = Duration::from_secs(10);
const CACHE_KIB: i32 = 32 << 10;

pub struct Database {
    pub(super) connection: Connection,
}

impl Database {
    pub const FILE_NAME: &str = "fivefold.sqlite";

    /// Creates the folder and the database if need be, and brings the schema up to date.
    pub fn open(folder: &Path) -> Result<Self> {
        std::fs::create_dir_all(folder)?;
        let mut connection = Connection::open(folder.join(Self::FILE_NAME))?;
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

/// The database, shared by all tasks. They get it in the order in which they ask.
#[derive(Clone)]
pub struct Store(Arc<Mutex<Database>>);

impl Store {
    pub fn new(database: Database) -> Self {
        Self(Arc::new(Mutex::new(database)))
    }

    /// Runs the work away from the thread that answers the tabs.
    pub async fn call<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Database) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let mut database = self.0.clone().lock_owned().await;
        let finished = tokio::task::spawn_blocking(move || work(&mut database)).await;
        finished.map_err(|error| Code::Storage.because(error))?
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
