//! One node of the alpha-beta search, up to its loop over moves.

use super::depth::Depth;
use super::rules::RuleFamily;
use super::table::{Bound, Entry};
use super::worker::{MAX_PLY, Stopped, Worker};
use crate::board::{Cell, Threat};
use crate::eval::simd::Kernels;
use crate::eval::{Doubt, Estimate, Evaluator, Score};

/// What a node is expected to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// On the principal variation, with a window wider than one.
    Principal,
    /// One move should reach beta.
    Cut,
    /// No move should beat alpha.
    All,
}

#[derive(Clone, Copy)]
pub struct Node {
    pub alpha: Score,
    pub beta: Score,
    pub depth: Depth,
    pub kind: Kind,
}

impl Node {
    /// The position after this node's first move.
    #[inline(always)]
    pub fn child(self, depth: Depth) -> Self {
        let kind = match self.kind {
            Kind::Principal => Kind::Principal,
            Kind::Cut => Kind::All,
            Kind::All => Kind::Cut,
        };
        Self { alpha: -self.beta, beta: -self.alpha, depth, kind }
    }

    /// The position after a later move, asking only whether it beats alpha.
    #[inline(always)]
    pub fn scout(self, depth: Depth) -> Self {
        Self { alpha: -self.alpha - 1, beta: -self.alpha, depth, kind: Kind::Cut }
    }

    #[inline(always)]
    pub fn is_principal(self) -> bool {
        self.kind == Kind::Principal
    }

    /// A score that reached beta, drawn back towards it: the shallower the search, the more of its lead is luck.
    #[inline(always)]
    pub fn tempered(self, score: Score) -> Score {
        if self.is_principal() || score.is_decisive() || self.beta.is_decisive() {
            return score;
        }
        let (lead, plies) = (score.value() - self.beta.value(), self.depth.whole_plies());
        self.beta + lead * (plies + 1) / (plies + 2)
    }

    #[inline(always)]
    fn bound_of(self, score: Score) -> Bound {
        match score {
            _ if score >= self.beta => Bound::Lower,
            _ if score <= self.alpha => Bound::Upper,
            _ => Bound::Exact,
        }
    }
}

/// What is known of a position before its moves are searched.
#[derive(Clone, Copy)]
pub struct Outlook {
    pub entry: Option<Entry>,
    /// As the evaluator gave it.
    pub estimate: Estimate,
    pub evaluation: Score,
    /// How much less sure than usual the evaluation is, in points.
    pub doubt: i32,
    /// The evaluation is higher than on this side's last turn.
    pub is_improving: bool,
    /// A move to leave out, to see how the others fare.
    pub skipped: Cell,
}

impl Outlook {
    #[inline(always)]
    pub fn hash_move(&self) -> Cell {
        self.entry.map_or(Cell::NONE, |entry| entry.best)
    }

    #[inline(always)]
    pub fn was_principal(&self) -> bool {
        self.entry.is_some_and(|entry| entry.was_principal)
    }

    /// How far the evaluation is below `alpha`.
    #[inline(always)]
    pub fn deficit(&self, alpha: Score) -> i32 {
        (alpha.value() - self.evaluation.value()).clamp(0, LARGEST_LEAD)
    }

    /// A margin that grows with the doubt: in proportion to it if `weight` is 64.
    #[inline(always)]
    fn widened(&self, margin: i32, weight: i32) -> i32 {
        margin + margin * self.doubt * weight / (64 * Doubt::USUAL.points())
    }

    /// The evaluation, unless an earlier search knows better.
    #[inline(always)]
    fn best_guess(&self) -> Score {
        let is_better =
            |entry: &Entry| entry.is_at_least(self.evaluation) || entry.is_at_most(self.evaluation);
        let entry = self.entry.filter(|entry| is_better(entry) && !entry.score.is_decisive());
        entry.map_or(self.evaluation, |entry| entry.score)
    }
}

