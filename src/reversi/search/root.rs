//! Iterative deepening. Near the end of the game, the last iterations all reach it, each pruning
//! less than the one before, until the result is exact.

use super::node::Node;
use super::probcut::Selectivity;
use super::request::{Analysis, Limits, Line};
use super::table::Key;
use super::worker::{Interrupted, Shared, Worker};
use crate::reversi::eval::Score;
use crate::reversi::kernels::{Kernels, Scalar, Task};
use crate::reversi::rules::{Board, Move, Squares};

/// A midgame search this far short of the end costs about as much as a boldly pruned one to the end.
const ENDGAME_LEAP: u32 = 10;
const MIN_EMPTIES_FOR_PASSES: u32 = 17;
/// Half the width of the first aspiration window.
const MIDGAME_RADIUS: Score = Score::from_eighths(12);
const ENDGAME_WIDENING: Score = Score::from_eighths(4);

pub struct Root<'a> {
    pub shared: &'a Shared<'a>,
    pub board: Board,
    pub limits: Limits,
    pub report: &'a mut dyn FnMut(&Analysis),
}

#[derive(Clone, Copy)]
struct Iteration {
    depth: u32,
    selectivity: Selectivity,
}

#[derive(Clone, Copy)]
struct RootMove {
    played: Move,
    board: Board,
    /// Only an upper bound, unless the move is among the lines asked for.
    score: Score,
}

impl Task for Root<'_> {
    type Output = Analysis;

    fn run(self, kernels: impl Kernels) -> Analysis {
        let watch = &self.shared.watch;
        let mut moves = root_moves(self.board);
        let mut analysis = Analysis { is_exact: moves.is_empty(), ..Analysis::default() };
        if moves.is_empty() {
            return analysis;
        }
        let lines = self.limits.lines.clamp(1, moves.len());
        for iteration in self.iterations() {
            let is_first = analysis.lines.is_empty();
            if !is_first && (watch.is_over() || self.limits.pace.is_some_and(|pace| watch.elapsed() >= pace))
            {
                break;
            }
            let mut worker = Worker::new(kernels, self.shared, iteration.selectivity, None);
            let outcome = worker.search_root(&mut moves, lines, iteration.depth);
            worker.hand_in_nodes();
            // Part of an iteration can improve a single line, but would leave several at mixed depths.
            if outcome.is_ok() || lines == 1 {
                analysis.lines =
                    moves[..lines].iter().map(|first| worker.line(first, iteration.depth)).collect();
            }
            (analysis.nodes, analysis.time) = (watch.nodes(), watch.elapsed());
            if outcome.is_err() {
                break;
            }
            analysis.depth = iteration.depth;
            analysis.is_exact =
                iteration.depth == self.board.empty_count() && iteration.selectivity == Selectivity::EXACT;
            (self.report)(&analysis);
        }
        analysis
    }
}

impl Root<'_> {
    fn iterations(&self) -> Vec<Iteration> {
        let empties = self.board.empty_count();
        let depth_limit =
            self.limits.depth.filter(|&depth| depth < empties && empties > self.limits.solve_within);
        let last_midgame = depth_limit.unwrap_or(empties.saturating_sub(ENDGAME_LEAP)).max(1);
        let selectivity = Selectivity::EXACT;
        let mut iterations: Vec<_> =
            (1..=last_midgame).map(|depth| Iteration { depth, selectivity }).collect();
        if depth_limit.is_none() && empties > 1 {
            // A pruned pass must be much cheaper than the exact one to repay its cost.
            let is_worthwhile = |selectivity: &Selectivity| {
                *selectivity == Selectivity::EXACT
                    || self.shared.is_selective
                        && empties >= MIN_EMPTIES_FOR_PASSES + 3 * u32::from(selectivity.rank())
            };
            let passes = Selectivity::all().filter(is_worthwhile);
            iterations.extend(passes.map(|selectivity| Iteration { depth: empties, selectivity }));
        }
        iterations
    }
}

