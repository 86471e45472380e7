//! An entry's tree. It changes by small steps, so tabs that edit it at once lose nothing.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{discs, lines};
use crate::game::{MoveError, Point};
use crate::record::{GameRecord, MAX_DEPTH, Move, NodeId, Shape, Tree};
use crate::round::GameKind;
use crate::web::limits;
use crate::web::wire::{Board, Code, Edit, Refusal};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TreeChange {
    Add {
        parent: NodeId,
        played: Move,
    },
    /// A move of Reversi that leaves the opponent none, and the pass that follows.
    AddWithPass {
        parent: NodeId,
        played: Move,
    },
    Comment {
        node: NodeId,
        text: String,
    },
    Label {
        node: NodeId,
        point: Point,
        text: String,
    },
    Shape {
        node: NodeId,
        point: Point,
        shape: Option<Shape>,
    },
    Promote {
        node: NodeId,
    },
    Delete {
        node: NodeId,
    },
    /// Takes back the latest change that still stands.
    Undo,
}

/// One step in taking a change back.
enum Reversal {
    Change(TreeChange),
    /// The node goes back to this place among its parent's children.
    Restore {
        node: NodeId,
        parent: NodeId,
        place: usize,
    },
}

pub struct Study {
    kind: GameKind,
    record: GameRecord,
    /// The moves of the game, if one is played here. No edit removes them.
    played: Vec<NodeId>,
    reversals: Vec<Vec<Reversal>>,
    version: u32,
    node_count: usize,
}

impl Study {
    pub fn new(kind: GameKind, record: GameRecord) -> Self {
        let node_count = record.tree.walk(NodeId::ROOT).count();
        Self { kind, record, played: Vec::new(), reversals: Vec::new(), version: 0, node_count }
    }

    pub fn kind(&self) -> GameKind {
        self.kind
    }

    pub fn board_at(&self, node: NodeId) -> Board {
        match self.kind {
            GameKind::Gomoku => lines::board_at(&self.record, node),
            GameKind::Reversi => discs::board_at(&self.record, node),
        }
    }

    pub fn record(&self) -> &GameRecord {
        &self.record
    }

    pub fn tree(&self) -> &Tree {
        &self.record.tree
    }

    pub fn version(&self) -> u32 {
        self.version
    }

    pub fn node_count(&self) -> usize {
        self.node_count
    }

    pub fn can_undo(&self) -> bool {
        !self.reversals.is_empty()
    }

    pub fn played(&self) -> &[NodeId] {
        &self.played
    }

    /// The game's last move, or the root.
    pub fn end_of_game(&self) -> NodeId {
        self.played.last().copied().unwrap_or(NodeId::ROOT)
    }

    /// The node itself, or else the last node of a path to it that is still in the tree.
    pub fn nearest(&self, path: &[NodeId]) -> NodeId {
        path.iter().rev().copied().find(|&node| self.tree().contains(node)).unwrap_or(NodeId::ROOT)
    }

    /// Where a move leads, if it is there. In Reversi that is beyond the pass that it forces.
    pub fn after(&self, node: NodeId, point: Option<Point>) -> Option<NodeId> {
        let child = self.child(node, point)?;
        Some(self.child(child, None).filter(|_| self.kind == GameKind::Reversi).unwrap_or(child))
    }

    fn child(&self, node: NodeId, point: Option<Point>) -> Option<NodeId> {
        let is_it = |&child: &NodeId| self.tree().played(child).is_some_and(|played| played.point == point);
        self.expect_node(node).ok()?;
        self.tree().children(node).find(is_it)
    }

    pub fn expect_node(&self, node: NodeId) -> Result<(), Refusal> {
        if self.tree().contains(node) { Ok(()) } else { Err(Code::NodeGone.because("that move was deleted")) }
    }

    /// Makes the game's moves the main line. Moves that were taken back stay as a variation.
    pub fn follow_game(&mut self, moves: &[(Move, Option<Duration>)]) {
        let tree = &mut self.record.tree;
        let pairs = self.played.iter().zip(moves);
        let shared = pairs.take_while(|&(&node, &(played, _))| tree.played(node) == Some(played)).count();
        self.played.truncate(shared);
        for &(played, time) in &moves[shared..] {
            let parent = self.played.last().copied().unwrap_or(NodeId::ROOT);
            self.node_count += usize::from(tree.child_with(parent, played).is_none());
            let node = tree.add(parent, played);
            tree.set_time(node, time);
            tree.promote(node);
            self.played.push(node);
        }
    }

