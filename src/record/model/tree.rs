//! A tree of moves. Its nodes lie in one list and name each other by index, so a node takes
//! 32 bytes, and nothing recurses however deep the tree is.

use std::collections::HashSet;
use std::num::NonZeroU32;
use std::time::Duration;
use std::{fmt, iter};

use serde::{Deserialize, Serialize};

use super::notes::Notes;
use crate::game::{Point, Side};

/// Names a node for as long as its tree lives, whatever is added, promoted or deleted.
/// Reading a file numbers the nodes afresh.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(ts_rs::TS), ts(type = "number"))]
pub struct NodeId(NonZeroU32);

impl NodeId {
    pub const ROOT: Self = Self(NonZeroU32::MIN);

    /// Counts from 0 at the root. A node's index is larger than its parent's.
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Move {
    pub side: Side,
    /// `None` for a pass.
    pub point: Option<Point>,
}

impl Move {
    pub fn at(side: Side, point: Point) -> Self {
        Self { side, point: Some(point) }
    }

    pub fn pass(side: Side) -> Self {
        Self { side, point: None }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.point {
            Some(point) => point.fmt(f),
            None => f.pad("pass"),
        }
    }
}

#[derive(Clone, Debug, Default)]
struct Node {
    parent: Option<NodeId>,
    first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
    played: Option<Move>,
    /// One more than the thinking time.
    milliseconds: Option<NonZeroU32>,
    notes: Option<Box<Notes>>,
}

/// The root has no move. A node's first child continues its line, and the others are variations.
/// Every method panics on a [`NodeId`] of another tree: check one from outside with [`Tree::contains`].
#[derive(Clone, Debug)]
pub struct Tree {
    nodes: Vec<Node>,
}

impl Default for Tree {
    fn default() -> Self {
        Self { nodes: vec![Node::default()] }
    }
}

impl Tree {
    /// The node's move. The root has none, nor has a node that only sets up stones or holds notes.
    pub fn played(&self, node: NodeId) -> Option<Move> {
        self.node(node).played
    }

    /// How long the move was thought about.
    pub fn time(&self, node: NodeId) -> Option<Duration> {
        self.node(node).milliseconds.map(|stored| Duration::from_millis(u64::from(stored.get()) - 1))
    }

    pub fn set_time(&mut self, node: NodeId, time: Option<Duration>) {
        let milliseconds = time.map(|time| u32::try_from(time.as_millis()).unwrap_or(u32::MAX));
        self.node_mut(node).milliseconds = milliseconds.map(|count| NonZeroU32::MIN.saturating_add(count));
    }

    pub fn notes(&self, node: NodeId) -> &Notes {
        static NONE: Notes = Notes::EMPTY;
        self.node(node).notes.as_deref().unwrap_or(&NONE)
    }