/// The result of a loop over moves. `cell` is [`Cell::NONE`] unless a move beat alpha.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Best {
    pub score: Score,
    pub cell: Cell,
}

/// A lead or a deficit of more points than this changes no depth any further.
const LARGEST_LEAD: i32 = 400;
const MAX_FUTILITY_DEPTH: Depth = Depth::plies(10);
const MAX_RAZOR_DEPTH: Depth = Depth::plies(5);
/// The depth of a leaf's entry once its fours have failed, so that they are not tried again.
const FOURS_TRIED_DEPTH: Depth = Depth::units(1);
const MIN_UNKNOWN_DEPTH: Depth = Depth::plies(4);

impl<R: RuleFamily, E: Evaluator> Worker<'_, R, E> {
    #[inline(never)]
    pub(super) fn visit(&mut self, node: Node) -> Result<Score, Stopped> {
        self.evaluator.kernels().run(
            #[inline(always)]
            || self.search_node(node),
        )
    }

    #[inline(always)]
    fn search_node(&mut self, mut node: Node) -> Result<Score, Stopped> {
        self.count_node()?;
        if let Some(score) = self.decided_at_sight(node) {
            return Ok(score);
        } else if let Some(five) = self.board.enemy_five() {
            return self.block_four(node, five);
        }
        let entry = self.table.probe(self.board.hash(), self.board.ply());
        if let Some(entry) = entry.filter(|entry| settles(entry, node)) {
            return Ok(entry.score);
        }
        let outlook = self.look_around(entry);
        // A doubtful position needs more depth to be as well known as a calm one.
        let extension = Depth::units(outlook.doubt * self.params.doubt_extension / 100);
        node.depth += extension;
        if node.depth <= Depth::ZERO {
            return self.visit_leaf(node, &outlook);
        } else if let Some(score) = self.prune_before_moves(node, &outlook)? {
            return Ok(score);
        }
        if is_known_only_shallowly(node, &outlook) {
            node.depth -= Depth::units(self.params.shallow_reduction);
        }
        // Stored at the depth asked for, so that the same request is answered next time.
        let stored = Node { depth: node.depth - extension, ..node };
        node.depth = self.depth_worth_searching(node, &outlook);
        let is_watched = self.team_at(node).is_some();
        if is_watched {
            self.watches.open(&self.board, stored, entry);
        }
        let best = self.search_moves(node, &outlook);
        if is_watched && let Some(answer) = self.watches.close() {
            return Ok(answer);
        }
        let best = best?;
        self.remember(stored, &outlook, best);
        self.learn_correction(node, &outlook, best.score);
        Ok(best.score)
    }

    /// Less than asked for if no move is known to be good, or if the node stands well above beta.
    #[inline(always)]
    fn depth_worth_searching(&self, node: Node, outlook: &Outlook) -> Depth {
        let mut depth = node.depth;
        if outlook.hash_move() == Cell::NONE && depth >= MIN_UNKNOWN_DEPTH {
            depth -= Depth::units(self.params.unknown_reduction);
        }
        if node.is_principal() || node.beta.is_decisive() {
            return depth;
        }
        let surplus = (outlook.best_guess().value() - node.beta.value()).clamp(0, LARGEST_LEAD);
        let reduced = depth - Depth::units(surplus * self.params.surplus_reduction / 100);
        reduced.max(depth.min(Depth::PLY))
    }

    #[inline(always)]
    fn decided_at_sight(&self, node: Node) -> Option<Score> {
        let ply = self.board.ply();
        if self.is_drawn() || ply >= MAX_PLY {
            return Some(Score::DRAW);
        } else if let Some(win) = self.board.quick_win() {
            return Some(self.win_in(win.plies));
        }
        // Nothing here can beat a shorter win that is already known.
        let (worst, best) = (Score::loss_in(ply + 2), Score::win_in(ply + 3));
        (worst >= node.beta).then_some(worst).or((best <= node.alpha).then_some(best))
    }

    /// The only block of a four outside caro, unless that loses anyway.
    #[inline(always)]
    pub(super) fn sole_block(&self, five: Cell) -> Option<Cell> {
        (self.board.count(!self.board.to_move(), Threat::Five) == 1 && !self.is_foul(five)).then_some(five)
    }

    /// A forced block needs neither an evaluation nor the hash table, and costs no depth.
    #[inline(always)]
    fn block_four(&mut self, mut node: Node, five: Cell) -> Result<Score, Stopped> {
        let ply = self.board.ply();
        self.evaluations[ply] = -self.evaluations[ply - 1];
        let depth = node.depth + Depth::units(self.params.block_extension);
        let mut best = self.loss_in(2);
        if !R::HAS_SHUT_FIVES {
            let Some(block) = self.sole_block(five) else { return Ok(best) };
            return Ok(-self.after(block, |this| this.visit(node.child(depth)))?);
        }
        for block in self.board.five_blocks().iter() {
            let score = -self.after(block, |this| this.visit(node.child(depth)))?;
            // The search that starts here must know which block the announced win needs.
            // A score at or below alpha is only an upper bound, and proves no win.
            if score.is_win() && score > node.alpha {
                self.remember_win(block, score);
            }
            best = best.max(score);
            node.alpha = node.alpha.max(best);
            if best >= node.beta {
                break;
            }
        }
        Ok(best)
    }

    #[inline(always)]
    pub(super) fn look_around(&mut self, entry: Option<Entry>) -> Outlook {
        let known = entry.and_then(|entry| entry.estimate);
        let estimate = known.unwrap_or_else(|| self.evaluator.evaluate(&self.board));
        let params = &self.params;
        let weights = [params.last_correction, params.earlier_correction, params.pair_correction];
        let evaluation = estimate.score + self.history.correction.points(&self.board, weights);
        let ply = self.board.ply();
        self.evaluations[ply] = evaluation;
        let is_improving = ply < 2 || evaluation > self.evaluations[ply - 2];
        let doubt = estimate.doubt.points() - Doubt::USUAL.points();
        Outlook { entry, estimate, evaluation, doubt, is_improving, skipped: Cell::NONE }
    }

    /// Stands on the evaluation, unless continuous fours win.
    #[inline(always)]
    fn visit_leaf(&mut self, node: Node, outlook: &Outlook) -> Result<Score, Stopped> {
        let guess = outlook.best_guess();
        let was_searched = outlook.entry.is_some_and(|entry| entry.depth >= FOURS_TRIED_DEPTH);
        let is_worth_trying = guess < node.beta && guess + self.params.fours_margin > node.alpha;
        let nodes_before = self.nodes;
        if is_worth_trying
            && !was_searched
            && let Some(win) = self.try_fours()?
        {
            return Ok(win);
        }
        let have_fours_failed = self.nodes > nodes_before;
        if have_fours_failed && outlook.entry.is_none_or(|entry| entry.bound == Bound::None) {
            self.keep_estimate(outlook.estimate, FOURS_TRIED_DEPTH);
        } else if outlook.entry.is_none() {
            self.keep_estimate(outlook.estimate, Entry::BLANK.depth);
        }
        Ok(guess)
    }

    #[inline(always)]
    fn keep_estimate(&self, estimate: Estimate, depth: Depth) {
        let entry = Entry { estimate: Some(estimate), depth, ..Entry::BLANK };
        self.table.store(self.board.hash(), self.board.ply(), entry);
    }

    #[inline(always)]
    fn prune_before_moves(&mut self, node: Node, outlook: &Outlook) -> Result<Option<Score>, Stopped> {
        if node.is_principal() || node.beta.is_decisive() {
            return Ok(None);
        }
        let (params, guess) = (&self.params, outlook.best_guess());
        let is_threatened = self.board.has_at_least(!self.board.to_move(), Threat::FourThree);
        let futility_margin = outlook
            .widened(params.futility_base + node.depth.times(params.futility_margin), params.futility_doubt)
            + i32::from(is_threatened) * params.futility_threatened
            - i32::from(outlook.is_improving) * params.futility_improving;
        let is_safely_ahead = node.depth < MAX_FUTILITY_DEPTH && guess - futility_margin.max(0) >= node.beta;
        let razor_margin =
            outlook.widened(params.razor_base + node.depth.times(params.razor_margin), params.razor_doubt);
        let is_far_behind = node.depth < MAX_RAZOR_DEPTH && guess + razor_margin <= node.alpha;
        if is_safely_ahead || is_far_behind { self.visit_leaf(node, outlook).map(Some) } else { Ok(None) }
    }

    /// A bound teaches something only if the evaluation lies on its wrong side.
    #[inline(always)]
    fn learn_correction(&mut self, node: Node, outlook: &Outlook, score: Score) {
        let error = score.value() - outlook.evaluation.value();
        if node.bound_of(score) != if error > 0 { Bound::Upper } else { Bound::Lower } {
            self.history.correction.record(&self.board, error, node.depth, self.params.correction_rate);
        }
    }

    #[inline(always)]
    pub(super) fn remember(&self, node: Node, outlook: &Outlook, best: Best) {
        let entry = Entry {
            score: best.score,
            estimate: Some(outlook.estimate),
            best: best.cell,
            depth: node.depth,
            bound: node.bound_of(best.score),
            was_principal: node.is_principal() || outlook.was_principal(),
        };
        self.table.store(self.board.hash(), self.board.ply(), entry);
    }
}

