//! The messages of a tab's socket, `/api/entries/ID/socket`.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::engine::{Analysis, Progress, Review};
use super::game::GameView;
use super::library::Summary;
use super::refusal::Refusal;
use super::study::{Edit, StudyView};
use super::table::{Place, TableCommand, TableView};
use crate::record::NodeId;
use crate::round::{Action, Seat};

/// All that a tab shows.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Snapshot {
    pub summary: Summary,
    /// Null for a study.
    pub game: Option<GameView>,
    /// Null unless two people play the game on a site.
    pub table: Option<TableView>,
    pub study: StudyView,
    pub review: Option<Review>,
    pub reviewing: Option<Progress>,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Command {
    /// Answers the game's prompt. At a table it may also make or answer a proposal.
    Act {
        version: u32,
        action: Action,
    },
    Resign {
        seat: Seat,
    },
    Undo {
        version: u32,
    },
    Redo {
        version: u32,
    },
    Pause,
    Resume,
    Edit {
        edit: Edit,
    },
    /// Moves this tab's cursor. Null follows the end of the game, and is a study's root.
    Look {
        node: Option<NodeId>,
    },
    /// Analyses this tab's cursor, wherever it goes, until it is turned off.
    Analyse {
        on: bool,
    },
    /// Reviews the line through the node. Null stops a running review.
    Review {
        node: Option<NodeId>,
    },
    Table {
        command: TableCommand,
    },
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct ToServer {
    /// Random. A command that is sent again under the same id is carried out once.
    pub id: String,
    pub command: Command,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum ToPage {
    Snapshot(Box<Snapshot>),
    /// The command is stored, and a snapshot that shows it has been sent.
    Done {
        id: String,
    },
    /// Without an id no command is at fault: a search failed, or the entry is gone and the socket closes.
    Refused {
        id: Option<String>,
        refusal: Refusal,
    },
    Analysis(Analysis),
    Place(Place),
    /// Shows that the server is there.
    Beat,
}
