//! What a game between two people on a site has besides its moves.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::library::EntryId;
use super::people::Person;
use crate::round::{Pending, Seat};

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct TableSeat {
    /// With the rating from before the game.
    pub person: Person,
    /// What the game did to that rating.
    pub change: Option<i32>,
    pub present: bool,
    /// While this seat is away and to act: how long until the other may claim the game, at the moment of sending.
    pub claim_in_ms: Option<u64>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct TableView {
    pub first: TableSeat,
    pub second: TableSeat,
    pub proposal: Option<Pending>,
    pub may_abort: bool,
    pub rematch_by: Option<Seat>,
    /// The next game, once both have asked for it.
    pub rematch: Option<EntryId>,
    pub watchers: usize,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ChatLine {
    pub id: i64,
    pub seat: Seat,
    pub text: String,
}

/// What a table tells one tab alone. It comes before the first snapshot, and whenever it changes.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Place {
    /// Null for a watcher.
    pub seat: Option<Seat>,
    /// Empty for a watcher. While `muted`, it leaves out the opponent's lines.
    pub chat: Vec<ChatLine>,
    pub muted: bool,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum TableCommand {
    /// Ends the game without a result, until both seats have had a turn.
    Abort,
    /// Ends the game of an opponent who has left.
    Claim {
        draw: bool,
    },
    Rematch {
        on: bool,
    },
    Chat {
        text: String,
    },
    Mute {
        on: bool,
    },
}
