//! A book in memory, and what it says about a position.

use std::cmp::Reverse;
use std::fs::File;
use std::path::Path;

use rustc_hash::FxHashSet;

use super::journal::{BookError, End, Entry, Finding, Reader};
use super::positions::{NodeId, Positions, Rest, Tally};
use super::values::{after_move, back_up, before_move, is_outdated};
use crate::eval::Score;
use crate::game::{Point, Position, Rule, Size};

/// A move without a value is played only on the evidence of this many decided or drawn games.
const LEAST_GAMES: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookMove {
    pub point: Point,
    /// For the side that plays it. A win or a loss is proven.
    pub score: Option<Score>,
    /// The games that reached the position after it, in any order of moves.
    pub games: Tally,
}

/// What an engine should do with a position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Advice {
    /// `None` where the book knows too little, and a search must decide.
    pub play: Option<Point>,
    /// The moves that are proven to lose, unless all do.
    pub avoid: Vec<Point>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Totals {
    pub positions: usize,
    pub games: usize,
    pub searches: usize,
    pub proven: usize,
}

pub struct Book {
    pub(super) positions: Positions,
    pub(super) game_ids: FxHashSet<String>,
    searches: usize,
}

impl Book {
    pub fn open(path: &Path) -> Result<Self, BookError> {
        Ok(Self::read(&File::open(path)?)?.0)
    }

    pub(super) fn read(file: &File) -> Result<(Self, End), BookError> {
        let (mut reader, rule, size) = Reader::new(file)?;
        let mut book =
            Self { positions: Positions::new(rule, size), game_ids: FxHashSet::default(), searches: 0 };
        while let Some(entry) = reader.next()? {
            check_points(&entry, rule, size).map_err(|cause| reader.damaged(cause))?;
            book.learn(&entry);
        }
        book.back_up_all();
        Ok((book, reader.end()))
    }

    pub fn rule(&self) -> Rule {
        self.positions.rule
    }

    pub fn size(&self) -> Size {
        self.positions.size
    }

    pub fn totals(&self) -> Totals {
        let nodes = &self.positions.nodes;
        Totals {
            positions: nodes.len(),
            games: self.game_ids.len(),
            searches: self.searches,
            proven: nodes.iter().filter(|node| node.value.is_some_and(Score::is_decisive)).count(),
        }
    }

    /// For the side to move.
    pub fn value(&self, position: &Position) -> Option<Score> {
        self.positions.node(self.positions.find(position)?).value
    }

    /// The moves that stay in the book: those with values from the best down, then the others from the
    /// most played down, then the proven losses.
    pub fn moves(&self, position: &Position) -> Vec<BookMove> {
        let mut moves = Vec::new();
        for (point, id) in self.positions.children(position) {
            let child = self.positions.node(id);
            moves.push(BookMove { point, score: child.value.map(before_move), games: child.games });
        }
        moves.sort_by_key(|entry| (entry.is_loss(), Reverse(entry.score), Reverse(entry.games.games())));
        moves
    }

    /// The same, with one move of each set of mirror moves.
    pub fn distinct_moves(&self, position: &Position) -> Vec<BookMove> {
        let mut moves = self.moves(position);
        if moves.len() > 1 {
            moves.retain(|entry| {
                position.grid.mirrors(entry.point).iter().all(|&mirror| mirror < entry.point)
            });
        }
        moves
    }

    pub fn advise(&self, position: &Position) -> Advice {
        let moves = self.moves(position);
        let mut avoid: Vec<Point> = moves.iter().filter(|m| m.is_loss()).map(|m| m.point).collect();
        let is_lost = self.value(position).is_some_and(Score::is_loss) && avoid.len() == moves.len();
        if is_lost || position.legal_moves().all(|point| avoid.contains(&point)) {
            avoid.clear();
        }
        let rest = self.positions.find(position).map_or(Rest::Unsearched, |id| self.positions.node(id).rest);
        let best = moves.first().filter(|best| !best.is_loss());
        let play = match (best.and_then(|best| best.score), rest) {
            (Some(score), _) if score.is_win() => best,
            // The search that proved the win would find it again, and no other move is as good.
            _ if self.value(position).is_some_and(Score::is_win) => None,
            (_, Rest::Unsearched) => most_trusted(&moves, position),
            (Some(score), Rest::AtMost(rest)) if is_outdated(score, rest) => None,
            (Some(_), _) => best,
            (None, _) => None,
        };
        Advice { play: play.map(|chosen| chosen.point), avoid }
    }

    /// Takes in an entry, and gives the positions that must then be backed up.
    pub(super) fn learn(&mut self, entry: &Entry) -> Vec<NodeId> {
        match entry {
            Entry::Game { moves, result, id } => {
                if self.game_ids.insert(id.clone()) {
                    for node in self.positions.add_line(moves) {
                        self.positions.node_mut(node).games += *result;
                    }
                }
                Vec::new()
            }
            Entry::Line { moves } => {
                self.positions.add_line(moves);
                Vec::new()
            }
            Entry::Search { moves, best } => self.learn_search(moves, *best),
        }
    }

    fn learn_search(&mut self, moves: &[Point], best: Option<Finding>) -> Vec<NodeId> {
        self.searches += 1;
        let line: Vec<Point> = moves.iter().copied().chain(best.map(|best| best.point)).collect();
        let mut changed = self.positions.add_line(&line).split_off(moves.len());
        self.positions.node_mut(changed[0]).rest =
            best.map_or(Rest::NoneLeft, |best| Rest::AtMost(best.score));
        let Some(Finding { score, .. }) = best else { return changed };
        self.positions.node_mut(changed[1]).estimate = Some(after_move(score));
        if score.is_loss() {
            // The search has refuted every move that had no value.
            for (_, child) in self.positions.children(&self.positions.position_after(moves)) {
                let node = self.positions.node_mut(child);
                if node.estimate.is_none() && node.rest == Rest::Unsearched {
                    node.estimate = Some(after_move(score));
                    changed.push(child);
                }
            }
        }
        changed
    }

    pub(super) fn back_up_all(&mut self) {
        let mut known = Vec::new();
        for (id, node) in (0..).zip(&self.positions.nodes) {
            if node.estimate.is_some() || node.rest != Rest::Unsearched {
                known.push(id);
            }
        }
        back_up(&mut self.positions, known);
    }
}

impl BookMove {
    fn is_loss(&self) -> bool {
        self.score.is_some_and(Score::is_loss)
    }
}

/// The most played of the moves that have won at least as often as they lost.
fn most_trusted<'a>(moves: &'a [BookMove], position: &Position) -> Option<&'a BookMove> {
    let is_trusted = |candidate: &&BookMove| {
        let games = candidate.games;
        !candidate.is_loss()
            && games.games() - games.unknown >= LEAST_GAMES
            && games.wins(position.to_move) >= games.wins(!position.to_move)
    };
    moves.iter().filter(is_trusted).min_by_key(|candidate| Reverse(candidate.games.games()))
}

fn check_points(entry: &Entry, rule: Rule, size: Size) -> Result<(), String> {
    let (moves, best) = match entry {
        Entry::Game { moves, .. } | Entry::Line { moves } => (moves, None),
        Entry::Search { moves, best } => (moves, best.map(|best| best.point)),
    };
    let mut position = Position::empty(rule, size);
    for point in moves.iter().copied().chain(best) {
        position.check_free(point).map_err(|cause| format!("{point}: {cause}"))?;
        position.place(point);
    }
    Ok(())
}
