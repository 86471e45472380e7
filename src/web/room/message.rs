//! What a room is told.

use serde::Deserialize;
use tokio::sync::mpsc;

use crate::record::NodeId;
use crate::round::{Action, Seat};
use crate::web::engine::Reviewed;
use crate::web::wire::{Progress, Refusal, ToPage, ToServer};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TabId(pub u64);

/// Where a tab that joins wants to look: at a node, or after so many moves.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Cursor {
    pub node: Option<NodeId>,
    pub ply: Option<usize>,
}

pub enum Message {
    Join {
        tab: TabId,
        cursor: Cursor,
        outbox: mpsc::Sender<ToPage>,
    },
    Leave {
        tab: TabId,
    },
    Command {
        tab: TabId,
        command: ToServer,
    },
    /// `job` tells the answer of a search from that of one which was called off.
    ComputerActed {
        job: u64,
        seat: Seat,
        actions: Result<Vec<Action>, Refusal>,
    },
    ReviewProgress {
        job: u64,
        progress: Progress,
    },
    Reviewed {
        job: u64,
        reviewed: Result<Reviewed, Refusal>,
    },
    Deleted,
}
