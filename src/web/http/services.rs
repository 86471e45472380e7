//! What the routes share.

use std::sync::Arc;

use tokio::sync::Semaphore;

use crate::analysis::book::Book;
use crate::web::engine::Searches;
use crate::web::limits;
use crate::web::room::Rooms;
use crate::web::store::{Database, Store};
use crate::web::wire::Warning;

#[derive(Clone)]
pub struct Services {
    pub store: Store,
    pub rooms: Rooms,
    pub searches: Searches,
    pub book: Option<Arc<Book>>,
    /// About the JSON games that could not be taken in.
    pub warnings: Arc<[Warning]>,
    pub sockets: Arc<Semaphore>,
    /// One file is read or written at a time, since each is held in memory.
    pub transfers: Arc<Semaphore>,
}

impl Services {
    pub fn new(database: Database, book: Option<Book>, warnings: Vec<Warning>) -> Self {
        let (store, searches) = (Store::new(database), Searches::default());
        Self {
            rooms: Rooms::new(store.clone(), searches.clone()),
            store,
            searches,
            book: book.map(Arc::new),
            warnings: warnings.into(),
            sockets: Arc::new(Semaphore::new(limits::SOCKETS)),
            transfers: Arc::new(Semaphore::new(1)),
        }
    }
}