    pub fn notes_mut(&mut self, node: NodeId) -> &mut Notes {
        self.node_mut(node).notes.get_or_insert_default()
    }

    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).parent
    }

    pub fn first_child(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).first_child
    }

    pub fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).next_sibling
    }

    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(self.first_child(node), |&child| self.next_sibling(child))
    }

    pub fn child_with(&self, node: NodeId, played: Move) -> Option<NodeId> {
        self.children(node).find(|&child| self.played(child) == Some(played))
    }

    /// The nodes from the root to this one, both included.
    pub fn path(&self, node: NodeId) -> Vec<NodeId> {
        let mut path: Vec<_> = iter::successors(Some(node), |&node| self.parent(node)).collect();
        path.reverse();
        path
    }

    /// This node, its first child, that one's first child and so on.
    pub fn line_from(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(Some(node), |&node| self.first_child(node))
    }

    /// The moves of the main line, passes included.
    pub fn main_line(&self) -> impl Iterator<Item = (NodeId, Move)> {
        self.line_from(NodeId::ROOT).filter_map(|node| Some((node, self.played(node)?)))
    }

    pub fn end_of_main_line(&self) -> NodeId {
        self.line_from(NodeId::ROOT).last().unwrap_or(NodeId::ROOT)
    }

    /// This node and all below it, parents first and main lines first, each with its depth below `top`.
    pub fn walk(&self, top: NodeId) -> impl Iterator<Item = (NodeId, usize)> {
        iter::successors(Some((top, 0)), |&(mut node, mut depth)| {
            if let Some(child) = self.first_child(node) {
                return Some((child, depth + 1));
            }
            while depth > 0 {
                if let Some(sibling) = self.next_sibling(node) {
                    return Some((sibling, depth));
                }
                (node, depth) = (self.parent(node)?, depth - 1);
            }
            None
        })
    }

    /// Counts the moves and passes of all lines.
    pub fn move_count(&self) -> usize {
        self.walk(NodeId::ROOT).filter(|&(node, _)| self.played(node).is_some()).count()
    }

    /// Whether the node is of this tree, and not in a deleted branch.
    pub fn contains(&self, node: NodeId) -> bool {
        node.index() < self.nodes.len() && self.path(node)[0] == NodeId::ROOT
    }

    /// The child with this move, which is added as the last variation unless it is there already.
    /// The move is not judged.
    pub fn add(&mut self, parent: NodeId, played: Move) -> NodeId {
        self.child_with(parent, played).unwrap_or_else(|| self.push(parent, Some(played)))
    }

    /// Adds a last child, even if another has the same move.
    pub fn push(&mut self, parent: NodeId, played: Option<Move>) -> NodeId {
        let count = u32::try_from(self.nodes.len()).expect("memory runs out before 4 billion nodes");
        let node = NodeId(NonZeroU32::MIN.saturating_add(count));
        self.nodes.push(Node { played, ..Node::default() });
        self.link(node, parent, self.node(parent).last_child);
        node
    }

    /// Makes the line through this node the main line.
    pub fn promote(&mut self, node: NodeId) {
        for step in self.path(node) {
            if let Some((parent, _)) = self.delete(step) {
                self.link(step, parent, None);
            }
        }
    }

    /// Takes a node out with all below it, and gives its parent and its place among the children,
    /// for [`Tree::restore`]. The root stays.
    pub fn delete(&mut self, node: NodeId) -> Option<(NodeId, usize)> {
        let parent = self.parent(node)?;
        let earlier: Vec<_> = self.children(parent).take_while(|&child| child != node).collect();
        let next = self.node_mut(node).next_sibling.take();
        self.node_mut(node).parent = None;
        match earlier.last() {
            Some(&previous) => self.node_mut(previous).next_sibling = next,
            None => self.node_mut(parent).first_child = next,
        }
        if next.is_none() {
            self.node_mut(parent).last_child = earlier.last().copied();
        }
        Some((parent, earlier.len()))
    }

    /// Deletes many nodes in one pass, however many siblings they have.
    pub fn delete_all(&mut self, nodes: &HashSet<NodeId>) {
        let parents: HashSet<_> = nodes.iter().filter_map(|&node| self.parent(node)).collect();
        for parent in parents {
            let children: Vec<_> = self.children(parent).collect();
            let emptied = self.node_mut(parent);
            (emptied.first_child, emptied.last_child) = (None, None);
            for child in children {
                let loose = self.node_mut(child);
                (loose.parent, loose.next_sibling) = (None, None);
                if !nodes.contains(&child) {
                    self.link(child, parent, self.node(parent).last_child);
                }
            }
        }
    }

    /// Puts a deleted node back under the parent that it had, at any place among the children.
    pub fn restore(&mut self, node: NodeId, parent: NodeId, place: usize) {
        assert!(self.parent(node).is_none() && parent < node, "{node:?} was not deleted from {parent:?}");
        self.link(node, parent, self.children(parent).take(place).last());
    }

    /// Gives back the room that was kept for growth.
    pub fn shrink(&mut self) {
        self.nodes.shrink_to_fit();
    }

    fn link(&mut self, node: NodeId, parent: NodeId, previous: Option<NodeId>) {
        let next = match previous {
            Some(previous) => self.node_mut(previous).next_sibling.replace(node),
            None => self.node_mut(parent).first_child.replace(node),
        };
        if next.is_none() {
            self.node_mut(parent).last_child = Some(node);
        }
        let linked = self.node_mut(node);
        (linked.parent, linked.next_sibling) = (Some(parent), next);
    }

    fn node(&self, node: NodeId) -> &Node {
        &self.nodes[node.index()]
    }

    fn node_mut(&mut self, node: NodeId) -> &mut Node {
        &mut self.nodes[node.index()]
    }
}

/// Trees are equal if they hold the same, however their nodes are numbered.
impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        fn contents(tree: &Tree) -> impl Iterator<Item = (usize, Option<Move>, Option<Duration>, &Notes)> {
            let nodes = tree.walk(NodeId::ROOT);
            nodes.map(|(node, depth)| (depth, tree.played(node), tree.time(node), tree.notes(node)))
        }
        contents(self).eq(contents(other))
    }
}

impl Eq for Tree {}
