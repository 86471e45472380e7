//! The book's positions in memory. Two positions are linked whenever one stone leads from one to the
//! other, so links are looked up by key and never stored.

use std::ops::AddAssign;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::journal::Played;
use super::key::{Hasher, Images, Key};
use crate::eval::Score;
use crate::game::{Point, Position, Rule, Side, Size};

/// How the games that reached a position ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub black: u32,
    pub white: u32,
    pub draws: u32,
    pub unknown: u32,
}

impl Tally {
    pub fn games(self) -> u32 {
        self.black + self.white + self.draws + self.unknown
    }

    pub fn wins(self, side: Side) -> u32 {
        if side == Side::Black { self.black } else { self.white }
    }
}

impl AddAssign<Played> for Tally {
    fn add_assign(&mut self, result: Played) {
        match result {
            Played::Black => self.black += 1,
            Played::White => self.white += 1,
            Played::Draw => self.draws += 1,
            Played::Unknown => self.unknown += 1,
        }
    }
}

pub(super) type NodeId = u32;
pub(super) const ROOT: NodeId = 0;

/// What the searches of a position say about the moves that still have no value.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Rest {
    #[default]
    Unsearched,
    AtMost(Score),
    NoneLeft,
}

/// Every score is for the side to move.
#[derive(Default)]
pub(super) struct Node {
    /// The position from which this one was first reached, and the move in that one's orientation.
    origin: Option<(NodeId, Point)>,
    /// The hash of the orientation in which the chain of origins shows it.
    orientation: Key,
    pub games: Tally,
    /// From the search that chose the move to here.
    pub estimate: Option<Score>,
    pub rest: Rest,
    /// Backed up from the positions that follow.
    pub value: Option<Score>,
    /// How far from the best play the most useful search at or below this position lies.
    pub distance: f64,
}

pub(super) struct Positions {
    pub rule: Rule,
    pub size: Size,
    hasher: Hasher,
    pub nodes: Vec<Node>,
    ids: FxHashMap<Key, NodeId>,
}

impl Positions {
    pub fn new(rule: Rule, size: Size) -> Self {
        let ids = FxHashMap::from_iter([(Images::default().key(), ROOT)]);
        Self { rule, size, hasher: Hasher::new(size), nodes: vec![Node::default()], ids }
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    pub fn node_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id as usize]
    }

    /// Adds the positions of a line, and gives them from the empty board on. The points must be
    /// distinct and on the board.
    pub fn add_line(&mut self, moves: &[Point]) -> Vec<NodeId> {
        let (mut path, mut images) = (vec![ROOT], Images::default());
        for (number, &point) in moves.iter().enumerate() {
            let (parent, side) = (path[number], Side::after_moves(number));
            let next = self.hasher.toggled(&images, point, side);
            let id = *self.ids.entry(next.key()).or_insert_with(|| {
                let wanted = self.nodes[parent as usize].orientation;
                let (point, orientation) = self.hasher.turn(&images, wanted, point, side);
                self.nodes.push(Node { origin: Some((parent, point)), orientation, ..Node::default() });
                (self.nodes.len() - 1) as NodeId
            });
            path.push(id);
            images = next;
        }
        path
    }

    pub fn has_line(&self, moves: &[Point]) -> bool {
        let mut images = Images::default();
        moves.iter().enumerate().all(|(number, &point)| {
            images = self.hasher.toggled(&images, point, Side::after_moves(number));
            self.ids.contains_key(&images.key())
        })
    }

    /// One of the lines that lead to a position.
    pub fn moves_to(&self, mut id: NodeId) -> Vec<Point> {
        let mut moves = Vec::new();
        while let Some((parent, point)) = self.node(id).origin {
            moves.push(point);
            id = parent;
        }
        moves.reverse();
        moves
    }

    pub fn position_after(&self, moves: &[Point]) -> Position {
        let mut position = Position::empty(self.rule, self.size);
        moves.iter().for_each(|&point| position.place(point));
        position
    }

    pub fn find(&self, position: &Position) -> Option<NodeId> {
        self.ids.get(&self.images_of(position)?.key()).copied()
    }

    /// The legal moves that lead to positions of the book. Mirror images each have their own entry.
    pub fn children(&self, position: &Position) -> Vec<(Point, NodeId)> {
        let Some(images) = self.images_of(position) else { return Vec::new() };
        let mut children = Vec::new();
        for point in position.grid.empty_points() {
            // In renju, another order of moves can reach a position that this move would be a foul in.
            if let Some(&child) = self.ids.get(&self.hasher.toggled(&images, point, position.to_move).key())
                && position.foul(point).is_none()
            {
                children.push((point, child));
            }
        }
        children
    }

    /// The positions of the book that have one stone less than the end of a line.
    pub fn parents(&self, moves: &[Point]) -> Vec<NodeId> {
        let (images, last_mover) = (self.hasher.of_moves(moves), !Side::after_moves(moves.len()));
        let without = |&point: &Point| self.ids.get(&self.hasher.toggled(&images, point, last_mover).key());
        moves.iter().rev().step_by(2).filter_map(without).copied().collect()
    }

    /// `None` unless alternating moves could lead there in this book's kind of game.
    fn images_of(&self, position: &Position) -> Option<Images> {
        if (position.rule, position.size()) != (self.rule, self.size) {
            return None;
        }
        let (mut images, mut counts) = (Images::default(), [0, 0]);
        for (point, stone) in position.grid.stones() {
            let side = stone.side()?;
            images = self.hasher.toggled(&images, point, side);
            counts[side.index()] += 1;
        }
        (counts[0] == counts[1] + position.to_move.index()).then_some(images)
    }
}
