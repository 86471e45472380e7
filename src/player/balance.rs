//! Finds moves that bring the score nearest to a target.
//!
//! Candidates climb a ladder. Each rung searches fewer of them than the one below, for longer,
//! and each pass adds a rung and lets more in at the bottom. So there is always an answer, and
//! it improves for as long as the limits allow.

use std::collections::HashSet;
use std::time::Instant;

use fastrand::Rng;

use crate::eval::Score;
use crate::game::{Point, Position};
use crate::search::{Limits, Line, Report, Request, Searcher};

const FINALISTS: usize = 2;
/// A rung holds this many times the candidates of the one above.
const WIDENING: usize = 3;
const LOWEST_RUNG_NODES: u64 = 50;
/// A rung searches this many times the nodes of the one below.
const DEEPENING: u64 = 4;
/// More than any clock reaches.
const RUNGS: u32 = 18;
/// How many random sequences are drawn at most.
pub const MAX_DRAWS: usize = 20_000;

/// Looks for one or two moves after which the mover's score is `target`. The report's line starts
/// with them; it has no line if every choice would end the game.
pub fn balance(
    searcher: &mut Searcher,
    request: &Request,
    count: usize,
    target: Score,
    on_pass: &mut dyn FnMut(&Report),
) -> Report {
    let started = Instant::now();
    let ranked = rank_moves(searcher, request.position);
    let mut rng = Rng::with_seed(0);
    // Good moves come up most often, but it may take a bad one to level a position.
    let mut draw = || ranked[(rng.f64().powi(3) * ranked.len() as f64) as usize];
    let candidates: Box<dyn Iterator<Item = Vec<Point>>> = match count {
        _ if ranked.len() < count => return Report::default(),
        1 => Box::new(ranked.iter().map(|&point| vec![point])),
        _ => Box::new((0..MAX_DRAWS).map(move |_| (0..count).map(|_| draw()).collect())),
    };
    let candidates = candidates.filter(|moves| !request.excluded.contains(&moves[0]));
    let time = request.limits.time.map(|time| time.saturating_sub(started.elapsed()));
    let request = Request { limits: Limits { time, ..request.limits }, ..request.clone() };
    choose(searcher, &request, candidates, target, on_pass)
}

/// The legal moves, likeliest first.
fn rank_moves(searcher: &mut Searcher, position: &Position) -> Vec<Point> {
    let limits = Limits { nodes: Some(0), ..Limits::default() };
    let request = Request { lines: position.size().area(), ..Request::new(position, limits) };
    searcher.search(&request, &mut |_| {}).lines.iter().map(|line| line.moves[0]).collect()
}

/// Like [`balance`], among given sequences of moves. Illegal and repeated ones are passed over.
pub fn choose(
    searcher: &mut Searcher,
    request: &Request,
    candidates: impl Iterator<Item = Vec<Point>>,
    target: Score,
    on_pass: &mut dyn FnMut(&Report),
) -> Report {
    let mut seen = HashSet::new();
    let mut waiting = candidates
        .filter(|moves| seen.insert(moves.clone()) && play_on(request.position, moves).is_some())
        .peekable();
    let judge = Judge { searcher, request, started: Instant::now(), nodes: 0 };
    let mut ladder = Ladder { judge, target, candidates: Vec::new() };
    let mut best = Report::default();
    for top in 0..RUNGS {
        let room = width(0, top) - ladder.candidates.len();
        let newcomers = waiting.by_ref().take(room).take_while(|_| top == 0 || !ladder.judge.is_spent());
        ladder.candidates.extend(newcomers.map(Candidate::new));
        let Some(leader) = ladder.climb(top) else { break };
        let is_settled = leader.nodes < nodes_for(top) && waiting.peek().is_none();
        best = ladder.judge.with_totals(leader);
        on_pass(&best);
        if is_settled {
            break;
        }
    }
    ladder.judge.with_totals(best)
}

/// How many candidates a rung holds while `top` is the highest.
fn width(rung: u32, top: u32) -> usize {
    FINALISTS * WIDENING.pow(top - rung)
}

