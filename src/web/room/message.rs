//! What a room is told.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::sync::{mpsc, oneshot};

use crate::record::NodeId;
use crate::round::{Action, Seat};
use crate::web::engine::Reviewed;
use crate::web::viewer::Viewer;
use crate::web::wire::{Progress, Refusal, ToServer};

/// A message for pages. It is written once, however many tabs it goes to.
pub type Text = Arc<str>;

pub fn text_of(message: &impl Serialize) -> Text {
    serde_json::to_string(message).expect("messages are plain data").into()
}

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
        viewer: Viewer,
        cursor: Cursor,
        outbox: mpsc::Sender<Text>,
    },
    Leave {
        tab: TabId,
    },
    /// `lag` is how long the tab took to answer the server's last ping.
    Command {
        tab: TabId,
        command: ToServer,
        lag: Duration,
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
    /// A line of chat or a player's account was removed, or the entry itself.
    Changed,
    /// The server is about to stop. The room stops its clocks, and answers.
    Stop(oneshot::Sender<()>),
}
