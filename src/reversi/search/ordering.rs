//! The order in which a node tries its moves: the table's move, then those that look good and
//! leave the opponent few replies.

use super::node::Node;
use super::worker::{Interrupted, Worker};
use crate::reversi::eval::Score;
use crate::reversi::kernels::Kernels;
use crate::reversi::kernels::lines::CORNERS;
use crate::reversi::rules::{Board, Square, Squares};

/// The squares that touch a corner.
pub const NEXT_TO_CORNERS: u64 = 0x42c3_0000_0000_c342;
/// From usually good to usually bad.
pub const SQUARE_CLASSES: [u64; 3] = [CORNERS, !(CORNERS | NEXT_TO_CORNERS), NEXT_TO_CORNERS];

/// What each reply that a move leaves counts against it, in eighths of a disc.
const ENDGAME_REPLY_COST: i32 = 16;
const MIDGAME_REPLY_COST: i32 = 3;
/// How far below its target a node's best child must look for the node to be given up on.
const HOPELESS: Score = Score::from_discs(12);
/// Moves further below the target than this need not be told apart.
const LOOK_AHEAD_WINDOW: Score = Score::from_discs(10);

#[derive(Clone, Copy)]
pub struct Child {
    pub square: Square,
    pub board: Board,
    /// For the side to move in the child.
    pub estimate: Option<Score>,
    /// Lower is tried sooner.
    cost: i32,
}

/// The moves of a node that have not been tried yet.
#[derive(Default)]
pub struct Children {
    // A position that is set up can have more moves than any that a game reaches.
    list: arrayvec::ArrayVec<Child, 64>,
    is_rated: bool,
}

impl Children {
    #[inline(always)]
    pub fn fill(&mut self, kernels: impl Kernels, board: Board, moves: u64) {
        for square in Squares(moves) {
            let board = board.played(square, kernels.flips(board, square));
            self.list.push(Child { square, board, estimate: None, cost: 0 });
        }
    }

    #[inline(always)]
    pub fn remaining(&self) -> &[Child] {
        &self.list
    }
}

/// The opponent's replies, with corners counted twice.
#[inline(always)]
pub fn weighted_count(replies: u64) -> i32 {
    (replies.count_ones() + (replies & CORNERS).count_ones()) as i32
}

impl<K: Kernels> Worker<'_, K> {
    /// Takes the most promising child. The others are rated only once `hint` has failed.
    /// `target` is the score that the node is trying to reach.
    #[inline(always)]
    pub fn next_child(
        &mut self,
        node: &Node,
        children: &mut Children,
        hint: Option<Square>,
        target: Score,
    ) -> Result<Option<Child>, Interrupted> {
        if children.list.len() <= 1 {
            return Ok(children.list.pop());
        }
        if !children.is_rated {
            if let Some(index) = children.list.iter().position(|child| Some(child.square) == hint) {
                return Ok(Some(children.list.swap_remove(index)));
            }
            self.rate(node, &mut children.list, target)?;
            children.is_rated = true;
        }
        // With the index in the low bits, finding the least cost takes no branch.
        let mut cheapest = i32::MAX;
        for (index, child) in (0..).zip(&children.list) {
            cheapest = cheapest.min(64 * child.cost + index);
        }
        Ok(Some(children.list.swap_remove(cheapest.rem_euclid(64) as usize)))
    }

    #[inline(always)]
    fn rate(&mut self, node: &Node, children: &mut [Child], target: Score) -> Result<(), Interrupted> {
        // Near the end, a small tree matters as much as a good move.
        let reply_cost = if node.reaches_end() {
            ENDGAME_REPLY_COST
        } else if node.depth > 2 {
            MIDGAME_REPLY_COST
        } else {
            0
        };
        let (mut best, siblings) = (-Score::INFINITE, self.shared.evaluation.siblings(node.board));
        for child in children.iter_mut() {
            self.count_node();
            let replies = self.kernels.moves(child.board);
            let estimate = siblings.evaluate(self.kernels, child.square, child.board, replies);
            child.estimate = Some(estimate);
            child.cost = estimate.eighths() + reply_cost * weighted_count(replies);
            best = best.max(-estimate);
        }

        let depth = look_ahead(node);
        // Where every move is going to fail, their order does not matter.
        if depth == 0 || best < target - HOPELESS {
            return Ok(());
        }
        let floor = (target - LOOK_AHEAD_WINDOW).max(-Score::INFINITE).min(Score::WIPEOUT);
        for child in children {
            let estimate = child.estimate.unwrap_or_default();
            let score = self.principal(Node::new(child.board, depth), -Score::INFINITE, -floor)?;
            child.cost += (score - estimate).eighths();
        }
        Ok(())
    }
}

/// The depth to which each child is searched, only to order them.
#[inline(always)]
fn look_ahead(node: &Node) -> u32 {
    if node.reaches_end() {
        (node.depth.saturating_sub(14) / 2).min(8)
    } else {
        (node.depth.saturating_sub(6) / 3).min(6)
    }
}
