//! The three decisions of a Swap2 opening.

use std::time::Instant;

use fastrand::Rng;

use super::balance::{self, MAX_DRAWS};
use crate::eval::Score;
use crate::game::{Point, Size};
use crate::search::{Limits, Report, Request, Searcher};

/// The opening decides more than any one move, so it may take this many moves' time.
const PACES: u32 = 2;
/// Stones near the edge are easy to balance, but make dull games.
const EDGE_MARGIN: u8 = 2;
/// How far the second and third stones may be from the first.
const SPREAD: i64 = 4;
/// A lead this small is no reason to walk into an opening that the proposer may have studied.
const LEVEL_MARGIN: i32 = 15;
/// The part of the first choice's limits that goes to judging the three stones.
const JUDGING_SHARE: f64 = 0.6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Proposal,
    FirstChoice,
    SecondChoice,
}

impl Stage {
    pub fn with_stones(count: usize) -> Option<Self> {
        match count {
            0 => Some(Self::Proposal),
            3 => Some(Self::FirstChoice),
            5 => Some(Self::SecondChoice),
            _ => None,
        }
    }
}

pub enum Decision {
    TakeBlack,
    PlayWhite(Point),
    /// Place these, and leave the choice of colour to the opponent.
    Offer(Vec<Point>),
}

impl Decision {
    /// A decision that takes no thought.
    pub fn offhand(stage: Stage, size: Size) -> Self {
        match stage {
            Stage::Proposal => Self::Offer(size.points().take(3).collect()),
            Stage::FirstChoice | Stage::SecondChoice => Self::TakeBlack,
        }
    }

    pub fn stones(&self) -> &[Point] {
        match self {
            Self::TakeBlack => &[],
            Self::PlayWhite(point) => std::slice::from_ref(point),
            Self::Offer(points) => points,
        }
    }
}

/// Decides within the request's limits, and gives the search that the decision rests on.
pub fn decide(searcher: &mut Searcher, request: &Request, stage: Stage) -> (Decision, Report) {
    let Limits { time, pace, .. } = request.limits;
    let time = time.map(|time| pace.map_or(time, |pace| time.min(pace.saturating_mul(PACES))));
    let limits = Limits { time, pace: None, stop_when_forced: false, ..request.limits };
    let request = Request { limits, excluded: &[], ..request.clone() };
    match stage {
        Stage::Proposal => propose(searcher, &request),
        Stage::FirstChoice => choose_or_extend(searcher, &request),
        Stage::SecondChoice => choose_colour(searcher, &request),
    }
}

fn propose(searcher: &mut Searcher, request: &Request) -> (Decision, Report) {
    let (size, mut rng) = (request.position.size(), Rng::new());
    let openings = (0..MAX_DRAWS).filter_map(|_| random_opening(size, &mut rng));
    let report = balance::choose(searcher, request, openings, Score::DRAW, &mut |_| {});
    (offer(&report, 3).unwrap_or_else(|| Decision::offhand(Stage::Proposal, size)), report)
}

fn random_opening(size: Size, rng: &mut Rng) -> Option<Vec<Point>> {
    let mut inner = |side: u8| rng.u8(EDGE_MARGIN..side - EDGE_MARGIN).into();
    let first = size.point(inner(size.width()), inner(size.height()))?;
    let mut near = || first.offset(rng.i64(-SPREAD..=SPREAD), rng.i64(-SPREAD..=SPREAD), size);
    Some(vec![first, near()?, near()?])
}

fn offer(report: &Report, count: usize) -> Option<Decision> {
    report.lines.first().map(|line| Decision::Offer(line.moves[..count].to_vec()))
}

/// White is to move, at either choice.
fn choose_colour(searcher: &mut Searcher, request: &Request) -> (Decision, Report) {
    let report = searcher.search(request, &mut |_| {});
    let white = report.lines.first().filter(|line| line.score >= Score::DRAW);
    (white.map_or(Decision::TakeBlack, |line| Decision::PlayWhite(line.moves[0])), report)
}

fn choose_or_extend(searcher: &mut Searcher, request: &Request) -> (Decision, Report) {
    let (started, Limits { time, nodes, .. }) = (Instant::now(), request.limits);
    let within =
        |time, nodes| Request { limits: Limits { time, nodes, ..request.limits }, ..request.clone() };
    let judging = within(
        time.map(|time| time.mul_f64(JUDGING_SHARE)),
        nodes.map(|nodes| (nodes as f64 * JUDGING_SHARE) as u64),
    );
    let (choice, report) = choose_colour(searcher, &judging);
    let is_level = report.lines.first().is_some_and(|line| line.score.value().abs() <= LEVEL_MARGIN);
    if !is_level || request.handle.is_stopped() {
        return (choice, report);
    }
    let extending = within(
        time.map(|time| time.saturating_sub(started.elapsed())),
        nodes.map(|nodes| nodes.saturating_sub(report.nodes)),
    );
    let extension = balance::balance(searcher, &extending, 2, Score::DRAW, &mut |_| {});
    // Five stones that favour either side would be a gift.
    let is_fair = extension.lines.first().is_some_and(|line| line.score.value().abs() <= LEVEL_MARGIN);
    match offer(&extension, 2) {
        Some(offer) if is_fair => (offer, extension),
        _ => (choice, report),
    }
}
