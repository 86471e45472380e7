//! The two kinds of node. A principal node finds a score; a scout only tells on which side of
//! `beta` the score lies. Both may return a bound beyond their window.

use super::endgame::{self, stability_bound};
use super::ordering::{Child, Children, SQUARE_CLASSES};
use super::probcut::{MIN_PRUNED_EMPTIES, Selectivity};
use super::table::{Draft, Entry, Key};
use super::worker::{Interrupted, Worker};
use crate::reversi::eval::Score;
use crate::reversi::kernels::Kernels;
use crate::reversi::rules::{Board, Square, Squares};

/// Nearer the horizon, looking up every child costs more than it saves.
const MIN_TRANSPOSITION_DEPTH: u32 = 5;

/// A position to search.
#[derive(Clone, Copy)]
pub struct Node {
    pub board: Board,
    /// Never more than the empty squares. When it equals them, the search runs to the game's end.
    pub depth: u32,
    /// The evaluation, if move ordering has already asked for it.
    pub estimate: Option<Score>,
}

impl Node {
    #[inline(always)]
    pub fn new(board: Board, depth: u32) -> Self {
        Self { board, depth, estimate: None }
    }

    #[inline(always)]
    pub fn reaches_end(&self) -> bool {
        self.depth == self.board.empty_count()
    }

    #[inline(always)]
    pub fn child(&self, child: &Child) -> Self {
        Self { board: child.board, depth: self.depth - 1, estimate: child.estimate }
    }

    #[inline(always)]
    fn passed(&self) -> Self {
        Self::new(self.board.passed(), self.depth)
    }
}

/// The best of the moves searched so far.
#[derive(Clone, Copy)]
pub struct Best {
    pub score: Score,
    pub square: Square,
}

impl Best {
    #[inline(always)]
    pub fn consider(&mut self, score: Score, square: Square) {
        if score > self.score {
            *self = Self { score, square };
        }
    }
}

