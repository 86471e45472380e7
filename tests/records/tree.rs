//! The tree's edits, checked against plain lists of children.

use std::collections::HashMap;

use fastrand::Rng;
use fivefold::game::{Point, Side};
use fivefold::record::{Move, NodeId, Tree};

type Children = HashMap<NodeId, Vec<NodeId>>;

fn literal_walk(children: &Children, node: NodeId, depth: usize) -> Vec<(NodeId, usize)> {
    let below = children.get(&node).into_iter().flatten();
    [(node, depth)]
        .into_iter()
        .chain(below.flat_map(|&child| literal_walk(children, child, depth + 1)))
        .collect()
}

#[test]
fn random_edits_agree_with_plain_lists() {
    let mut random = Rng::with_seed(1);
    let (mut tree, mut children) = (Tree::default(), Children::new());
    let mut deleted = Vec::new();
    for _ in 0..3000 {
        let nodes = literal_walk(&children, NodeId::ROOT, 0);
        assert_eq!(Vec::from_iter(tree.walk(NodeId::ROOT)), nodes);
        let (node, _) = random.choice(nodes).unwrap();
        match random.u8(..8) {
            0 => {
                tree.promote(node);
                for pair in tree.path(node).windows(2) {
                    children.get_mut(&pair[0]).unwrap().sort_by_key(|&child| child != pair[1]);
                }
                assert!(tree.line_from(NodeId::ROOT).any(|on_line| on_line == node));
            }
            1 if node != NodeId::ROOT => {
                let (parent, place) = tree.delete(node).unwrap();
                assert_eq!(children.get_mut(&parent).unwrap().remove(place), node);
                assert!(!tree.contains(node));
                deleted.push((node, parent, place));
            }
            2 => {
                if let Some((node, parent, place)) = deleted.pop() {
                    tree.restore(node, parent, place);
                    let siblings = children.get_mut(&parent).unwrap();
                    siblings.insert(place.min(siblings.len()), node);
                }
            }
            _ => {
                let played = Move { side: Side::Black, point: Point::new(random.i64(-1..4), 0) };
                let (child, siblings) = (tree.add(node, played), children.entry(node).or_default());
                assert_eq!(tree.played(child), Some(played));
                if !siblings.contains(&child) {
                    assert!(siblings.iter().all(|&other| tree.played(other) != Some(played)));
                    siblings.push(child);
                }
            }
        }
    }
    assert_eq!(tree.delete(NodeId::ROOT), None);
}

#[test]
fn a_very_deep_tree_needs_no_stack() {
    let mut tree = Tree::default();
    let last = (0..500_000).fold(NodeId::ROOT, |node, _| tree.add(node, Move::pass(Side::Black)));
    tree.promote(last);
    assert_eq!((tree.move_count(), tree.end_of_main_line()), (500_000, last));
    assert!(tree.clone() == tree);
}
