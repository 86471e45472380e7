//! The searches that the page can order.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::limits;
use super::refusal::Refusal;
use crate::analysis::{self, Judgement};
use crate::game::{Game, Point, Side};
use crate::player::levels::{Computer, Level};
use crate::search::{Config, Handle, Limits, Line, Report, Request, Searcher};

const CANDIDATES: usize = 3;
const REVIEW_TIME_PER_SEARCH: Duration = Duration::from_millis(200);
/// A review searches each position, and for a suspected mistake the better move too.
const REVIEW_SEARCHES_PER_MOVE: u32 = 2;

#[derive(Clone, Copy, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum Job {
    Move { level: Level, max_ms: u64 },
    Analyse,
    Review,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Update {
    Move { point: Point },
    Analysis { depth: u32, candidates: Vec<Candidate> },
    Progress { done: usize, total: usize },
    Review { start: f64, moves: Vec<ReviewedMove> },
    Done,
}

#[derive(Serialize)]
pub struct Candidate {
    moves: Vec<Point>,
    /// For the side to move.
    chance: f64,
    /// Plies to a forced win, or minus the plies to a forced loss.
    forced: Option<i64>,
}

impl From<&Line> for Candidate {
    fn from(Line { score, moves }: &Line) -> Self {
        let forced =
            score.plies_to_win().map(i64::from).or(score.plies_to_loss().map(|plies| -i64::from(plies)));
        Self { moves: moves.clone(), chance: score.win_chance(), forced }
    }
}

#[derive(Serialize)]
pub struct ReviewedMove {
    /// Black's, after the move.
    chance: f64,
    error: Option<Judgement>,
    better: Option<Point>,
}

impl From<&analysis::ReviewedMove> for ReviewedMove {
    fn from(reviewed: &analysis::ReviewedMove) -> Self {
        let better = reviewed.judgement.and(reviewed.better.as_ref()).map(|better| better.point);
        Self { chance: reviewed.win_chance_of(Side::Black), error: reviewed.judgement, better }
    }
}

impl Job {
    pub fn run(self, game: &Game, handle: &Handle, send: &mut dyn FnMut(Update)) -> Result<(), Refusal> {
        let update = match self {
            Self::Review => review(game, handle, send)?,
            _ if game.outcome().is_some() => return Err(Refusal::invalid("the game is over")),
            Self::Analyse => analyse(game, handle, send),
            Self::Move { level, max_ms } => {
                let time = Duration::from_millis(max_ms).min(limits::MOVE_TIME);
                let budget = Limits { time: Some(time), ..Limits::default() };
                Update::Move {
                    point: Computer::new(level, fastrand::Rng::new()).choose(game, budget, handle),
                }
            }
        };
        send(update);
        Ok(())
    }
}

fn searcher() -> Searcher {
    Searcher::new(Config { hash_bytes: limits::HASH_BYTES, ..Config::default() })
}

fn analyse(game: &Game, handle: &Handle, send: &mut dyn FnMut(Update)) -> Update {
    let summarise = |report: &Report| Update::Analysis {
        depth: report.depth,
        candidates: report.lines.iter().map(Candidate::from).collect(),
    };
    let request = Request {
        recent: game.moves(),
        handle: handle.clone(),
        lines: CANDIDATES,
        ..Request::new(game.position(), Limits { time: Some(limits::ANALYSIS_TIME), ..Limits::default() })
    };
    summarise(&searcher().search(&request, &mut |report| send(summarise(report))))
}

fn review(game: &Game, handle: &Handle, send: &mut dyn FnMut(Update)) -> Result<Update, Refusal> {
    let total = game.moves().len();
    let share = limits::REVIEW_TIME / (total as u32 * REVIEW_SEARCHES_PER_MOVE + 1);
    let each = Limits { time: Some(share.min(REVIEW_TIME_PER_SEARCH)), ..Limits::default() };
    let review = analysis::review(game, &mut searcher(), each, handle, &mut |reviewed| {
        send(Update::Progress { done: total + 1 - reviewed.number, total });
    });
    let first = review.moves.first().ok_or_else(|| Refusal::invalid("there are no moves to review"))?;
    let at_best = first.better.as_ref().map_or(first.win_chance, |better| better.win_chance);
    let start = if first.side == Side::Black { at_best } else { 1.0 - at_best };
    Ok(Update::Review { start, moves: review.moves.iter().map(ReviewedMove::from).collect() })
}
