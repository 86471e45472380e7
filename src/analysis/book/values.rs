//! Backs values up from the ends of the lines, and picks the position to search next.
//!
//! Each search of a position finds its best move among those that have no value yet. So a position is
//! a proven loss only once every move is: those with values, and all the rest.
//!
//! The next search is the nearest one, where a line's distance grows with each move, and faster with
//! the win chance that the move gives away (drop-out expansion).

use std::collections::BTreeSet;

use super::positions::{Node, NodeId, Positions, Rest};
use crate::eval::Score;

/// A move that gives away five points of win chance counts as two moves.
const DISTANCE_PER_CHANCE: f64 = 20.0;
/// For each move that has a value already, when a position is searched for one more.
const DISTANCE_PER_RIVAL: f64 = 0.75;
/// For each halving of the share of games that chose a move without a value.
const DISTANCE_PER_HALVING: f64 = 0.5;

/// The score of a move, from that of the position after it.
pub(super) fn before_move(after: Score) -> Score {
    (-after).delayed(1)
}

pub(super) fn after_move(before: Score) -> Score {
    (-before).delayed(-1)
}

/// Brings the positions in `changed` up to date, and all that depend on them.
pub(super) fn back_up(positions: &mut Positions, changed: impl IntoIterator<Item = NodeId>) {
    let by_stones = changed.into_iter().map(|id| (positions.moves_to(id).len(), id));
    let mut pending: BTreeSet<(usize, NodeId)> = by_stones.collect();
    while let Some((stones, id)) = pending.pop_last() {
        let Outlook { value, distance, .. } = Outlook::of(positions, id);
        let node = positions.node_mut(id);
        if (node.value, node.distance) != (value, distance) {
            (node.value, node.distance) = (value, distance);
            let parents = positions.parents(&positions.moves_to(id));
            pending.extend(parents.into_iter().map(|parent| (stones - 1, parent)));
        }
    }
}

/// The position at or below `id` that most needs a search, unless all is settled there.
pub(super) fn next_search(positions: &Positions, mut id: NodeId) -> Option<NodeId> {
    loop {
        let outlook = Outlook::of(positions, id);
        match outlook.toward {
            _ if outlook.distance.is_infinite() => return None,
            Some(child) => id = child,
            None => return Some(id),
        }
    }
}

struct Outlook {
    value: Option<Score>,
    distance: f64,
    /// The way to the nearest search; `None` if that is of the position itself.
    toward: Option<NodeId>,
}

impl Outlook {
    fn of(positions: &Positions, id: NodeId) -> Self {
        let node = positions.node(id);
        let position = positions.position_after(&positions.moves_to(id));
        let mut children: Vec<NodeId> = positions.children(&position).iter().map(|child| child.1).collect();
        children.sort_unstable();
        children.dedup();
        let scores: Vec<Score> =
            children.iter().filter_map(|&child| positions.node(child).value).map(before_move).collect();
        let value = value_of(node, scores.iter().copied().max());
        let best = match value {
            Some(proven) if proven.is_decisive() => {
                return Self { value, distance: f64::INFINITY, toward: None };
            }
            Some(best) if node.rest != Rest::Unsearched => best,
            _ => return Self { value, distance: 0.0, toward: None },
        };
        let given_away =
            |score: Score| DISTANCE_PER_CHANCE * (best.win_chance() - score.win_chance()).max(0.0);
        let distance = match node.rest {
            // The engine opens in the centre. Other first moves come only from games and libraries.
            Rest::AtMost(_) if position.grid.stone_count() == 0 => f64::INFINITY,
            // The best move has turned out worse than the others may be.
            Rest::AtMost(rest) if is_outdated(best, rest) || scores.iter().all(|s| s.is_loss()) => 0.0,
            Rest::AtMost(rest) if !rest.is_loss() => {
                1.0 + given_away(rest) + DISTANCE_PER_RIVAL * scores.len() as f64
            }
            _ => f64::INFINITY,
        };
        let mut outlook = Self { value, distance, toward: None };
        for id in children {
            let child = positions.node(id);
            let step = match child.value {
                Some(score) => given_away(before_move(score)),
                None => DISTANCE_PER_HALVING * halvings(node, child),
            };
            if 1.0 + step + child.distance < outlook.distance {
                (outlook.distance, outlook.toward) = (1.0 + step + child.distance, Some(id));
            }
        }
        outlook
    }
}

/// Whether a move without a value may be clearly better than the best one that has one.
pub(super) fn is_outdated(best: Score, rest: Score) -> bool {
    const MARGIN: f64 = 0.05;
    rest.win_chance() > best.win_chance() + MARGIN
}

fn value_of(node: &Node, best_move: Option<Score>) -> Option<Score> {
    let proof = best_move.filter(|score| score.is_win()).or(node.estimate.filter(|s| s.is_decisive()));
    proof.or(match (node.rest, best_move) {
        (Rest::Unsearched, _) => node.estimate,
        (Rest::AtMost(rest), Some(best)) if best.is_loss() => Some(best.max(rest)),
        (Rest::AtMost(rest), None) => Some(rest),
        (_, Some(best)) => Some(best),
        // The board is full.
        (Rest::NoneLeft, None) => Some(Score::DRAW),
    })
}

fn halvings(parent: &Node, child: &Node) -> f64 {
    let games = |node: &Node| f64::from(node.games.games()) + 1.0;
    (games(parent) / games(child)).log2().max(0.0)
}