/// Whether a principal node's hash move comes from a search much shallower than the one asked for.
#[inline(always)]
fn is_known_only_shallowly(node: Node, outlook: &Outlook) -> bool {
    node.is_principal()
        && node.depth >= MIN_UNKNOWN_DEPTH
        && outlook.hash_move() != Cell::NONE
        && outlook.entry.is_some_and(|entry| entry.is_far_short_of(node.depth))
}

/// Whether a stored result answers a node. A proof does at any depth, even if its length is not the best.
#[inline(always)]
pub fn settles(entry: &Entry, node: Node) -> bool {
    if entry.is_proof() {
        return true;
    }
    let is_outside = entry.is_at_least(node.beta) || entry.is_at_most(node.alpha);
    is_outside && entry.depth >= node.depth && !node.is_principal()
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use super::*;
    use crate::board::Board;
    use crate::eval::tables::{TableEvaluator, Tables};
    use crate::game::{Game, Rule, Size, parse_moves};
    use crate::search::history::History;
    use crate::search::rules::Caro;
    use crate::search::table::Table;
    use crate::search::worker::Shared;
    use crate::search::{Handle, Limits, Params, Request};

    #[test]
    fn a_caro_block_that_only_fell_short_of_a_win_is_not_remembered_as_one() {
        // Black's k8 makes a four. White can block it, and has no win at all.
        let moves = parse_moves("h8g8i8a1j8o15k8").unwrap();
        let game = Game::from_moves(Rule::Caro, Size::STANDARD, &moves[..6]).unwrap();
        let (tables, table, mut history) = (Tables::hand_set(), Table::new(1 << 16, 0), History::default());
        let shared = Shared {
            request: &Request::new(game.position(), Limits::default()),
            table: &table,
            params: &Params::default(),
            started: Instant::now(),
            nodes: Default::default(),
            finished: Handle::default(),
            team: None,
        };
        let board = Board::new(game.position());
        let evaluator = TableEvaluator::new(&tables, &board);
        let mut worker = Worker::<Caro, _>::new(&shared, board, evaluator, &mut history);
        // A quicker win is known elsewhere, so the answer is "no better than a slower one".
        let alpha = Score::win_in(5);
        let node = Node { alpha, beta: alpha + 1, depth: Depth::plies(3), kind: Kind::All };
        worker.after(moves[6].into(), |worker| {
            assert!(worker.visit(node).is_ok_and(|bound| bound.is_win() && bound <= alpha));
            assert_eq!(table.probe(worker.board.hash(), 1), None);
        });
    }
}
