//! One thread's part in a search, and what the threads share.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::cache::EndgameCache;
use super::endgame::Solver;
use super::probcut::Selectivity;
use super::request::{Limits, ShouldStop};
use super::table::Table;
use crate::reversi::eval::Evaluation;
use crate::reversi::kernels::Kernels;

const NODES_BETWEEN_CHECKS: u64 = 4096;

/// The result is not wanted any more. An interrupted node never reaches the hash table.
#[derive(Clone, Copy, Debug)]
pub struct Interrupted;

pub struct Shared<'a> {
    pub evaluation: &'a Evaluation,
    pub table: &'a Table,
    pub caches: &'a [EndgameCache],
    pub threads: usize,
    pub is_selective: bool,
    pub watch: Watch<'a>,
}

/// Counts nodes and time against the limits.
pub struct Watch<'a> {
    limits: Limits,
    should_stop: ShouldStop<'a>,
    started: Instant,
    nodes: AtomicU64,
    has_expired: AtomicBool,
}

impl<'a> Watch<'a> {
    pub fn new(limits: Limits, should_stop: ShouldStop<'a>) -> Self {
        Self { limits, should_stop, started: Instant::now(), nodes: 0.into(), has_expired: false.into() }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Once true, it stays so.
    pub fn is_over(&self) -> bool {
        if self.limits.nodes.is_some_and(|nodes| self.nodes() >= nodes)
            || self.limits.time.is_some_and(|time| self.elapsed() >= time)
            || (self.should_stop)()
        {
            self.has_expired.store(true, Relaxed);
        }
        self.has_expired.load(Relaxed)
    }
}

/// A node whose moves several threads search. A cut-off there ends all work below it.
pub struct Fork<'a> {
    pub is_cut: AtomicBool,
    pub parent: Option<&'a Fork<'a>>,
}

pub struct Worker<'a, K> {
    pub kernels: K,
    pub shared: &'a Shared<'a>,
    pub selectivity: Selectivity,
    pub fork: Option<&'a Fork<'a>>,
    pub solver: Solver<'a, K>,
}

impl<'a, K: Kernels> Worker<'a, K> {
    pub fn new(
        kernels: K,
        shared: &'a Shared<'a>,
        selectivity: Selectivity,
        fork: Option<&'a Fork<'a>>,
    ) -> Self {
        let thread = if shared.threads > 1 { rayon::current_thread_index().unwrap_or(0) } else { 0 };
        Self { kernels, shared, selectivity, fork, solver: Solver::new(kernels, &shared.caches[thread]) }
    }

    #[inline(always)]
    pub fn count_node(&mut self) {
        self.solver.nodes += 1;
    }

    /// Adds this worker's nodes to the shared count.
    pub fn hand_in_nodes(&mut self) {
        self.shared.watch.nodes.fetch_add(std::mem::take(&mut self.solver.nodes), Relaxed);
    }

    #[inline(always)]
    pub fn check_interruption(&mut self) -> Result<(), Interrupted> {
        if self.solver.nodes < NODES_BETWEEN_CHECKS { Ok(()) } else { self.check_now() }
    }

    pub fn check_now(&mut self) -> Result<(), Interrupted> {
        self.hand_in_nodes();
        let mut forks = std::iter::successors(self.fork, |fork| fork.parent);
        if forks.any(|fork| fork.is_cut.load(Relaxed)) || self.shared.watch.is_over() {
            return Err(Interrupted);
        }
        Ok(())
    }
}
