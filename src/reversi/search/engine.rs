//! An engine: an evaluation, hash tables and threads that last from one search to the next.

use std::sync::mpsc;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::cache::EndgameCache;
use super::request::{Analysis, Limits, ShouldStop};
use super::root::Root;
use super::table::Table;
use super::worker::{Shared, Watch};
use crate::reversi::eval::Evaluation;
use crate::reversi::kernels::Simd;
use crate::reversi::rules::{Move, Position};

pub const MAX_THREADS: usize = 256;

#[derive(Clone)]
pub struct Config {
    pub evaluation: Evaluation,
    pub hash_bytes: usize,
    pub threads: usize,
    pub simd: Simd,
    /// Whether Multi-ProbCut may prune. It never does with the classic evaluation, whose errors
    /// are not measured, or in a result that is called exact.
    pub is_selective: bool,
}

impl Config {
    pub fn new(evaluation: Evaluation) -> Self {
        Self { evaluation, hash_bytes: 32 << 20, threads: 1, simd: Simd::default(), is_selective: true }
    }
}

impl Default for Config {
    fn default() -> Self {
        Self::new(Evaluation::default())
    }
}

/// On one thread and without a time limit, its results are the same on every machine.
pub struct Engine {
    config: Config,
    table: Table,
    /// One for each thread.
    caches: Vec<EndgameCache>,
    pool: Option<ThreadPool>,
}

impl Engine {
    /// It runs on one thread if the system refuses more.
    pub fn new(config: Config) -> Self {
        let threads = config.threads.clamp(1, MAX_THREADS);
        let pool =
            (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok()).flatten();
        let caches = (0..threads).map(|_| EndgameCache::default()).collect();
        Self { table: Table::new(config.hash_bytes), caches, pool, config }
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Forgets earlier searches.
    pub fn clear(&mut self) {
        self.table.clear();
        self.caches.fill_with(EndgameCache::default);
    }

    /// Searches deeper and deeper, and reports each iteration on the calling thread.
    /// The first iteration takes microseconds and is never cut short, so there is always a move.
    pub fn search(
        &mut self,
        position: &Position,
        limits: Limits,
        should_stop: ShouldStop,
        mut report: impl FnMut(&Analysis),
    ) -> Analysis {
        self.run(position, limits, should_stop, &mut report)
    }

    /// Not generic, so that the search is compiled once and not again for each caller.
    fn run(
        &mut self,
        position: &Position,
        limits: Limits,
        should_stop: ShouldStop,
        report: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        self.table.begin_search();
        let shared = Shared {
            evaluation: &self.config.evaluation,
            table: &self.table,
            caches: &self.caches,
            threads: self.pool.as_ref().map_or(1, ThreadPool::current_num_threads),
            is_selective: self.config.is_selective && !matches!(self.config.evaluation, Evaluation::Classic),
            watch: Watch::new(limits, should_stop),
        };
        let (board, simd, shared) = (position.board(), self.config.simd, &shared);
        let Some(pool) = &self.pool else {
            return simd.dispatch(Root { shared, board, limits, report });
        };
        let mut result = Analysis::default();
        pool.in_place_scope(|scope| {
            let ((sender, progress), result) = (mpsc::channel(), &mut result);
            scope.spawn(move |_| {
                let report = &mut |analysis: &Analysis| drop(sender.send(analysis.clone()));
                *result = simd.dispatch(Root { shared, board, limits, report });
            });
            progress.iter().for_each(|analysis| report(&analysis));
        });
        result
    }

    /// A move to play. One that is forced takes no time.
    pub fn choose(&mut self, position: &Position, limits: Limits, should_stop: ShouldStop) -> Move {
        forced_move(position)
            .unwrap_or_else(|| self.search(position, limits, should_stop, |_| {}).best_move())
    }
}

/// The only square that can be played, or a pass if there is none.
pub fn forced_move(position: &Position) -> Option<Move> {
    let mut squares = position.legal_squares();
    (squares.len() <= 1).then(|| squares.next().map_or(Move::Pass, Move::Place))
}
