//! Starts as many of a search's threads as the system has room for.

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::memory::has_room;

/// A thread's stack, board and history.
const WORKING_BYTES: usize = 8 << 20;
/// The GNU C library also sets a heap aside for each thread, which counts under `ulimit -v`.
const HEAP_BYTES: usize = if cfg!(all(target_os = "linux", target_env = "gnu")) { 64 << 20 } else { 0 };

/// Up to `wanted` threads, or `None` if not even one fits.
pub fn start_helpers(wanted: usize) -> Option<ThreadPool> {
    let mut count = wanted;
    while count > 0 {
        // A failed allocation aborts, so the threads may take only half of the room that is left.
        if has_room(count.saturating_mul(2 * (WORKING_BYTES + HEAP_BYTES)))
            && let Ok(pool) = ThreadPoolBuilder::new().num_threads(count).build()
        {
            return Some(pool);
        }
        count /= 2;
    }
    None
}

/// The memory that the hash table must leave to this many threads.
pub fn working_bytes(threads: usize) -> usize {
    threads * WORKING_BYTES
}
