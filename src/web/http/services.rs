//! What the routes share.

use std::ops::Deref;
use std::sync::Arc;

use tokio::sync::{Semaphore, broadcast};

use super::caller::Front;
use crate::analysis::book::Book;
use crate::web::limits;
use crate::web::room::{Context, Rooms};
use crate::web::store::Database;
use crate::web::viewer::{Access, PersonId, Viewer};
use crate::web::wire::{EntryId, Refusal, Warning};

#[derive(Clone)]
pub struct Services {
    context: Context,
    pub rooms: Rooms,
    pub front: Front,
    pub book: Option<Arc<Book>>,
    /// About the JSON games that could not be taken in.
    pub warnings: Arc<[Warning]>,
    pub sockets: Arc<Semaphore>,
    pub transfers: Arc<Semaphore>,
    pub hashings: Arc<Semaphore>,
    /// Names each person whose logins or rights have changed. Their sockets then check their own.
    pub changed_people: broadcast::Sender<PersonId>,
}

impl Services {
    pub fn new(
        context: Context,
        rooms: Rooms,
        front: Front,
        book: Option<Book>,
        warnings: Vec<Warning>,
    ) -> Self {
        let places = |count| Arc::new(Semaphore::new(count));
        Self {
            sockets: places(context.capacity.sockets),
            transfers: places(context.capacity.transfers),
            hashings: places(limits::HASHINGS),
            context,
            rooms,
            front,
            book: book.map(Arc::new),
            warnings: warnings.into(),
            changed_people: broadcast::Sender::new(256),
        }
    }

    /// Whose an entry is, if the viewer may see it.
    pub async fn admit(&self, viewer: &Viewer, id: EntryId) -> Result<Access, Refusal> {
        let access = self.store.read(move |database| database.access(id)).await?;
        access.admit(viewer).map(|()| access)
    }

    /// Changes a person's logins or rights. Their sockets hear of it even if whoever asked hangs up.
    pub async fn write_about<T: Send + 'static>(
        &self,
        person: PersonId,
        work: impl FnOnce(&mut Database) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let changes = self.changed_people.clone();
        self.store.write(move |database| work(database).inspect(|_| _ = changes.send(person))).await
    }
}

impl Deref for Services {
    type Target = Context;

    fn deref(&self) -> &Context {
        &self.context
    }
}
