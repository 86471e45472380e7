//! Ending a long command cleanly when it is told to stop.

use anyhow::{Context, Result};

/// Calls `handler` on Ctrl-C, on a request to terminate, and on a hang-up unless that is ignored,
/// as it is under `nohup`.
pub fn on_interrupt(handler: impl FnMut() + Send + 'static) -> Result<()> {
    #[cfg(unix)]
    let was_ignored = ignore_hang_up();
    ctrlc::set_handler(handler).context("cannot catch Ctrl-C")?;
    #[cfg(unix)]
    if was_ignored {
        ignore_hang_up();
    }
    Ok(())
}

/// Tells whether it was ignored already.
#[cfg(unix)]
fn ignore_hang_up() -> bool {
    // SAFETY: ignoring a signal installs no code.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}
