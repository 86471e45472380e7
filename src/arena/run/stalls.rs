//! Notices when this program has been stopped and continued, as by Ctrl-Z and `fg`. The engines'
//! clocks ran on meanwhile, so the games that were under way cannot count.

use std::sync::atomic::{AtomicU32, Ordering};

static STALLS: AtomicU32 = AtomicU32::new(0);

#[cfg(unix)]
pub fn watch() {
    extern "C" fn note(_: libc::c_int) {
        STALLS.fetch_add(1, Ordering::SeqCst);
    }

    // SAFETY: the handler only adds to an atomic, which is safe at any moment.
    unsafe { libc::signal(libc::SIGCONT, note as *const () as libc::sighandler_t) };
}

/// Windows has no job control.
#[cfg(not(unix))]
pub fn watch() {}

pub fn count() -> u32 {
    STALLS.load(Ordering::SeqCst)
}
