//! Every limit of the server. docs/play.md states them.

use std::time::Duration;

/// A file to open. One is received at a time.
pub const FILE_BYTES: usize = 64 << 20;
/// Any other request, and a socket's message.
pub const REQUEST_BYTES: usize = 128 << 10;
/// Beyond this many, the oldest connection is closed. Sockets do not count.
pub const CONNECTIONS: usize = 128;
/// Open tabs.
pub const SOCKETS: usize = 256;
/// How long a client may stall in a request.
pub const STALL_TIME: Duration = Duration::from_secs(10);
/// How long a whole file may take to arrive.
pub const UPLOAD_TIME: Duration = Duration::from_secs(120);
/// How often a socket hears from the server.
pub const BEAT: Duration = Duration::from_secs(2);
/// A socket that answers no ping for this long is closed.
pub const SILENCE: Duration = Duration::from_secs(30);
/// How long a game goes on after its last tab has left, so that a reload does not pause it.
pub const LINGER: Duration = Duration::from_secs(3);

pub const PAGE_SIZE: u32 = 30;
pub const SEARCH_WORDS: usize = 8;
pub const TREE_NODES: usize = 2_000_000;
pub const NAME_CHARS: usize = 100;
pub const COMMENT_CHARS: usize = 10_000;
pub const LABEL_CHARS: usize = 20;
pub const COMMAND_ID_BYTES: usize = 40;
/// A blank game, or a position link that was only looked at, is forgotten after this long.
pub const UNLISTED_LIFE: Duration = Duration::from_secs(30 * 24 * 3600);

/// Searches at once, each on one thread with its own hash table.
pub const SEARCHES: usize = 8;
pub const HASH_BYTES: usize = 32 << 20;
/// How long a search or a file waits for a place before it is refused.
pub const QUEUE_TIME: Duration = Duration::from_secs(3);
pub const MOVE_TIME: Duration = Duration::from_secs(3);
pub const ANALYSIS_TIME: Duration = Duration::from_secs(120);
pub const REVIEW_TIME: Duration = Duration::from_secs(60);
