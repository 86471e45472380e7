//! A search's long-lived parts, and the threads that share them.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use rayon::ThreadPool;

use super::history::History;
use super::params::Params;
use super::root::Finding;
use super::rules::{Caro, Gomoku, Renju, RuleFamily};
use super::table::Table;
use super::team::Team;
use super::threads::{start_helpers, working_bytes};
use super::worker::{Shared, Worker};
use super::{Candidate, Handle, Report, Request};
use crate::board::Board;
use crate::eval::network::NetworkEvaluator;
use crate::eval::simd::{Kernels, Simd, Task};
use crate::eval::tables::TableEvaluator;
use crate::eval::{Evaluator, Weights};
use crate::game::{Rule, Size};

#[derive(Clone)]
pub struct Config {
    pub hash_bytes: usize,
    pub threads: usize,
    pub weights: Weights,
    pub simd: Simd,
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
            simd: Simd::default(),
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
    candidates: Vec<Candidate>,
}

impl Searcher {
    /// Allocates nothing large: the hash table comes with the first search.
    pub fn new(config: Config) -> Self {
        let helpers = start_helpers(config.threads.clamp(1, Config::MAX_THREADS) - 1);
        Self { config, helpers, memory: None, candidates: Vec::new() }
    }

    /// Fewer than the configuration asks for if the system has no room for them all.
    pub fn thread_count(&self) -> usize {
        1 + self.helpers.as_ref().map_or(0, ThreadPool::current_num_threads)
    }

    /// The moves that the last search tried at its root.
    pub fn candidates(&self) -> &[Candidate] {
        &self.candidates
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        if let Some(Memory { table, histories, .. }) = &mut self.memory {
            table.clear();
            histories.fill_with(History::default);
        }
    }

    /// The share of the hash table in use, from 0 to 1.
    pub fn hash_usage(&self) -> f64 {
        self.memory.as_ref().map_or(0.0, |memory| memory.table.usage())
    }

    /// `on_iteration` runs on the calling thread, after each finished depth.
    pub fn search(&mut self, request: &Request, on_iteration: &mut dyn FnMut(&Report)) -> Report {
        let started = Instant::now();
        let game = (request.position.rule, request.position.size(), request.draw_at_stones);
        if self.memory.as_mut().is_some_and(|memory| std::mem::replace(&mut memory.game, game) != game) {
            self.clear();
        }
        let thread_count = self.thread_count();
        let Memory { table, histories, .. } = self.memory.get_or_insert_with(|| Memory {
            game,
            table: Table::new(self.config.hash_bytes, working_bytes(thread_count)),
            histories: (0..thread_count).map(|_| History::default()).collect(),
        });
        table.start_search();
        let Config { params, weights, simd, .. } = &self.config;
        let (nodes, team) = (AtomicU64::new(0), (thread_count > 1).then(Team::default));
        let shared = Shared { request, table, params, started, nodes, finished: Handle::default(), team };
        let (own_history, helper_histories) =
            histories.split_first_mut().expect("there is at least one thread");
        let run = |history: &mut History, keeps_pace, on_iteration: &mut dyn FnMut(&Report)| {
            simd.dispatch(Thread { shared: &shared, weights, history, keeps_pace, on_iteration })
        };
        let Some(helpers) = &self.helpers else {
            let finding = run(own_history, true, on_iteration);
            self.candidates = finding.candidates;
            return finding.report;
        };

        let helper_findings = Mutex::new(Vec::new());
        let own_finding = helpers.in_place_scope(|scope| {
            for history in helper_histories {
                scope.spawn(|_| {
                    let finding = run(history, false, &mut |_| {});
                    helper_findings.lock().expect("no thread panics with the lock").push(finding);
                });
            }
            let finding = run(own_history, true, on_iteration);
            shared.finished.stop();
            finding
        });
        let helper_findings = helper_findings.into_inner().expect("no thread panics with the lock");
        let best = helper_findings.into_iter().fold(own_finding, more_convincing);
        self.candidates = best.candidates;
        Report { nodes: shared.nodes.load(Ordering::Relaxed), elapsed: started.elapsed(), ..best.report }
    }
}

/// Prefers the quicker proven win, then the deeper search, then the better score from an unfinished iteration.
fn more_convincing(first: Finding, second: Finding) -> Finding {
    let rank = |Finding { report, is_revised, .. }: &Finding| {
        let score = report.lines.first().map(|line| line.score);
        (score.filter(|score| score.is_win()), report.depth, score.filter(|_| *is_revised))
    };
    if rank(&second) > rank(&first) { second } else { first }
}

/// One thread's search, before its instruction set, evaluator and rule are fixed as types.
struct Thread<'a> {
    shared: &'a Shared<'a>,
    weights: &'a Weights,
    history: &'a mut History,
    /// Only the calling thread keeps to a pace; the others stop when it does.
    keeps_pace: bool,
    on_iteration: &'a mut dyn FnMut(&Report),
}

impl Task for Thread<'_> {
    type Output = Finding;

    fn run(self, kernels: impl Kernels) -> Finding {
        let request = self.shared.request;
        let board = Board::new(request.position).with_history(request.recent);
        match self.weights {
            Weights::Tables(tables) => self.run_with(TableEvaluator::new(tables, &board), board),
            Weights::Network(network) => {
                self.run_with(NetworkEvaluator::new(kernels, network, &board), board)
            }
        }
    }
}

impl Thread<'_> {
    fn run_with<E: Evaluator>(self, evaluator: E, board: Board) -> Finding {
        match board.rule() {
            Rule::Freestyle | Rule::Standard => self.run_under::<Gomoku, E>(evaluator, board),
            Rule::Renju => self.run_under::<Renju, E>(evaluator, board),
            Rule::Caro | Rule::CaroOverline => self.run_under::<Caro, E>(evaluator, board),
        }
    }

    fn run_under<R: RuleFamily, E: Evaluator>(self, evaluator: E, board: Board) -> Finding {
        Worker::<R, E>::new(self.shared, board, evaluator, self.history)
            .deepen(self.keeps_pace, self.on_iteration)
    }
}
