//! What a search has learnt about each move at its root.

use super::Candidate;
use crate::board::{Cell, CellSet};
use crate::eval::Score;
use crate::game::Size;

struct RootMove {
    cell: Cell,
    /// From its latest search. Only an upper bound, unless it was the best move then.
    score: Score,
    /// The best score of the iteration that gave `score`; `None` until that iteration ends.
    best_then: Option<Score>,
    nodes: u64,
}

/// The moves that have been searched, in the order of their first search.
pub struct RootMoves(Vec<RootMove>);

impl Default for RootMoves {
    fn default() -> Self {
        Self(Vec::with_capacity(Size::MAX_AREA))
    }
}

impl RootMoves {
    /// Takes one finished search of a move.
    pub fn note(&mut self, cell: Cell, score: Score, nodes: u64) {
        match self.0.iter_mut().find(|known| known.cell == cell) {
            Some(known) => *known = RootMove { cell, score, best_then: None, nodes: known.nodes + nodes },
            None => self.0.push(RootMove { cell, score, best_then: None, nodes }),
        }
    }

    /// Scores drift from one iteration to the next, so each is compared with the best of its own.
    pub fn end_iteration(&mut self, best: Score) {
        for known in &mut self.0 {
            known.best_then.get_or_insert(best);
        }
    }

    /// The share of the nodes that went to other moves than `best`.
    pub fn rivals_share(&self, best: Cell) -> f64 {
        let all: u64 = self.0.iter().map(|known| known.nodes).sum();
        let rivals: u64 = self.0.iter().filter(|known| known.cell != best).map(|known| known.nodes).sum();
        rivals as f64 / all.max(1) as f64
    }

    /// The moves that are proved to lose.
    pub fn refuted(&self) -> CellSet {
        self.0.iter().filter(|known| known.score.is_loss()).map(|known| known.cell).collect()
    }

    /// Of these moves, the one that took most work to turn down, and its score.
    pub fn most_searched(&self, among: CellSet) -> Option<(Cell, Score)> {
        let known =
            self.0.iter().filter(|known| among.contains(known.cell)).max_by_key(|known| known.nodes)?;
        Some((known.cell, known.score))
    }

    /// Of these moves, the one with the best score, and that score.
    pub fn best_scored(&self, among: CellSet) -> Option<(Cell, Score)> {
        let known =
            self.0.iter().filter(|known| among.contains(known.cell)).max_by_key(|known| known.score)?;
        Some((known.cell, known.score))
    }

    pub fn candidates(&self) -> Vec<Candidate> {
        let candidate = |known: &RootMove| Candidate {
            point: known.cell.point(),
            score: known.score,
            shortfall: (known.best_then.unwrap_or(known.score).value() - known.score.value()).max(0),
            nodes: known.nodes,
        };
        self.0.iter().map(candidate).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rivals_share_counts_every_search_of_the_other_moves() {
        let (best, rival) = (Cell::from_index(1), Cell::from_index(2));
        let mut moves = RootMoves::default();
        assert_eq!(moves.rivals_share(best), 0.0);
        for (cell, nodes) in [(best, 100), (rival, 60), (best, 200), (rival, 40)] {
            moves.note(cell, Score::estimate(0), nodes);
        }
        assert_eq!(moves.rivals_share(best), 0.25);
        assert_eq!(moves.rivals_share(rival), 0.75);
    }
}
