//! Notices when another thread answers a node that this one is still searching.

use super::node::{Node, settles};
use super::table::{Entry, Table};
use crate::board::Board;
use crate::eval::Score;

struct Watch {
    hash: u64,
    ply: usize,
    node: Node,
    /// What the hash table held when the node's search began.
    seen: Option<Entry>,
    answer: Option<Score>,
}

/// Nodes of the current line, from the root down.
#[derive(Default)]
pub struct Watches(Vec<Watch>);

impl Watches {
    pub fn open(&mut self, board: &Board, node: Node, seen: Option<Entry>) {
        self.0.push(Watch { hash: board.hash(), ply: board.ply(), node, seen, answer: None });
    }

    /// Ends the newest watch. Returns the node's score if another thread has found it.
    pub fn close(&mut self) -> Option<Score> {
        self.0.pop()?.answer
    }

    /// Whether the table now settles some node. If so, the search must unwind to it.
    pub fn find_answer(&mut self, table: &Table) -> bool {
        self.0.iter_mut().any(|watch| {
            let news = table.probe(watch.hash, watch.ply).filter(|&entry| Some(entry) != watch.seen);
            watch.answer = news.filter(|entry| settles(entry, watch.node)).map(|entry| entry.score);
            watch.answer.is_some()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::{depth::Depth, node::Kind, table::Bound};
    use super::*;
    use crate::game::{Position, Rule, Size};

    #[test]
    fn only_a_new_entry_that_settles_the_node_answers_it() {
        let board = Board::new(&Position::empty(Rule::Freestyle, Size::STANDARD));
        let node =
            Node { alpha: Score::DRAW, beta: Score::DRAW + 1, depth: Depth::plies(4), kind: Kind::Cut };
        let cut = Entry { score: Score::DRAW + 9, depth: node.depth, bound: Bound::Lower, ..Entry::BLANK };
        let answer = |seen, stored| {
            let (table, mut watches) = (Table::new(4096, 0), Watches::default());
            watches.open(&board, node, seen);
            table.store(board.hash(), board.ply(), stored);
            (watches.find_answer(&table), watches.close())
        };
        assert_eq!(answer(None, cut), (true, Some(cut.score)));
        assert_eq!(answer(Some(cut), cut), (false, None));
        assert_eq!(answer(None, Entry { depth: Depth::plies(3), ..cut }), (false, None));
        assert_eq!(answer(None, Entry { bound: Bound::Upper, ..cut }), (false, None));
    }
}