fn nodes_for(rung: u32) -> u64 {
    LOWEST_RUNG_NODES * DEEPENING.pow(rung)
}

/// The position after some moves, if all are legal and the game goes on.
fn play_on(position: &Position, moves: &[Point]) -> Option<Position> {
    let mut position = position.clone();
    for &point in moves {
        let is_free = position.grid.get(point).is_none();
        if !is_free || position.foul(point).is_some() || position.winning_line(point).is_some() {
            return None;
        }
        position.place(point);
    }
    Some(position)
}

struct Candidate {
    moves: Vec<Point>,
    /// One for each rung reached, each with a single line.
    reports: Vec<Report>,
}

impl Candidate {
    fn new(moves: Vec<Point>) -> Self {
        Self { moves, reports: Vec::new() }
    }

    /// How far off it was on a rung. The rung below counts too, since a score that swings is a poor guide.
    fn miss(&self, rung: usize, target: Score) -> i32 {
        let miss = |rung: usize| (self.reports[rung].lines[0].score.value() - target.value()).abs();
        3 * miss(rung) + miss(rung.saturating_sub(1))
    }
}

struct Ladder<'a> {
    judge: Judge<'a>,
    target: Score,
    candidates: Vec<Candidate>,
}

impl Ladder<'_> {
    /// One pass. Gives the winner's last report, unless a limit came first.
    fn climb(&mut self, top: u32) -> Option<Report> {
        for rung in 0..=top {
            let count = width(rung, top).min(self.candidates.len());
            let (climbers, index) = (&mut self.candidates[..count], rung as usize);
            for candidate in climbers.iter_mut().filter(|candidate| candidate.reports.len() == index) {
                let report = self.judge.assess(&candidate.moves, nodes_for(rung));
                // The first pass is so short that it is always finished.
                if top > 0 && self.judge.is_spent() {
                    return None;
                }
                candidate.reports.push(report);
            }
            climbers.sort_by_key(|candidate| candidate.miss(index, self.target));
        }
        self.candidates.first().map(|leader| leader.reports[top as usize].clone())
    }
}

/// Shares one request's limits among many small searches.
struct Judge<'a> {
    searcher: &'a mut Searcher,
    request: &'a Request<'a>,
    started: Instant,
    nodes: u64,
}

impl Judge<'_> {
    /// Searches the position after `moves`, and reports from the side that makes the first.
    fn assess(&mut self, moves: &[Point], nodes: u64) -> Report {
        let position = play_on(self.request.position, moves).expect("only legal sequences are let in");
        let Limits { time, nodes: all_nodes, depth, .. } = self.request.limits;
        let limits = Limits {
            time: time.map(|time| time.saturating_sub(self.started.elapsed())),
            nodes: Some(nodes.min(all_nodes.unwrap_or(u64::MAX).saturating_sub(self.nodes))),
            depth,
            ..Limits::default()
        };
        let request = Request {
            position: &position,
            recent: moves,
            limits,
            excluded: &[],
            lines: 1,
            ..self.request.clone()
        };
        let report = self.searcher.search(&request, &mut |_| {});
        self.nodes += report.nodes;
        let (score, sequel) =
            report.lines.first().map_or((Score::DRAW, &[][..]), |line| (line.score, &line.moves));
        let score = if position.to_move == self.request.position.to_move { score } else { -score };
        let line = Line { score: score.delayed(moves.len() as i32), moves: [moves, sequel].concat() };
        Report { lines: vec![line], ..report }
    }

    fn is_spent(&self) -> bool {
        let Request { limits, handle, .. } = self.request;
        handle.is_stopped()
            || limits.nodes.is_some_and(|nodes| self.nodes >= nodes)
            || limits.time.is_some_and(|time| self.started.elapsed() >= time)
    }

    fn with_totals(&self, report: Report) -> Report {
        Report { nodes: self.nodes, elapsed: self.started.elapsed(), ..report }
    }
}
