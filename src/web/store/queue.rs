//! How tasks share the database: one thread writes, and reading never waits for it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, mpsc};
use std::{io, iter, thread};

use tokio::sync::{Mutex, oneshot};

use super::database::Database;
use super::entries::Commit;
use crate::web::wire::{Code, Refusal};

enum Errand {
    Commit(Box<Commit>, oneshot::Sender<Result<(), Refusal>>),
    Other(Box<dyn FnOnce(&mut Database) + Send>),
}

#[derive(Clone)]
pub struct Store {
    writer: mpsc::Sender<Errand>,
    reader: Arc<Mutex<Database>>,
}

impl Store {
    /// Takes two connections to one database.
    pub fn start(mut writer: Database, reader: Database) -> io::Result<Self> {
        let (sender, errands) = mpsc::channel();
        thread::Builder::new().name("database".into()).spawn(move || {
            while let Ok(first) = errands.recv() {
                let waiting = iter::once(first).chain(errands.try_iter()).collect();
                // Those who wait learn of a panic when their channels close.
                drop(catch_unwind(AssertUnwindSafe(|| run_errands(&mut writer, waiting))));
            }
        })?;
        Ok(Self { writer: sender, reader: Arc::new(Mutex::new(reader)) })
    }

    /// Sees all that was written before it is called.
    pub async fn read<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Database) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let database = self.reader.clone().lock_owned().await;
        tokio::task::spawn_blocking(move || database.read(work)).await.map_err(|_| failed())?
    }

    pub async fn write<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Database) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (sender, outcome) = oneshot::channel();
        let errand = Errand::Other(Box::new(move |database| drop(sender.send(work(database)))));
        self.writer.send(errand).map_err(|_| failed())?;
        outcome.await.map_err(|_| failed())?
    }

    /// Returns once the changes are on the disk.
    pub async fn commit(&self, commit: Commit) -> Result<(), Refusal> {
        let (sender, outcome) = oneshot::channel();
        self.writer.send(Errand::Commit(Box::new(commit), sender)).map_err(|_| failed())?;
        outcome.await.map_err(|_| failed())?
    }
}

/// The moves that came in during one write to the disk go first, and share the next one.
fn run_errands(database: &mut Database, errands: Vec<Errand>) {
    let (mut commits, mut answers, mut others) = (Vec::new(), Vec::new(), Vec::new());
    for errand in errands {
        match errand {
            Errand::Commit(commit, answer) => {
                commits.push(*commit);
                answers.push(answer);
            }
            Errand::Other(work) => others.push(work),
        }
    }
    let are_all_stored = commits.len() > 1 && database.commit(&commits).is_ok();
    for (alone, answer) in commits.chunks(1).zip(answers) {
        // One entry's failure is not the others'.
        drop(answer.send(if are_all_stored { Ok(()) } else { database.commit(alone) }));
    }
    for work in others {
        work(database);
    }
}

fn failed() -> Refusal {
    Code::Storage.because("the database failed")
}
