//! Asks the engine's search which attack wins, and decides when asking is worth the nodes.
//!
//! The search sees wins far sooner than proof numbers do, but leaves no proof, and its wins may need
//! a quiet move. So a win only changes the order in which attacks are tried.

use super::budget::Limit;
use super::explorer::Explorer;
use crate::board::{Cell, CellSet};
use crate::game::{Point, Position};
use crate::search::{Config, Request, Searcher};

/// The work below a node before the search is first asked about it. Most small proofs need no advice.
const FIRST_WORK_AT_ROOT: u64 = 2_000;
const FIRST_WORK_IN_WIN: u64 = 300;

pub(super) enum Advice {
    Wins(Cell),
    /// The defender wins by force after each of the moves, so none of them can be part of a proof.
    AllLose,
    Unsure,
}

pub(super) struct Adviser {
    root: Position,
    searcher: Searcher,
}

impl Adviser {
    pub fn new(root: &Position, hash_bytes: usize) -> Self {
        Self { root: root.clone(), searcher: Searcher::new(Config { hash_bytes, ..Config::default() }) }
    }

    /// Searches the explorer's position for up to `nodes`, with only `cells` as first moves.
    pub fn advise(&mut self, explorer: &mut Explorer, cells: CellSet, nodes: u64) -> Result<Advice, Limit> {
        let board = &explorer.board;
        let moves: Vec<Point> = (1..=board.ply()).map(|ply| board.move_at(ply).point()).collect();
        let mut position = self.root.clone();
        moves.iter().for_each(|&point| position.place(point));
        let excluded: Vec<Point> = board.empty_cells().without(cells).iter().map(Cell::point).collect();
        let request = Request {
            recent: &moves,
            excluded: &excluded,
            handle: explorer.budget.handle().clone(),
            ..Request::new(&position, explorer.budget.search_limits(nodes))
        };
        // Only a finished iteration has seen every move.
        let mut is_lost = false;
        let report = self.searcher.search(&request, &mut |finished| {
            is_lost = finished.lines.first().is_some_and(|line| line.score.is_loss());
        });
        explorer.budget.spend_nodes(report.nodes)?;
        Ok(match report.lines.first() {
            Some(line) if line.score.is_win() => Advice::Wins(line.moves[0].into()),
            _ if is_lost => Advice::AllLose,
            _ => Advice::Unsure,
        })
    }
}

/// Why a node might be worth a search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// The attacker has had no choice yet.
    Root,
    /// The search wins with the attacker's last free move.
    InWin,
    Ordinary,
}

/// What a node remembers of the advice that it has had.
#[derive(Default)]
pub(super) struct Consultations {
    /// The work below the node at which to ask again.
    next_work: u64,
    winner: Option<Cell>,
}

impl Consultations {
    /// The nodes to spend on advice now, if any. They grow with the work that the node has cost.
    pub fn due(&mut self, role: Role, work: u64) -> Option<u64> {
        let first_work = match role {
            Role::Root => FIRST_WORK_AT_ROOT,
            Role::InWin => FIRST_WORK_IN_WIN,
            Role::Ordinary => return None,
        };
        if self.winner.is_some() || work < first_work.max(self.next_work) {
            return None;
        }
        self.next_work = 2 * work;
        Some(work / 2)
    }

    pub fn note_win(&mut self, cell: Cell) {
        self.winner = Some(cell);
    }

    /// When the advised move turns out to need a quiet one, the search is asked again at once.
    pub fn note_failure(&mut self, cell: Cell) {
        if self.winner == Some(cell) {
            *self = Self::default();
        }
    }

    pub fn role_after(&self, cell: Cell) -> Role {
        if self.winner == Some(cell) { Role::InWin } else { Role::Ordinary }
    }
}
