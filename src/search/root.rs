//! Iterative deepening, with aspiration windows and any number of lines.

use super::depth::Depth;
use super::node::{Best, Kind, Node};
use super::pace::Pace;
use super::root_moves::RootMoves;
use super::rules::RuleFamily;
use super::table::Entry;
use super::worker::{Stopped, Worker};
use super::{Candidate, Line, Report};
use crate::board::{Cell, CellSet, QuickWin, Threat};
use crate::eval::{Evaluator, Score};

const MIN_ASPIRATION_DEPTH: u32 = 4;
/// Iterations spent on a forced result, to look for a shorter win or a longer defence.
const ITERATIONS_WHEN_DECIDED: u32 = 2;
const MAX_LINE_LENGTH: usize = 100;

/// The state of the line being searched.
#[derive(Default)]
pub struct Root {
    pub iteration: u32,
    /// Legal, not excluded, and not the start of a better line.
    pub allowed: CellSet,
    /// Those of them that do not lose at once.
    pub likely: CellSet,
    /// The policy learns nothing where a win is in sight, so it cannot be trusted to rank the other wins.
    pub tries_every_move: bool,
    /// The last move to beat alpha.
    latest: Option<Best>,
    pub moves: RootMoves,
}

/// What one thread has to show when it stops.
pub struct Finding {
    pub report: Report,
    pub candidates: Vec<Candidate>,
    /// An unfinished iteration has changed the best line's move or score.
    pub is_revised: bool,
}

