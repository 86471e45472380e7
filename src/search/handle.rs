//! Steers a running search from another thread.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

/// How long a search may think.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deadline {
    /// When the clock began to run.
    pub started: Instant,
    /// As in [`super::Limits`].
    pub time: Option<Duration>,
    pub pace: Option<Duration>,
}

impl Deadline {
    pub fn has_passed(&self) -> bool {
        self.time.is_some_and(|time| self.started.elapsed() >= time)
    }
}

/// Ends a search, or moves its deadline, while it runs. Clones steer the same search.
#[derive(Clone, Debug, Default)]
pub struct Handle(Arc<Signals>);

#[derive(Debug, Default)]
struct Signals {
    is_stopped: AtomicBool,
    /// Spares the search the lock while no deadline has been set.
    has_deadline: AtomicBool,
    deadline: Mutex<Option<Deadline>>,
}

impl Handle {
    /// Cannot be taken back.
    pub fn stop(&self) {
        self.0.is_stopped.store(true, Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.0.is_stopped.load(Relaxed)
    }

    /// Takes the place of the time and pace that the search began with.
    pub fn set_deadline(&self, deadline: Deadline) {
        *self.lock() = Some(deadline);
        self.0.has_deadline.store(true, Relaxed);
    }

    pub fn deadline(&self) -> Option<Deadline> {
        if self.0.has_deadline.load(Relaxed) { *self.lock() } else { None }
    }

    fn lock(&self) -> MutexGuard<'_, Option<Deadline>> {
        self.0.deadline.lock().expect("no thread panics with the lock")
    }
}
