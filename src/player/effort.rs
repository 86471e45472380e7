//! Shares one decision's limits among many small searches.

use std::time::Instant;

use crate::game::{Point, Position};
use crate::search::{Handle, Limits, Report, Request, Searcher};

/// The first pass of [`Effort::deepen`] has this many nodes under a clock alone.
const FIRST_PASS_NODES: u64 = 1000;
/// Under a node limit it has them all, up to this many.
const LARGEST_FIRST_PASS: u64 = 50_000;
const PASS_GROWTH: u64 = 3;

pub struct Effort<'a> {
    searcher: &'a mut Searcher,
    limits: Limits,
    handle: Handle,
    draw_at_stones: Option<usize>,
    started: Instant,
    nodes: u64,
}

impl<'a> Effort<'a> {
    pub fn new(searcher: &'a mut Searcher, limits: Limits, handle: &Handle, draw_at: Option<usize>) -> Self {
        let handle = handle.clone();
        Self { searcher, limits, handle, draw_at_stones: draw_at, started: Instant::now(), nodes: 0 }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Searches for `nodes`, or for what is left of the limits.
    pub fn search(&mut self, position: &Position, excluded: &[Point], lines: usize, nodes: u64) -> Report {
        let limits = Limits {
            time: self.limits.time.map(|time| time.saturating_sub(self.started.elapsed())),
            nodes: Some(nodes.min(self.nodes_left())),
            depth: self.limits.depth,
            ..Limits::default()
        };
        let request = Request {
            handle: self.handle.clone(),
            excluded,
            lines,
            draw_at_stones: self.draw_at_stones,
            ..Request::new(position, limits)
        };
        let report = self.searcher.search(&request, &mut |_| {});
        self.nodes += report.nodes;
        report
    }

    /// The legal moves that are not excluded, likeliest first. It takes no search.
    pub fn rank_moves(&mut self, position: &Position, excluded: &[Point]) -> Vec<Point> {
        let report = self.search(position, excluded, position.size().area(), 0);
        report.lines.iter().map(|line| line.moves[0]).collect()
    }

    /// Runs `pass` with ever more nodes, and gives the result of the last one that had its time.
    pub fn deepen<T>(&mut self, mut pass: impl FnMut(&mut Self, u64) -> T) -> T {
        let mut nodes = match self.limits.nodes {
            Some(_) => self.nodes_left().min(LARGEST_FIRST_PASS),
            None => FIRST_PASS_NODES,
        };
        let mut before = self.nodes;
        let mut result = pass(self, nodes);
        // A pass that leaves most of its nodes unused has met the depth limit or a forced result.
        while self.nodes - before > nodes / 2 && self.nodes_left() > nodes && !self.is_out_of_time() {
            (nodes, before) = (nodes.saturating_mul(PASS_GROWTH).min(self.nodes_left()), self.nodes);
            let deeper = pass(self, nodes);
            if self.is_out_of_time() {
                break;
            }
            result = deeper;
        }
        result
    }

    /// Runs `task` within a share of the limits, counted from the start of the decision.
    pub fn within<T>(&mut self, share: f64, task: impl FnOnce(&mut Self) -> T) -> T {
        let whole = self.limits;
        self.limits.time = whole.time.map(|time| time.mul_f64(share));
        self.limits.nodes = whole.nodes.map(|nodes| (nodes as f64 * share) as u64);
        let result = task(self);
        self.limits = whole;
        result
    }

    pub fn is_spent(&self) -> bool {
        self.nodes_left() == 0 || self.is_out_of_time()
    }

    /// Puts the whole decision's nodes and time into a report.
    pub fn with_totals(&self, report: Report) -> Report {
        Report { nodes: self.nodes, elapsed: self.started.elapsed(), ..report }
    }

    fn nodes_left(&self) -> u64 {
        self.limits.nodes.unwrap_or(u64::MAX).saturating_sub(self.nodes)
    }

    fn is_out_of_time(&self) -> bool {
        self.handle.is_stopped() || self.limits.time.is_some_and(|time| self.started.elapsed() >= time)
    }
}
