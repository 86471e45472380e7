//! An entry's tree, as one tab sees and edits it. The whole tree is never sent.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::board::{Board, Move};
use crate::game::{Point, Side};
use crate::record::{Mark, NodeId, Shape};

#[derive(Clone, Debug, Serialize, TS)]
pub struct Label {
    pub point: Point,
    pub text: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct MarkedPoint {
    pub point: Point,
    pub mark: Shape,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Branch {
    pub node: NodeId,
    /// Null for a node that only sets up stones or holds notes.
    pub r#move: Option<Move>,
    pub side: Side,
    pub has_comment: bool,
    /// The next few moves of its main line.
    pub preview: Vec<Move>,
}

/// One node of the line on show.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Step {
    pub node: NodeId,
    pub r#move: Option<Move>,
    pub side: Side,
    pub number: usize,
    pub has_comment: bool,
    pub annotation: Option<Mark>,
    /// It is part of the game, and so cannot be deleted.
    pub played: bool,
    /// All children of its parent, the main one first. Empty for an only child.
    pub siblings: Vec<Branch>,
}

/// Another node with the same position, by another order of moves or as a mirror image.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Twin {
    pub node: NodeId,
    pub moves: Vec<Move>,
    pub mirrored: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct StudyView {
    /// Grows with every edit.
    pub version: u32,
    /// The tab's cursor. The root is 1, and a node keeps its number over a restart.
    pub node: NodeId,
    pub board: Board,
    /// From the root's child through the cursor, and on along the main continuation.
    pub steps: Vec<Step>,
    pub children: Vec<Branch>,
    pub comment: String,
    pub labels: Vec<Label>,
    pub marks: Vec<MarkedPoint>,
    pub twins: Vec<Twin>,
    pub node_count: usize,
    pub can_undo: bool,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Edit {
    /// Goes to the child with that move, adding it if it is new.
    Add {
        node: NodeId,
        r#move: Move,
    },
    /// `basis` is the comment that the writer started from. What another tab wrote meanwhile is kept.
    Comment {
        node: NodeId,
        basis: String,
        text: String,
    },
    /// Empty text removes the label.
    Label {
        node: NodeId,
        point: Point,
        text: String,
    },
    Mark {
        node: NodeId,
        point: Point,
        mark: Option<Shape>,
    },
    /// Makes the line through the node the main line.
    Promote {
        node: NodeId,
    },
    Delete {
        node: NodeId,
    },
    /// Takes back the latest edit, if the study is still at that version.
    Undo {
        version: u32,
    },
}
