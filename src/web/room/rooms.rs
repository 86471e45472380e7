//! The rooms that are open, and the life of each.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep_until};

use super::context::Context;
use super::message::{Message, text_of};
use super::task::Room;

use crate::web::limits;

use crate::web::wire::{Code, EntryId, Refusal, ToPage};

const INBOX_MESSAGES: usize = 16;

#[derive(Clone)]
pub struct Rooms {
    open: Arc<Mutex<HashMap<EntryId, mpsc::Sender<Message>>>>,
    context: Context,
}

impl Rooms {
    pub fn new(context: Context) -> Self {
        Self { open: Arc::default(), context }
    }

    /// The inbox of an entry's room, which is opened if need be. It stays open while this is held.
    pub fn enter(&self, id: EntryId) -> mpsc::Sender<Message> {
        let open_room = || {
            let (sender, inbox) = mpsc::channel(INBOX_MESSAGES);
            tokio::spawn(self.clone().host(id, sender.downgrade(), inbox));
            sender
        };
        let mut open = self.lock();
        // Only a room that has panicked is listed with a closed inbox.
        if open.get(&id).is_some_and(mpsc::Sender::is_closed) {
            open.remove(&id);
        }
        open.entry(id).or_insert_with(open_room).clone()
    }

    pub async fn delete(&self, id: EntryId) -> Result<(), Refusal> {
        let rooms = self.clone();
        // The room and the hall must hear of it even if whoever asked hangs up.
        let deleting = tokio::spawn(async move {
            rooms.context.store.write(move |database| database.delete(id)).await?;
            rooms.context.hall.finish(id);
            rooms.refresh(id).await;
            Ok(())
        });
        deleting.await.map_err(|error| Code::Storage.because(error))?
    }

    /// Tells an entry's room, if it is open, that the database has changed under it.
    pub async fn refresh(&self, id: EntryId) {
        let room = self.lock().get(&id).cloned();
        if let Some(room) = room {
            drop(room.send(Message::Changed).await);
        }
    }

    /// Stops every clock, and returns once that is stored.
    pub async fn stop(&self) {
        let rooms: Vec<_> = self.lock().values().cloned().collect();
        let mut answers = Vec::new();
        for room in rooms {
            let (stopped, answer) = oneshot::channel();
            drop(room.send(Message::Stop(stopped)).await);
            answers.push(answer);
        }
        for answer in answers {
            let _ = answer.await;
        }
    }

    async fn host(self, id: EntryId, own: mpsc::WeakSender<Message>, mut inbox: mpsc::Receiver<Message>) {
        let refusal = match Room::open(id, self.context.clone(), own).await {
            Ok(mut room) => match self.attend(id, &mut room, &mut inbox).await {
                Ok(()) => return,
                Err(refusal) => {
                    room.refuse_all(&refusal);
                    refusal
                }
            },
            Err(refusal) => refusal,
        };
        self.lock().remove(&id);
        inbox.close();
        while let Some(message) = inbox.recv().await {
            if let Message::Join { outbox, .. } = message {
                drop(outbox.try_send(text_of(&ToPage::Refused { id: None, refusal: refusal.clone() })));
            }
        }
    }

    /// Runs until the room has been empty for a while. An error means that the entry is out of reach.
    async fn attend(
        &self,
        id: EntryId,
        room: &mut Room,
        inbox: &mut mpsc::Receiver<Message>,
    ) -> Result<(), Refusal> {
        let mut closing_time = None;
        loop {
            closing_time = room.is_idle().then(|| closing_time.unwrap_or(Instant::now() + limits::LINGER));
            tokio::select! {
                Some(message) = inbox.recv() => room.receive(message).await?,
                () = wait_until(room.deadline().map(Instant::from_std)) => room.keep_time().await?,
                () = wait_until(closing_time) => {
                    room.rest().await?;
                    if self.close_if_unused(id, inbox) {
                        return Ok(());
                    }
                    closing_time = None;
                }
            }
        }
    }

    /// The lock keeps anyone from entering meanwhile, so no message is lost.
    fn close_if_unused(&self, id: EntryId, inbox: &mpsc::Receiver<Message>) -> bool {
        let mut open = self.lock();
        let is_unused = inbox.sender_strong_count() == 1 && inbox.is_empty();
        if is_unused {
            open.remove(&id);
        }
        is_unused
    }

    fn lock(&self) -> std::sync::MutexGuard<'_, HashMap<EntryId, mpsc::Sender<Message>>> {
        self.open.lock().expect("nothing panics under this lock")
    }
}

async fn wait_until(moment: Option<Instant>) {
    match moment {
        Some(moment) => sleep_until(moment).await,
        None => std::future::pending().await,
    }
}