fn root_moves(board: Board) -> Vec<RootMove> {
    let root_move = |played: Move, board: Board| RootMove { played, board, score: Score::default() };
    let mut moves: Vec<RootMove> = Squares(Scalar.moves(board))
        .map(|square| root_move(Move::Place(square), board.played(square, Scalar.flips(board, square))))
        .collect();
    if moves.is_empty() && Scalar.moves(board.passed()) != 0 {
        moves.push(root_move(Move::Pass, board.passed()));
    }
    moves
}

impl<K: Kernels> Worker<'_, K> {
    /// Scores the best `lines` moves and brings them to the front, in order.
    fn search_root(&mut self, moves: &mut [RootMove], lines: usize, depth: u32) -> Result<(), Interrupted> {
        for index in 0..moves.len() {
            let RootMove { played, board, score: guess } = moves[index];
            let node = Node::new(board, if played == Move::Pass { depth } else { depth - 1 });
            if index < lines {
                moves[index].score = self.aspirate(node, guess, -Score::INFINITE)?;
            } else {
                let floor = moves[lines - 1].score;
                let bound = -self.scout(node, -floor)?;
                if bound <= floor {
                    // At depth 1 the bound is the score, and gives the first order of the moves.
                    moves[index].score = bound;
                    continue;
                }
                let outcome = self.aspirate(node, bound, floor);
                // Even without its score, the move is known to be better.
                moves[index].score = outcome.unwrap_or(bound);
                promote(&mut moves[..=index], lines);
                outcome?;
                continue;
            }
            promote(&mut moves[..=index], lines);
        }
        if depth == 1 {
            moves.sort_by_key(|root_move| -root_move.score);
        }
        Ok(())
    }

    /// The score of the move that leads to `node`, by windows that widen from `guess`.
    /// If that is no more than `floor`, the result is only an upper bound.
    fn aspirate(&mut self, node: Node, guess: Score, floor: Score) -> Result<Score, Interrupted> {
        let (mut centre, mut radius) = if node.reaches_end() {
            (Score::from_discs((guess - Score::from_discs(1)).next_result()), Score::from_discs(1))
        } else if node.depth < 3 {
            (guess, Score::INFINITE + Score::INFINITE)
        } else {
            (guess, MIDGAME_RADIUS)
        };
        let (mut lowest, mut highest) = (floor, Score::INFINITE);
        loop {
            let (alpha, beta) = ((centre - radius).max(lowest), (centre + radius).min(highest));
            let score = -self.principal(node, -beta, -alpha)?;
            // Pruning can make two searches disagree. The range only ever narrows, so this ends.
            if score <= alpha && score > lowest {
                highest = score + Score::GRAIN;
            } else if score >= beta && score < highest {
                lowest = score - Score::GRAIN;
            } else {
                return Ok(score);
            }
            centre = score;
            radius = radius + if node.reaches_end() { ENDGAME_WIDENING } else { radius };
        }
    }

    /// A root move and the table's moves after it.
    fn line(&self, first: &RootMove, depth: u32) -> Line {
        let (mut moves, mut board) = (vec![first.played], first.board);
        let mut plies_left = depth - u32::from(first.played != Move::Pass);
        while plies_left > 0 {
            let legal = Scalar.moves(board);
            if legal == 0 && Scalar.moves(board.passed()) != 0 {
                moves.push(Move::Pass);
                board = board.passed();
                continue;
            }
            let entry = self.shared.table.probe(Key::of(board));
            let only_move = Squares(legal).next().filter(|_| legal.is_power_of_two());
            let stored = entry.map(|entry| entry.best()).filter(|square| legal & square.bit() != 0);
            let Some(square) = only_move.or(stored) else { break };
            moves.push(Move::Place(square));
            board = board.played(square, Scalar.flips(board, square));
            plies_left -= 1;
        }
        Line { moves, score: first.score }
    }
}

/// Moves the last of `moves` to its place among the first `lines`, if it has earned one.
fn promote(moves: &mut [RootMove], lines: usize) {
    let score = moves[moves.len() - 1].score;
    if let Some(place) = moves.iter().take(lines).position(|other| other.score < score) {
        moves[place..].rotate_right(1);
    }
}
