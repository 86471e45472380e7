//! A search's long-lived parts, and the threads that share them.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::history::History;
use super::params::Params;
use super::rules::{Caro, Gomoku, Renju};
use super::table::Table;
use super::worker::{Shared, Worker};
use super::{Report, Request, Stop};
use crate::board::Board;
use crate::eval::tables::TableEvaluator;
use crate::eval::{Evaluator, Weights};
use crate::game::{Rule, Size};

#[derive(Clone)]
pub struct Config {
    pub hash_bytes: usize,
    pub threads: usize,
    pub weights: Weights,
    pub params: Params,
}

impl Config {
    pub const DEFAULT_HASH_BYTES: usize = 64 << 20;
    pub const MAX_THREADS: usize = 256;
}

impl Default for Config {
    fn default() -> Self {
        Self {
            hash_bytes: Self::DEFAULT_HASH_BYTES,
            threads: 1,
            weights: Weights::default(),
            params: Params::default(),
        }
    }
}

/// What one search leaves for the next, valid only for one kind of game.
struct Memory {
    game: (Rule, Size, Option<usize>),
    table: Table,
    /// One for each thread.
    histories: Vec<History>,
}

/// Searches one position at a time. Any number of searchers can run side by side.
pub struct Searcher {
    config: Config,
    /// The threads besides the caller's.
    helpers: Option<ThreadPool>,
    memory: Option<Memory>,
}

impl Searcher {
    /// Allocates nothing large: the hash table comes with the first search.
    pub fn new(config: Config) -> Self {
        let helper_count = config.threads.clamp(1, Config::MAX_THREADS) - 1;
        let build = || ThreadPoolBuilder::new().num_threads(helper_count).build();
        let helpers = (helper_count > 0)
            .then(build)
            .and_then(|pool| pool.inspect_err(|error| log::warn!("searching on one thread: {error}")).ok());
        Self { config, helpers, memory: None }
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        self.memory = None;
    }

    /// The share of the hash table in use, from 0 to 1.
    pub fn hash_usage(&self) -> f64 {
        self.memory.as_ref().map_or(0.0, |memory| memory.table.usage())
    }

    /// `on_iteration` runs on the calling thread, after each finished depth.
    pub fn search(&mut self, request: &Request, on_iteration: &mut dyn FnMut(&Report)) -> Report {
        let started = Instant::now();
        let game = (request.position.rule, request.position.size(), request.draw_at_stones);
        // The old table goes before the new one comes, so that memory never holds both.
        self.memory.take_if(|memory| memory.game != game);
        let thread_count = 1 + self.helpers.as_ref().map_or(0, ThreadPool::current_num_threads);
        let Memory { table, histories, .. } = self.memory.get_or_insert_with(|| Memory {
            game,
            table: Table::new(self.config.hash_bytes),
            histories: (0..thread_count).map(|_| History::default()).collect(),
        });
        table.start_search();
        let (params, weights) = (&self.config.params, &self.config.weights);
        let shared =
            Shared { request, table, params, started, nodes: AtomicU64::new(0), finished: Stop::default() };
        let (own_history, helper_histories) =
            histories.split_first_mut().expect("there is at least one thread");
        let Some(helpers) = &self.helpers else {
            return run_thread(&shared, weights, own_history, on_iteration);
        };

        let helper_reports = Mutex::new(Vec::new());
        let own_report = helpers.in_place_scope(|scope| {
            for history in helper_histories {
                scope.spawn(|_| {
                    let report = run_thread(&shared, weights, history, &mut |_| {});
                    helper_reports.lock().expect("no thread panics with the lock").push(report);
                });
            }
            let report = run_thread(&shared, weights, own_history, on_iteration);
            shared.finished.stop();
            report
        });
        let helper_reports = helper_reports.into_inner().expect("no thread panics with the lock");
        let best = helper_reports.into_iter().fold(own_report, more_convincing);
        Report { nodes: shared.nodes.load(Ordering::Relaxed), elapsed: started.elapsed(), ..best }
    }
}

/// Prefers the quicker proven win, then the deeper search, then the first report.
fn more_convincing(first: Report, second: Report) -> Report {
    let rank =
        |report: &Report| (report.lines.first().map(|line| line.score).filter(|s| s.is_win()), report.depth);
    if rank(&second) > rank(&first) { second } else { first }
}

fn run_thread(
    shared: &Shared,
    weights: &Weights,
    history: &mut History,
    on_iteration: &mut dyn FnMut(&Report),
) -> Report {
    let board = Board::new(shared.request.position).with_history(shared.request.recent);
    match weights {
        Weights::Tables(tables) => {
            let evaluator = TableEvaluator::new(tables, &board);
            run_worker(shared, board, evaluator, history, on_iteration)
        }
    }
}

fn run_worker<E: Evaluator>(
    shared: &Shared,
    board: Board,
    evaluator: E,
    history: &mut History,
    on_iteration: &mut dyn FnMut(&Report),
) -> Report {
    match board.rule() {
        Rule::Freestyle | Rule::Standard => {
            Worker::<Gomoku, E>::new(shared, board, evaluator, history).deepen(on_iteration)
        }
        Rule::Renju => Worker::<Renju, E>::new(shared, board, evaluator, history).deepen(on_iteration),
        Rule::Caro | Rule::CaroOverline => {
            Worker::<Caro, E>::new(shared, board, evaluator, history).deepen(on_iteration)
        }
    }
}
