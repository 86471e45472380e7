//! Every limit of the server. docs/play.md and docs/serve.md state them.

use std::time::Duration;

const fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

const HOUR: u64 = 3600;
const DAY: u64 = 24 * HOUR;

/// The limits that differ between one person's board and a site that strangers can reach.
pub struct Capacity {
    /// A file to open.
    pub file_bytes: usize,
    pub games_in_file: usize,
    /// Files that are read or written at once. Each is held in memory.
    pub transfers: usize,
    /// How long a request may take, from its first byte to the last of its answer.
    pub request_time: Duration,
    /// Beyond this many, the oldest connection is closed. Sockets do not count.
    pub connections: usize,
    pub sockets: usize,
    /// What the edits and proposals of one entry may come to.
    pub change_bytes: usize,
    /// How long a search or a file waits for a place before it is refused.
    pub queue_time: Duration,
    pub move_time: Duration,
    pub analysis_time: Duration,
    /// Whether searches leave the processor to whatever else wants it.
    pub searches_yield: bool,
}

pub const LOCAL: Capacity = Capacity {
    file_bytes: 64 << 20,
    games_in_file: usize::MAX,
    transfers: 1,
    request_time: seconds(600),
    connections: 128,
    sockets: 256,
    change_bytes: usize::MAX,
    queue_time: seconds(3),
    move_time: seconds(3),
    analysis_time: seconds(120),
    searches_yield: false,
};

pub const SITE: Capacity = Capacity {
    file_bytes: 1 << 20,
    games_in_file: 200,
    transfers: 8,
    request_time: seconds(60),
    connections: 1024,
    sockets: 20_000,
    change_bytes: 2 << 20,
    queue_time: seconds(20),
    move_time: seconds(1),
    analysis_time: seconds(5),
    searches_yield: true,
};

/// Any request but a file, and a socket's message.
pub const REQUEST_BYTES: usize = 64 << 10;
/// How long a client may stall in a request.
pub const STALL_TIME: Duration = seconds(10);
/// How often a socket hears from the server.
pub const BEAT: Duration = seconds(2);
/// A socket that answers no ping for this long is closed.
pub const SILENCE: Duration = seconds(20);
/// How long a game goes on after its last tab has left, so that a reload does not pause it.
pub const LINGER: Duration = seconds(3);

pub const PAGE_SIZE: u32 = 30;
pub const SEARCH_WORDS: usize = 8;
pub const TREE_NODES: usize = 2_000_000;
pub const NAME_CHARS: usize = 100;
pub const COMMENT_CHARS: usize = 10_000;
pub const LABEL_CHARS: usize = 20;
pub const COMMAND_ID_BYTES: usize = 40;
/// A blank game, or a position link that was only looked at, is forgotten after this long.
pub const UNLISTED_LIFE: Duration = seconds(30 * DAY);

/// Searches at once for the computer's moves, and as many for study. Each has one thread and a table.
pub const SEARCHES: usize = 4;
pub const HASH_BYTES: usize = 32 << 20;
pub const REVIEW_TIME: Duration = seconds(60);

// The rest are a site's alone.

pub const USER_NAME_CHARS: (usize, usize) = (2, 20);
pub const PASSWORD_CHARS: (usize, usize) = (8, 128);
/// Each takes 19 MiB.
pub const HASHINGS: usize = 2;
pub const LOGIN_LIFE: Duration = seconds(30 * DAY);
/// How often an open socket's login is looked up again.
pub const LOGIN_CHECK: Duration = seconds(HOUR / 2);
pub const SOCKETS_PER_PERSON: usize = 32;
pub const SOCKETS_PER_ADDRESS: usize = 400;
pub const SEARCHES_PER_PERSON: usize = 2;
pub const TRANSFERS_PER_ADDRESS: usize = 4;
/// Studies, and games against the computer.
pub const ENTRIES_PER_PERSON: usize = 5000;
/// What those may come to as SGF, before their edits; and what one of them may.
pub const BYTES_PER_PERSON: usize = 50 << 20;
pub const BYTES_PER_ENTRY: usize = 1 << 20;
pub const OFFERS_PER_PERSON: usize = 5;
pub const OFFER_LIFE: Duration = seconds(DAY);
pub const CHAT_CHARS: usize = 200;
/// Of one player in one game.
pub const CHAT_LINES: usize = 100;

/// A game is aborted unless both seats have had a turn by then.
pub const FIRST_TURNS_TIME: Duration = seconds(300);
/// After a restart the clocks wait this long for both players.
pub const RESTART_WAIT: Duration = seconds(30);
/// A game can be claimed once the opponent has been away for a tenth of its time, within these bounds.
pub const ABSENCE: (Duration, Duration) = (seconds(10), seconds(120));
/// Lag is refunded from a quota that starts full, and gains a little with each turn.
pub const LAG_QUOTA: Duration = Duration::from_millis(700);
pub const LAG_GAIN: Duration = Duration::from_millis(150);

/// So many at once, and then one more each time that `every` has passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rate {
    pub of: &'static str,
    pub burst: u32,
    pub every: Duration,
}

const fn rate(of: &'static str, burst: u32, milliseconds: u64) -> Rate {
    Rate { of, burst, every: Duration::from_millis(milliseconds) }
}

// For each address. A class of forty can arrive at once.
pub const REQUESTS: Rate = rate("requests", 6000, 10);
pub const SIGN_INS: Rate = rate("attempts to sign in", 120, 1000);
pub const REGISTRATIONS: Rate = rate("registrations", 120, 60_000);
pub const GUESTS: Rate = rate("new guests", 120, 60_000);
/// For each name at an address.
pub const PASSWORD_TRIES: Rate = rate("tries of a password", 10, 60_000);

// For each person.
pub const OFFERS: Rate = rate("offers", 20, 5000);
pub const NEW_ENTRIES: Rate = rate("new games and studies", 30, 5000);
pub const CHAT: Rate = rate("messages", 8, 2000);
pub const PROPOSALS: Rate = rate("proposals", 8, 20_000);
pub const ENGINE: Rate = rate("searches", 100, 1000);
pub const CHANGES: Rate = rate("moves and edits", 300, 250);
pub const EXPORTS: Rate = rate("exports", 3, 600_000);
/// For each socket. A faster page is slowed down, not refused.
pub const MESSAGES: Rate = rate("messages", 500, 20);