impl<R: RuleFamily, E: Evaluator> Worker<'_, R, E> {
    #[inline(always)]
    pub(super) fn note_if_root(&mut self, best: Best) {
        if self.board.ply() == 0 {
            self.root.latest = Some(best);
        }
    }

    /// Searches until a limit is reached, passing each finished iteration to `on_iteration`.
    pub(super) fn deepen(&mut self, keeps_pace: bool, on_iteration: &mut dyn FnMut(&Report)) -> Finding {
        let request = self.shared.request;
        let excluded: CellSet = request.excluded.iter().map(|&point| point.into()).collect();
        let legal: CellSet =
            self.board.empty_cells().without(excluded).iter().filter(|&c| !self.is_foul(c)).collect();
        let mut lines = self.first_guesses(legal, request.lines.max(1));
        let is_forced = request.limits.stop_when_forced && self.is_forced(legal);
        let last_iteration = if is_forced { 1 } else { request.limits.depth.unwrap_or(Depth::MAX_PLIES) };
        let (mut depth, mut decided_for) = (0, 0);
        let mut are_fours_settled = false;
        let mut pace = Pace::default();
        while !lines.is_empty() && depth < last_iteration.clamp(1, Depth::MAX_PLIES) {
            self.root.iteration = depth + 1;
            let previous = lines[0];
            let finished =
                self.settle_fours(&mut are_fours_settled).and_then(|()| self.search_lines(legal, &mut lines));
            lines.sort_by_key(|line| -line.score);
            if self.agree_on_result(finished, &mut lines).is_err() {
                self.replace_refuted_lines(legal, &mut lines, previous.score);
                return self.finding(depth, &lines, lines[0] != previous);
            }
            self.root.moves.end_iteration(lines[0].score);
            depth += 1;
            on_iteration(&self.report(depth, &lines));
            decided_for = if lines.iter().all(|line| line.score.is_decisive()) { decided_for + 1 } else { 0 };
            let is_certain =
                decided_for > ITERATIONS_WHEN_DECIDED || depth as usize > 2 * self.board.empty_count();
            let deadline = self.shared.deadline();
            let share = pace.share_after(lines[0], self.root.moves.rivals_share(lines[0].cell), &self.params);
            let has_had_enough =
                deadline.pace.is_some_and(|typical| deadline.started.elapsed() >= typical.mul_f64(share));
            if is_certain || (keeps_pace && has_had_enough) {
                break;
            }
        }
        self.finding(depth, &lines, false)
    }

    fn finding(&mut self, depth: u32, lines: &[Best], is_revised: bool) -> Finding {
        if let Some(best) = lines.first() {
            self.root.moves.end_iteration(best.score);
        }
        Finding { report: self.report(depth, lines), candidates: self.root.moves.candidates(), is_revised }
    }

    /// A search can end between refuting a line's move and finding a better one. That move then gives
    /// way to one that may still hold, or else to the longest defence.
    fn replace_refuted_lines(&mut self, legal: CellSet, lines: &mut [Best], last_score: Score) {
        if last_score.is_loss() {
            return;
        }
        let refuted = self.root.moves.refuted();
        let mut spare = legal.without(lines.iter().map(|line| line.cell).collect());
        for line in lines.iter_mut().filter(|line| refuted.contains(line.cell)) {
            spare.insert(line.cell);
            *line = self
                .unrefuted_move(spare, last_score)
                .or_else(|| self.longest_defence(spare))
                .unwrap_or(*line);
            spare.toggle(line.cell);
        }
        lines.sort_by_key(|line| -line.score);
    }

    /// `last_score` is the best line's before this iteration: the other moves were no better then.
    fn unrefuted_move(&mut self, allowed: CellSet, last_score: Score) -> Option<Best> {
        let replies = self.board.forced_replies().map_or(allowed, |replies| replies & allowed);
        let hopeful = replies.without(self.root.moves.refuted());
        let (cell, score) = match self.root.moves.most_searched(hopeful) {
            Some(searched) => searched,
            None => self.first_guesses(hopeful, 1).first().map(|guess| (guess.cell, guess.score))?,
        };
        Some(Best { cell, score: score.min(last_score) })
    }

    fn longest_defence(&self, allowed: CellSet) -> Option<Best> {
        let (cell, score) = self.root.moves.best_scored(allowed & self.root.moves.refuted())?;
        Some(Best { cell, score })
    }

    /// Gives the exhaustive search of fours its share of the nodes.
    fn settle_fours(&mut self, is_settled: &mut bool) -> Result<(), Stopped> {
        *is_settled = *is_settled || self.exhaust_fours(100 + self.nodes / 6)?;
        Ok(())
    }

    /// Takes the lines of whichever thread finished this iteration first. Fails if none has.
    fn agree_on_result(&self, finished: Result<(), Stopped>, lines: &mut Vec<Best>) -> Result<(), Stopped> {
        let Some(team) = &self.shared.team else { return finished };
        if finished.is_ok() {
            team.publish(self.root.iteration, lines);
        }
        let first = team.result_of(self.root.iteration).ok_or(Stopped)?;
        // A proven win gives way only to another.
        if first[0].score.is_win() || !lines[0].score.is_win() {
            *lines = first;
        }
        Ok(())
    }

    /// Whether there is nothing to think about: a quick win, one answer to a threat, or an empty board.
    fn is_forced(&self, legal: CellSet) -> bool {
        self.likely_moves(legal, 1).len() <= 1 || self.win_among(legal).is_some()
    }

    fn likely_moves(&self, allowed: CellSet, line_count: usize) -> CellSet {
        let centre = CellSet::from_iter([self.board.size().centre().into()]) & allowed;
        if self.board.empty_count() == self.board.size().area() && line_count == 1 && !centre.is_empty() {
            return centre;
        }
        let replies = self.board.forced_replies().map(|replies| replies & allowed);
        match replies {
            Some(replies) if !replies.is_empty() => replies,
            // All is lost, but a block still makes the opponent show the win.
            _ => allowed,
        }
    }

    fn choose_root_moves(&mut self, allowed: CellSet) {
        self.root.allowed = allowed;
        self.root.tries_every_move = self.board.quick_win().is_some();
        self.root.likely = self.likely_moves(allowed, self.shared.request.lines);
    }

    /// A win that needs no search. Every five comes this way, since the search never plays one.
    fn win_among(&self, allowed: CellSet) -> Option<Best> {
        let fives =
            self.board.cells_with(self.board.to_move(), Threat::Five).map(|cell| QuickWin { cell, plies: 1 });
        let win = fives.chain(self.board.quick_win()).find(|win| allowed.contains(win.cell))?;
        Some(Best { score: self.win_in(win.plies), cell: win.cell }).filter(|best| best.score.is_win())
    }

    /// Lines from the policy alone, so that there is an answer however soon the search is stopped.
    fn first_guesses(&mut self, mut allowed: CellSet, count: usize) -> Vec<Best> {
        let score = self.evaluator.evaluate(&self.board).score;
        let guess = || {
            self.choose_root_moves(allowed);
            let mut picker = self.open_picker(Cell::NONE);
            let picked = self.pick(&mut picker, true).map(|picked| Best { score, cell: picked.cell });
            self.close_picker(&picker);
            let best = self.win_among(allowed).or(picked)?;
            allowed.toggle(best.cell);
            Some(best)
        };
        std::iter::from_fn(guess).take(count).collect()
    }

    /// Searches each line without the moves of those before it. Their moves stay distinct even
    /// if the iteration is cut short.
    fn search_lines(&mut self, mut allowed: CellSet, lines: &mut [Best]) -> Result<(), Stopped> {
        for index in 0..lines.len() {
            self.choose_root_moves(allowed);
            self.root.latest = self.win_among(allowed);
            let finished = if self.root.latest.is_some() { Ok(()) } else { self.aspire(lines[index]) };
            // A proven win gives way only to another.
            let keeps_win = lines[index].score.is_win() && allowed.contains(lines[index].cell);
            if let Some(best) = self.root.latest.filter(|best| best.score.is_win() || !keeps_win) {
                if let Some(later) = lines.iter().position(|line| line.cell == best.cell) {
                    lines.swap(index, later);
                }
                lines[index] = best;
            }
            finished?;
            allowed.toggle(lines[index].cell);
        }
        Ok(())
    }

    /// Searches in a window around the last score, and widens it until the score falls inside.
    fn aspire(&mut self, previous: Best) -> Result<(), Stopped> {
        let full_depth = Depth::plies(self.root.iteration as i32);
        let mut margin = self.params.aspiration_margin + previous.score.value().abs() / 16;
        let mut node =
            Node { alpha: -Score::INFINITE, beta: Score::INFINITE, depth: full_depth, kind: Kind::Principal };
        if self.root.iteration >= MIN_ASPIRATION_DEPTH && !previous.score.is_decisive() {
            (node.alpha, node.beta) = (previous.score - margin, previous.score + margin);
        }
        loop {
            self.count_node()?;
            let first = self.first_root_move(self.root.latest.unwrap_or(previous));
            let outlook = self.look_around(Some(Entry { best: first, ..Entry::BLANK }));
            let score = self.search_moves(node, &outlook)?.score;
            margin += margin / 2;
            if score <= node.alpha {
                node.alpha = if score.is_decisive() { -Score::INFINITE } else { score - margin };
                node.depth = full_depth;
            } else if score >= node.beta {
                node.beta = if score.is_decisive() { Score::INFINITE } else { score + margin };
                node.depth = (node.depth - Depth::PLY.half()).max(full_depth - Depth::plies(2));
            } else {
                return Ok(());
            }
        }
    }

    /// The best move so far, unless the search of fours or an earlier search has found a win.
    fn first_root_move(&self, best: Best) -> Cell {
        let win = self.table.probe(self.board.hash(), 0).filter(Entry::is_proof).map(|entry| entry.best);
        win.filter(|&cell| !best.score.is_win() && self.root.likely.contains(cell)).unwrap_or(best.cell)
    }

    fn report(&mut self, depth: u32, lines: &[Best]) -> Report {
        let lines = lines.iter().map(|best| self.expected_line(*best)).collect();
        let (nodes, elapsed) = (self.share_nodes(), self.shared.started.elapsed());
        Report { depth, selective_depth: depth.max(self.deepest_ply as u32), nodes, elapsed, lines }
    }

    /// Follows a move with forced moves and the hash table's.
    fn expected_line(&mut self, best: Best) -> Line {
        let (mut moves, mut next) = (Vec::new(), Some(best.cell));
        while let Some(cell) = next.filter(|&cell| self.board.is_empty(cell) && !self.is_foul(cell)) {
            moves.push(cell.point());
            if self.board.threat(self.board.to_move(), cell) == Threat::Five || moves.len() == MAX_LINE_LENGTH
            {
                break;
            }
            self.board.play(cell);
            next = self.expected_move();
        }
        (0..self.board.ply()).for_each(|_| self.board.undo());
        Line { score: best.score, moves }
    }

    fn expected_move(&self) -> Option<Cell> {
        let board = &self.board;
        let stored =
            || self.table.probe(board.hash(), 0).map(|entry| entry.best).filter(|&cell| cell != Cell::NONE);
        let forced = || board.forced_replies()?.iter().find(|&cell| !self.is_foul(cell));
        board.quick_win().map(|win| win.cell).or_else(stored).or_else(|| board.enemy_five()).or_else(forced)
    }
}