impl<K: Kernels> Worker<'_, K> {
    pub fn principal(&mut self, node: Node, alpha: Score, beta: Score) -> Result<Score, Interrupted> {
        self.kernels.run(
            #[inline(always)]
            || self.visit_principal(node, alpha, beta),
        )
    }

    #[inline(always)]
    fn visit_principal(&mut self, node: Node, alpha: Score, beta: Score) -> Result<Score, Interrupted> {
        self.count_node();
        if node.depth == 0 {
            return Ok(self.estimate(&node));
        }
        let moves = self.kernels.moves(node.board);
        if moves == 0 {
            return match self.final_score(node.board) {
                Some(score) => Ok(score),
                None => Ok(-self.principal(node.passed(), -beta, -alpha)?),
            };
        }
        if node.depth == 1 {
            return Ok(self.best_leaf(node.board, moves, beta));
        }
        self.check_interruption()?;

        let key = Key::of(node.board);
        let hint = self.shared.table.probe(key).map(Entry::best);
        let mut children = Children::default();
        children.fill(self.kernels, node.board, moves);
        let mut best = Best { score: -Score::INFINITE, square: Square::first_of(moves) };
        while let Some(child) = self.next_child(&node, &mut children, hint, alpha)? {
            let (floor, below) = (alpha.max(best.score), node.child(&child));
            let is_first = best.score == -Score::INFINITE;
            let mut score = if is_first { floor } else { -self.scout(below, -floor)? };
            if is_first || (floor < score && score < beta) {
                score = -self.principal(below, -beta, -floor)?;
            }
            best.consider(score, child.square);
            if best.score >= beta {
                break;
            }
        }
        self.remember(key, &node, best, (alpha, beta));
        Ok(best.score)
    }

    /// The `beta` of the node below a scout.
    #[inline(always)]
    pub fn reply_beta(beta: Score) -> Score {
        Score::GRAIN - beta
    }

    pub fn scout(&mut self, node: Node, beta: Score) -> Result<Score, Interrupted> {
        self.kernels.run(
            #[inline(always)]
            || self.visit_scout(node, beta),
        )
    }

    #[inline(always)]
    fn visit_scout(&mut self, node: Node, beta: Score) -> Result<Score, Interrupted> {
        if node.reaches_end() && node.depth <= endgame::MAX_EMPTIES {
            return Ok(Score::from_discs(self.solver.solve(node.board, beta.next_result())));
        }
        if node.depth == 0 {
            self.count_node();
            return Ok(self.estimate(&node));
        }
        // A position that move ordering has evaluated was counted then.
        if node.estimate.is_none() {
            self.count_node();
        }
        let moves = self.kernels.moves(node.board);
        if moves == 0 {
            return match self.final_score(node.board) {
                Some(score) => Ok(score),
                None => Ok(-self.scout(node.passed(), Self::reply_beta(beta))?),
            };
        }
        if node.depth == 1 {
            return Ok(self.frontier_cut(&node, beta).unwrap_or_else(
                #[inline(always)]
                || self.best_leaf(node.board, moves, beta),
            ));
        }
        self.check_interruption()?;

        let key = Key::of(node.board);
        let entry = self.shared.table.probe(key);
        if let Some(score) = entry.and_then(|entry| entry.settles(beta, self.draft(node.board, node.depth))) {
            return Ok(score);
        }
        if node.reaches_end()
            && let Some(bound) = stability_bound(node.board, beta.next_result())
        {
            return Ok(Score::from_discs(bound));
        }
        if let Some(score) = self.probcut(&node, beta)? {
            return Ok(score);
        }

        // A probe of ProbCut may have left a move in the table.
        let hint = entry.or_else(|| self.shared.table.probe(key)).map(Entry::best);
        let best = self.scout_moves(&node, moves, hint, beta)?;
        self.remember(key, &node, best, (beta - Score::GRAIN, beta));
        Ok(best.score)
    }

    #[inline(always)]
    fn scout_moves(
        &mut self,
        node: &Node,
        moves: u64,
        hint: Option<Square>,
        beta: Score,
    ) -> Result<Best, Interrupted> {
        let mut children = Children::default();
        children.fill(self.kernels, node.board, moves);
        if let Some(best) = self.transposition_cut(node, &children, beta) {
            return Ok(best);
        }
        let mut best = Best { score: -Score::INFINITE, square: Square::first_of(moves) };
        while let Some(child) = self.next_child(node, &mut children, hint, beta)? {
            best.consider(-self.scout(node.child(&child), Self::reply_beta(beta))?, child.square);
            if best.score >= beta {
                break;
            }
            if self.should_split(node, &children) {
                return self.split(node, &mut children, best, beta);
            }
        }
        Ok(best)
    }

    /// Enhanced transposition cut-off: the table may already know a move that is good enough.
    #[inline(always)]
    fn transposition_cut(&self, node: &Node, children: &Children, beta: Score) -> Option<Best> {
        let table = self.shared.table;
        let first_stored = if node.reaches_end() { endgame::MAX_EMPTIES + 1 } else { 2 };
        if node.depth <= first_stored {
            return None;
        }
        for child in children.remaining() {
            table.prefetch(self.kernels, Key::of(child.board));
        }
        if node.depth < MIN_TRANSPOSITION_DEPTH {
            return None;
        }
        for child in children.remaining() {
            if let Some(entry) = table.probe(Key::of(child.board))
                && entry.draft >= self.draft(child.board, node.depth - 1)
                && -entry.upper() >= beta
            {
                return Some(Best { score: -entry.upper(), square: child.square });
            }
        }
        None
    }

    /// One ply before the horizon, ordering would cost more than it saves.
    #[inline(always)]
    fn best_leaf(&mut self, board: Board, moves: u64, beta: Score) -> Score {
        let (mut best, siblings) = (-Score::INFINITE, self.shared.evaluation.siblings(board));
        for class in SQUARE_CLASSES {
            for square in Squares(moves & class) {
                self.count_node();
                let leaf = board.played(square, self.kernels.flips(board, square));
                best = best.max(-siblings.evaluate(self.kernels, square, leaf, self.kernels.moves(leaf)));
                if best >= beta {
                    return best;
                }
            }
        }
        best
    }

    #[inline(always)]
    pub fn estimate(&self, node: &Node) -> Score {
        match node.estimate {
            Some(score) => score,
            None => self.shared.evaluation.evaluate(self.kernels, node.board),
        }
    }

    /// For a board whose mover has no move.
    #[inline(always)]
    fn final_score(&self, board: Board) -> Option<Score> {
        (self.kernels.moves(board.passed()) == 0).then(|| Score::from_discs(board.final_margin()))
    }

    #[inline(always)]
    pub fn draft(&self, board: Board, depth: u32) -> Draft {
        if depth < board.empty_count() {
            return Draft(depth as u8);
        }
        let is_unpruned = depth < MIN_PRUNED_EMPTIES;
        Draft(64 + if is_unpruned { Selectivity::EXACT } else { self.selectivity }.rank())
    }

    #[inline(always)]
    fn remember(&self, key: Key, node: &Node, best: Best, window: (Score, Score)) {
        let draft = self.draft(node.board, node.depth);
        self.shared.table.store(key, Entry::new(best.score, window, draft, node.depth, best.square));
    }
}
