//! The places in which searches run.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Semaphore;
use tokio::task::AbortHandle;
use tokio::time::timeout;

use crate::search::{Config, Handle, Searcher};
use crate::web::limits::{self, Capacity};
use crate::web::quotas::Quotas;
use crate::web::threads;
use crate::web::viewer::PersonId;
use crate::web::wire::{Code, Refusal};

/// Each has places of its own, so that analysis never holds up the computer's move.
#[derive(Clone, Copy, Debug, Hash)]
pub enum Purpose {
    Move,
    Study,
}

#[derive(Clone)]
pub struct Searches {
    places: [Arc<Semaphore>; 2],
    capacity: &'static Capacity,
    quotas: Quotas,
}

impl Searches {
    pub fn new(capacity: &'static Capacity, quotas: Quotas) -> Self {
        Self { places: [(); 2].map(|()| Arc::new(Semaphore::new(limits::SEARCHES))), capacity, quotas }
    }

    pub fn queue(&self, purpose: Purpose, person: Option<PersonId>) -> Queue {
        let share = person.map(|person| self.quotas.share((purpose, person), limits::SEARCHES_PER_PERSON));
        Queue {
            gates: share.into_iter().chain([self.places[purpose as usize].clone()]).collect(),
            capacity: self.capacity,
            patience: self.capacity.queue_time,
        }
    }
}

/// The way to a place for one search.
pub struct Queue {
    /// A person's own share first, so that they hold no place while they wait for it.
    gates: Vec<Arc<Semaphore>>,
    pub capacity: &'static Capacity,
    pub patience: Duration,
}

impl Queue {
    /// Waits for a place, and runs the work there. Dropping the future stops the search.
    pub async fn run<T: Send + 'static>(
        self,
        work: impl FnOnce(&Handle) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let mut places = Vec::new();
        let waiting = async {
            for gate in self.gates {
                places.push(gate.acquire_owned().await);
            }
        };
        timeout(self.patience, waiting)
            .await
            .map_err(|_| Code::Busy.because("too many searches are running"))?;
        let guard = StopOnDrop(Handle::default());
        let handle = guard.0.clone();
        threads::run(self.capacity.searches_yield, move || {
            let _places = places;
            work(&handle)
        })
        .await
    }
}

struct StopOnDrop(Handle);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

/// A task that ends when this is dropped, and its search with it.
pub struct Job(AbortHandle);

impl Job {
    pub fn start(task: impl Future<Output = ()> + Send + 'static) -> Self {
        Self(tokio::spawn(task).abort_handle())
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.0.abort();
    }
}

pub(super) fn searcher() -> Searcher {
    Searcher::new(Config { hash_bytes: limits::HASH_BYTES, ..Config::default() })
}
