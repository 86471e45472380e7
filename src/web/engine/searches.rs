//! The places in which searches run.

use std::sync::Arc;

use tokio::sync::Semaphore;
use tokio::task::{AbortHandle, spawn_blocking};
use tokio::time::timeout;

use crate::search::{Config, Handle, Searcher};
use crate::web::limits;
use crate::web::wire::{Code, Refusal};

#[derive(Clone)]
pub struct Searches(Arc<Semaphore>);

impl Default for Searches {
    fn default() -> Self {
        Self(Arc::new(Semaphore::new(limits::SEARCHES)))
    }
}

impl Searches {
    /// Waits for a place, and runs the work there. Dropping the future stops the search.
    pub async fn run<T: Send + 'static>(
        self,
        work: impl FnOnce(&Handle) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let busy = |_| Code::Busy.because(format!("{} searches are running already", limits::SEARCHES));
        let place = timeout(limits::QUEUE_TIME, self.0.acquire_owned()).await.map_err(busy)?;
        let guard = StopOnDrop(Handle::default());
        let handle = guard.0.clone();
        let search = spawn_blocking(move || {
            let _place = place;
            work(&handle)
        });
        search.await.map_err(|_| Code::NoEngine.because("the engine failed"))?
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
