//! One thread's share of a search: its board, and the bookkeeping that every node needs.

use std::marker::PhantomData;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use super::depth::Depth;
use super::history::History;
use super::node::Node;
use super::params::Params;
use super::root::Root;
use super::rules::RuleFamily;
use super::table::Table;
use super::team::Team;
use super::watch::Watches;
use super::{Deadline, Handle, Request};
use crate::board::{Board, Cell};
use crate::eval::simd::Kernels;
use crate::eval::{Evaluator, RatedMove, Score};
use crate::game::Size;

/// No line is searched further than this.
pub const MAX_PLY: usize = 240;
/// Nodes between two looks at the clock.
const POLL_INTERVAL: u64 = 32;
/// Threads poll for each other's results too, and waste their nodes until they see them.
const TEAM_POLL_INTERVAL: u64 = 16;
/// Shallower nodes are quicker to search twice than to share.
const MIN_TEAM_DEPTH: Depth = Depth::plies(2);
/// Even "move now" gets this many nodes to find a sensible move.
const MIN_NODES: u64 = 128;

/// A limit was reached, or another thread has done this work. Nothing from an interrupted node may be kept.
pub struct Stopped;

/// What all threads of one search share.
pub struct Shared<'a> {
    pub request: &'a Request<'a>,
    pub table: &'a Table,
    pub params: &'a Params,
    pub started: Instant,
    pub nodes: AtomicU64,
    /// Raised when the main thread is done.
    pub finished: Handle,
    /// None for a lone thread.
    pub team: Option<Team>,
}

impl Shared<'_> {
    pub fn deadline(&self) -> Deadline {
        let Request { limits, handle, .. } = self.request;
        handle.deadline().unwrap_or(Deadline { started: self.started, time: limits.time, pace: limits.pace })
    }
}

pub struct Worker<'a, R, E> {
    pub shared: &'a Shared<'a>,
    pub table: &'a Table,
    pub params: Params,
    pub board: Board,
    pub evaluator: E,
    pub history: &'a mut History,
    pub root: Root,
    /// The move lists of all nodes on the current line, end to end.
    pub moves: Vec<RatedMove>,
    /// By ply. A node that only blocks a four inherits its parent's.
    pub evaluations: [Score; MAX_PLY + 1],
    pub watches: Watches,
    pub nodes: u64,
    pub deepest_ply: usize,
    nodes_shared: u64,
    next_poll: u64,
    /// Plies until the game is drawn by its length, whatever room is left.
    plies_to_draw: usize,
    rules: PhantomData<R>,
}

impl<'a, R: RuleFamily, E: Evaluator> Worker<'a, R, E> {
    pub fn new(shared: &'a Shared<'a>, board: Board, evaluator: E, history: &'a mut History) -> Self {
        let stones = shared.request.position.grid.stone_count();
        let plies_to_draw = shared.request.draw_at_stones.map(|limit| limit.saturating_sub(stones));
        Self {
            shared,
            table: shared.table,
            params: shared.params.clone(),
            board,
            evaluator,
            history,
            root: Root::default(),
            moves: Vec::with_capacity(MAX_PLY * Size::MAX_AREA),
            evaluations: [Score::DRAW; MAX_PLY + 1],
            watches: Watches::default(),
            nodes: 0,
            deepest_ply: 0,
            nodes_shared: 0,
            next_poll: 0,
            // A game that has outlived its limit evidently has none.
            plies_to_draw: plies_to_draw.filter(|&plies| plies > 0).unwrap_or(usize::MAX),
            rules: PhantomData,
        }
    }

    #[inline(always)]
    pub fn count_node(&mut self) -> Result<(), Stopped> {
        if self.nodes >= self.next_poll {
            self.poll()?;
        }
        self.nodes += 1;
        self.deepest_ply = self.deepest_ply.max(self.board.ply());
        Ok(())
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stopped> {
        let Shared { request, finished, team, .. } = self.shared;
        let nodes_left = request.limits.nodes.unwrap_or(u64::MAX).saturating_sub(self.share_nodes());
        let is_late = || request.handle.is_stopped() || self.shared.deadline().has_passed();
        if nodes_left == 0 || finished.is_stopped() || (self.nodes >= MIN_NODES && is_late()) {
            return Err(Stopped);
        }
        if let Some(team) = team
            && (team.has_finished(self.root.iteration) || self.watches.find_answer(self.table))
        {
            return Err(Stopped);
        }
        let interval = if team.is_some() { TEAM_POLL_INTERVAL } else { POLL_INTERVAL };
        self.next_poll = self.nodes + nodes_left.min(interval);
        Ok(())
    }

    /// The other threads, if there are any and this node is worth sharing with them.
    #[inline(always)]
    pub fn team_at(&self, node: Node) -> Option<&'a Team> {
        self.shared.team.as_ref().filter(|_| node.depth >= MIN_TEAM_DEPTH)
    }

    /// Adds this thread's latest nodes to the total, and returns that.
    pub fn share_nodes(&mut self) -> u64 {
        let fresh = self.nodes - std::mem::replace(&mut self.nodes_shared, self.nodes);
        self.shared.nodes.fetch_add(fresh, Relaxed) + fresh
    }

    /// Runs `search` with a move made, and takes it back whatever happens.
    #[inline(always)]
    pub fn after<T>(&mut self, cell: Cell, search: impl FnOnce(&mut Self) -> T) -> T {
        self.table.prefetch(self.board.hash_after(cell));
        play(self.evaluator.kernels(), &mut self.board, cell);
        self.evaluator.played(&self.board);
        let result = search(self);
        self.board.undo();
        self.evaluator.undone(&self.board);
        result
    }

    #[inline(always)]
    pub fn is_foul(&self, cell: Cell) -> bool {
        R::HAS_FOULS && self.board.is_foul(self.board.to_move(), cell)
    }

    #[inline(always)]
    pub fn is_drawn(&self) -> bool {
        self.board.empty_count() == 0 || self.board.ply() >= self.plies_to_draw
    }

    /// The score of a five `plies` from here, which may come too late to count.
    #[inline(always)]
    pub fn win_in(&self, plies: usize) -> Score {
        let from_root = self.board.ply() + plies;
        if from_root <= self.plies_to_draw { Score::win_in(from_root) } else { Score::DRAW }
    }

    #[inline(always)]
    pub fn loss_in(&self, plies: usize) -> Score {
        -self.win_in(plies)
    }
}

/// One copy of the board's update for each instruction set.
#[inline(never)]
fn play(kernels: impl Kernels, board: &mut Board, cell: Cell) {
    kernels.run(
        #[inline(always)]
        || board.play_inlined(cell),
    );
}
