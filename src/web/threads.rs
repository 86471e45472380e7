//! Keeps slow work away from the threads that answer the tabs.

use std::thread;

use tokio::sync::oneshot;

use super::wire::{Code, Refusal};

/// Runs the work on a thread of its own. One that `yields` gets what processor time the others leave.
pub async fn run<T: Send + 'static>(
    yields: bool,
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    let (sender, outcome) = oneshot::channel();
    let started = thread::Builder::new().spawn(move || {
        if yields {
            lower_priority();
        }
        drop(sender.send(work()));
    });
    started.map_err(|error| Code::Busy.because(format!("no thread could be started: {error}")))?;
    outcome.await.map_err(|_| Code::NoEngine.because("the work failed"))?
}

/// On other systems the call would lower the whole process.
fn lower_priority() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
}
