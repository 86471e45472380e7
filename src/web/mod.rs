//! The server behind `fivefold play`. It owns every game and study; the page draws what it is sent.
//!
//! Each part uses only those after it: `http` (routes and sockets), `room` (a task for each open entry),
//! `engine` (searches), `store` (SQLite), `entry` (games and trees, without I/O), `wire` (the messages).

mod engine;
mod entry;
mod files;
mod http;
mod json_games;
pub mod limits;
mod room;
mod store;
pub mod wire;

use std::io;
use std::net::TcpListener;
use std::path::Path;

use crate::analysis::book::Book;
use store::Database;
use wire::Warning;

pub struct Server {
    database: Database,
    warnings: Vec<Warning>,
}

impl Server {
    /// Opens the folder's database, and takes in the JSON games that lie there.
    pub fn open(folder: &Path) -> anyhow::Result<Self> {
        let mut database = Database::open(folder)?;
        let warnings = json_games::take_in(folder, &mut database)?;
        database.forget_unlisted(entry::timestamp() - limits::UNLISTED_LIFE.as_millis() as i64)?;
        Ok(Self { database, warnings })
    }

    /// What could not be taken in.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Serves until the process ends. The explorer shows the book's values.
    pub fn serve(self, listener: TcpListener, book: Option<Book>) -> io::Result<()> {
        let reach = http::Reach::of(listener.local_addr()?.ip());
        let router = http::router(http::Services::new(self.database, book, self.warnings), reach);
        listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async { http::accept(tokio::net::TcpListener::from_std(listener)?, router).await })
    }
}
