//! Finds the other nodes of a tree that hold a position, in any order of moves or as a mirror image.

use super::lines::line_to;
use crate::game::{Point, Side, Stone, Symmetry};
use crate::record::{GameRecord, NodeId};
use crate::web::wire::Twin;

const MOST_TWINS: usize = 12;

/// A branch is left as soon as it has a stone that no image of the position has, so few nodes are seen.
pub fn twins_of(record: &GameRecord, wanted: NodeId) -> Vec<Twin> {
    let (tree, position) = (&record.tree, record.position_at(wanted));
    let stone_count = position.grid.stone_count();
    let symmetries: Vec<Symmetry> = record.size.symmetries().collect();
    let narrow = |fitting: &mut Vec<Symmetry>, point: Point, side: Side| {
        fitting.retain(|symmetry| position.grid.get(symmetry.apply(point)) == Some(Stone::from(side)));
    };

    let mut twins = Vec::new();
    let mut pending = vec![(NodeId::ROOT, 0, symmetries.clone())];
    while let Some((node, mut stones, mut fitting)) = pending.pop() {
        if !tree.notes(node).setup.is_empty() {
            // A set-up can take stones away, so the count starts afresh.
            (stones, fitting) = (0, symmetries.clone());
            for (point, stone) in record.position_at(node).grid.stones() {
                stone.side().into_iter().for_each(|side| narrow(&mut fitting, point, side));
                stones += 1;
            }
        }
        let stone = tree.played(node).and_then(|played| Some((played.point?, played.side)));
        if let Some((point, side)) = stone {
            narrow(&mut fitting, point, side);
            stones += 1;
        }
        let Some(&first_fit) = fitting.first() else { continue };
        if stones < stone_count {
            let children: Vec<_> = tree.children(node).collect();
            pending.extend(children.into_iter().rev().map(|child| (child, stones, fitting.clone())));
        } else if record.side_to_move(node) == position.to_move && !tree.path(wanted).contains(&node) {
            twins.push(Twin {
                node,
                moves: line_to(record, node).moves,
                mirrored: first_fit != symmetries[0],
            });
            if twins.len() == MOST_TWINS {
                break;
            }
        }
    }
    twins
}