    /// Judges an edit, and gives the change that it makes, if it makes one.
    pub fn plan(&self, edit: Edit) -> Result<Option<TreeChange>, Refusal> {
        let change = match edit {
            Edit::Add { node, r#move } if self.child(node, r#move.0).is_some() => return Ok(None),
            Edit::Add { node, r#move } => self.plan_move(node, r#move.0)?,
            Edit::Comment { node, basis, text } => {
                self.expect_node(node)?;
                let current = &self.tree().notes(node).comment;
                let text = merge(current, &basis, &without_controls(&text.replace("\r\n", "\n"), "\n\t"));
                if text == *current {
                    return Ok(None);
                }
                // A longer comment from a file can still be shortened.
                expect_length(&text, limits::COMMENT_CHARS.max(current.chars().count()))?;
                TreeChange::Comment { node, text }
            }
            Edit::Label { node, point, text } => {
                self.expect_point(node, point)?;
                expect_length(&text, limits::LABEL_CHARS)?;
                TreeChange::Label { node, point, text: without_controls(&text, "").trim().to_owned() }
            }
            Edit::Mark { node, point, mark } => {
                self.expect_point(node, point)?;
                TreeChange::Shape { node, point, shape: mark }
            }
            Edit::Promote { node } => {
                self.expect_node(node)?;
                TreeChange::Promote { node }
            }
            Edit::Delete { node } if node == NodeId::ROOT || self.played.contains(&node) => {
                return Err(Code::PlayedMove.because("the game's own moves cannot be deleted"));
            }
            Edit::Delete { node } if !self.tree().contains(node) => return Ok(None),
            // A forced pass goes with the move that forces it.
            Edit::Delete { node }
                if self.kind == GameKind::Reversi
                    && self.tree().played(node).is_some_and(|it| it.point.is_none()) =>
            {
                return self.plan(Edit::Delete { node: self.tree().parent(node).unwrap_or(NodeId::ROOT) });
            }
            Edit::Delete { node } => TreeChange::Delete { node },
            Edit::Undo { version } if version != self.version => {
                return Err(Code::Stale.because("the study was edited meanwhile"));
            }
            Edit::Undo { .. } if !self.can_undo() => {
                return Err(Code::NothingToUndo.because("there is no edit to take back"));
            }
            Edit::Undo { .. } => TreeChange::Undo,
        };
        Ok(Some(change))
    }

    fn plan_move(&self, parent: NodeId, point: Option<Point>) -> Result<TreeChange, Refusal> {
        self.expect_node(parent)?;
        if self.node_count >= limits::TREE_NODES || self.tree().path(parent).len() >= MAX_DEPTH {
            let most = limits::TREE_NODES;
            return Err(Code::TreeFull.because(format!("a tree holds {most} moves, {MAX_DEPTH} to a line")));
        }
        if self.kind == GameKind::Reversi {
            let (played, forces_pass) = discs::judge(&self.record, parent, point)?;
            return Ok(if forces_pass {
                TreeChange::AddWithPass { parent, played }
            } else {
                TreeChange::Add { parent, played }
            });
        }
        let game = self.record.game_at(parent).ok().filter(|game| game.outcome().is_none());
        let position = game.as_ref().ok_or(MoveError::GameOver)?.position();
        if let Some(point) = point {
            position.check_free(point).map_err(|error| Refusal::from(error).at(Some(point)))?;
            if let Some(foul) = position.foul(point).filter(|_| position.legal_moves().next().is_some()) {
                return Err(Refusal::forbidden(foul, point));
            }
        }
        Ok(TreeChange::Add { parent, played: Move { side: position.to_move, point } })
    }

    fn expect_point(&self, node: NodeId, point: Point) -> Result<(), Refusal> {
        self.expect_node(node)?;
        if !self.record.size.contains(point) {
            return Err(Refusal::from(MoveError::OffBoard(self.record.size)).at(Some(point)));
        }
        Ok(())
    }

    /// Makes a change that was planned, now or before a restart.
    pub fn apply(&mut self, change: TreeChange) -> Result<(), Refusal> {
        let is_undo = matches!(change, TreeChange::Undo);
        let reversal = self.make(change)?;
        if !is_undo {
            self.reversals.push(reversal);
        }
        self.version += 1;
        Ok(())
    }

    fn make(&mut self, change: TreeChange) -> Result<Vec<Reversal>, Refusal> {
        use TreeChange::{Add, AddWithPass, Comment, Delete, Label, Promote, Shape, Undo};
        match change {
            Add { parent: node, .. } | AddWithPass { parent: node, .. } => self.expect_node(node)?,
            Comment { node, .. } | Label { node, .. } => self.expect_node(node)?,
            Shape { node, .. } | Promote { node } | Delete { node } => self.expect_node(node)?,
            Undo => {}
        }
        let tree = &mut self.record.tree;
        let opposite = match change {
            Add { parent, played } => {
                self.node_count += 1;
                Delete { node: tree.push(parent, Some(played)) }
            }
            AddWithPass { parent, played } => {
                self.node_count += 2;
                let node = tree.push(parent, Some(played));
                tree.push(node, Some(Move::pass(!played.side)));
                Delete { node }
            }
            Comment { node, text } => {
                Comment { node, text: std::mem::replace(&mut tree.notes_mut(node).comment, text) }
            }
            Label { node, point, text } => {
                let old = tree.notes(node).label(point).unwrap_or_default().to_owned();
                tree.notes_mut(node).set_label(point, &text);
                Label { node, point, text: old }
            }
            Shape { node, point, shape } => {
                let old = tree.notes(node).shapes.iter().find(|entry| entry.0 == point).map(|entry| entry.1);
                tree.notes_mut(node).set_shape(point, shape);
                Shape { node, point, shape: old }
            }
            Promote { node } => {
                let places = tree.path(node).into_iter().filter_map(|step| place_of(tree, step)).collect();
                tree.promote(node);
                return Ok(places);
            }
            // A move that was added in study may have been played in the game since.
            Delete { node } if self.played.contains(&node) => return Ok(Vec::new()),
            Delete { node } => {
                let place = place_of(tree, node);
                tree.delete(node);
                self.node_count -= tree.walk(node).count();
                return Ok(place.into_iter().collect());
            }
            Undo => return self.undo().map(|()| Vec::new()),
        };
        Ok(vec![Reversal::Change(opposite)])
    }

    fn undo(&mut self) -> Result<(), Refusal> {
        for reversal in self.reversals.pop().unwrap_or_default() {
            match reversal {
                Reversal::Change(change) => drop(self.make(change)?),
                Reversal::Restore { node, parent, place } => {
                    let tree = &mut self.record.tree;
                    if tree.delete(node).is_none() {
                        self.node_count += tree.walk(node).count();
                    }
                    tree.restore(node, parent, place);
                }
            }
        }
        Ok(())
    }
}

fn place_of(tree: &Tree, node: NodeId) -> Option<Reversal> {
    let parent = tree.parent(node)?;
    Some(Reversal::Restore { node, parent, place: tree.children(parent).position(|child| child == node)? })
}

/// The comment once a writer has turned `basis` into `text`. What others wrote meanwhile stays.
fn merge(current: &str, basis: &str, text: &str) -> String {
    if current == basis || current == text || current.is_empty() {
        text.to_owned()
    } else if !basis.is_empty() && current.contains(basis) {
        current.replacen(basis, text, 1)
    } else if text.is_empty() {
        current.to_owned()
    } else {
        format!("{current}\n\n{text}")
    }
}

/// Files give control characters meanings of their own.
fn without_controls(text: &str, allowed: &str) -> String {
    text.chars().map(|c| if c.is_control() && !allowed.contains(c) { ' ' } else { c }).collect()
}

fn expect_length(text: &str, most: usize) -> Result<(), Refusal> {
    if text.chars().count() > most {
        return Err(Code::TooLong.because(format!("the text is over the limit of {most} characters")));
    }
    Ok(())
}
