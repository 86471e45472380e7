//! Every limit of the server. docs/play.md states them.

use std::time::Duration;

/// A file to open.
pub const FILE_BYTES: usize = 1 << 20;
/// Any other request.
pub const REQUEST_BYTES: usize = 128 << 10;
/// Games in a file to open, and games in the store.
pub const GAMES: usize = 2000;
/// Longer names from files are cut.
pub const NAME_CHARS: usize = 100;

/// Searches at once, each on one thread with its own hash table.
pub const SEARCHES: usize = 8;
pub const HASH_BYTES: usize = 32 << 20;
/// How long a search waits for a place before it is refused.
pub const QUEUE_TIME: Duration = Duration::from_secs(3);
/// How long a new socket may take to say what it wants.
pub const ORDER_TIME: Duration = Duration::from_secs(10);

pub const MOVE_TIME: Duration = Duration::from_secs(3);
pub const ANALYSIS_TIME: Duration = Duration::from_secs(120);
pub const REVIEW_TIME: Duration = Duration::from_secs(60);
