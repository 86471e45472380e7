//! Finds moves that bring the score nearest to a target.

use std::collections::HashSet;

use fastrand::Rng;

use super::effort::Effort;
use super::ladder::{self, LOWEST_RUNG_NODES, Trial};
use crate::eval::Score;
use crate::game::{Point, Position};
use crate::search::{Line, Report, Request, Searcher};

/// How many random sequences are drawn at most.
pub(super) const MAX_DRAWS: usize = 20_000;

/// Looks for one or two moves, none of them excluded, after which the mover's score is `target`. The
/// report's line starts with them; it has no line if every choice would end the game.
pub fn balance(
    searcher: &mut Searcher,
    request: &Request,
    count: usize,
    target: Score,
    on_pass: &mut dyn FnMut(&Report),
) -> Report {
    let mut effort = Effort::new(searcher, request.limits, &request.handle, request.draw_at_stones);
    let ranked = effort.rank_moves(request.position, request.excluded);
    let mut rng = Rng::with_seed(0);
    let sequences: Box<dyn Iterator<Item = Vec<Point>>> = match count {
        _ if ranked.len() < count => return Report::default(),
        1 => Box::new(ranked.iter().map(|&point| vec![point])),
        _ => Box::new((0..MAX_DRAWS).map(|_| (0..count).map(|_| draw(&ranked, &mut rng)).collect())),
    };
    let mut seen = HashSet::new();
    let candidates =
        sequences.filter(|moves| seen.insert(moves.clone()) && play_on(request.position, moves).is_some());
    let assess = |effort: &mut Effort, moves: &Vec<Point>, nodes| {
        let position = play_on(request.position, moves).expect("only legal sequences are let in");
        let report = effort.search(&position, &[], 1, nodes);
        let (score, sequel) =
            report.lines.first().map_or((Score::DRAW, &[][..]), |line| (line.score, &line.moves));
        let score = if position.to_move == request.position.to_move { score } else { -score };
        let line = Line { score: score.delayed(moves.len() as i32), moves: [moves, sequel].concat() };
        let miss = f64::from((line.score.value() - target.value()).abs());
        Trial { miss, report: Report { lines: vec![line], ..report } }
    };
    let winner = ladder::climb(&mut effort, candidates, LOWEST_RUNG_NODES, assess, on_pass);
    effort.with_totals(winner.map(|(_, trial)| trial.report).unwrap_or_default())
}

/// Good moves come up most often, but it may take a bad one to level a position.
pub(super) fn draw(ranked: &[Point], rng: &mut Rng) -> Point {
    ranked[(rng.f64().powi(3) * ranked.len() as f64) as usize]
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
