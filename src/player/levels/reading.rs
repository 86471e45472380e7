//! Play by search, cut short, on a board where an older stone of the opponent's may be overlooked.
//! Each move then makes sense for the position that the player thought was there.

use fastrand::Rng;

use crate::game::{Point, Position, Stone, referee};
use crate::search::{Limits, Request, Searcher};

/// With fewer stones than this down, any of a few near-equal moves is played, so that games differ.
const VARIED_STONES: usize = 4;
const VARIED_LINES: usize = 3;
/// How much win chance a varied move may give up.
const VARIED_SLACK: f64 = 0.02;

pub struct Reading {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// The chance, on each move, of overlooking any one of the opponent's stones but the last.
    pub oversight: f64,
}

impl Reading {
    pub fn choose(&self, searcher: &mut Searcher, request: &Request, rng: &mut Rng) -> Option<Point> {
        let (position, budget) = (request.position, request.limits);
        let seen = self.perceive(position, request.recent.last(), rng);
        // What is overlooked still stands: its point is taken, and it decides what is a foul.
        let is_barred = |&point: &Point| position.grid.get(point).is_some() || position.foul(point).is_some();
        let mut excluded: Vec<_> = seen.grid.empty_points().filter(is_barred).collect();
        excluded.extend(request.excluded);
        let limits = Limits {
            depth: self.depth.into_iter().chain(budget.depth).min(),
            nodes: self.nodes.into_iter().chain(budget.nodes).min(),
            stop_when_forced: true,
            ..budget
        };
        let request = Request {
            position: &seen,
            limits,
            recent: if seen == *position { request.recent } else { &[] },
            excluded: &excluded,
            lines: if position.grid.stone_count() < VARIED_STONES { VARIED_LINES } else { 1 },
            ..request.clone()
        };
        let lines = searcher.search(&request, &mut |_| {}).lines;
        let good_enough = lines.first()?.score.win_chance() - VARIED_SLACK;
        let choices = lines.iter().take_while(|line| line.score.win_chance() >= good_enough).count();
        Some(lines[rng.usize(..choices)].moves[0])
    }

    fn perceive(&self, position: &Position, last: Option<&Point>, rng: &mut Rng) -> Position {
        let Position { rule, grid, to_move } = position;
        let mut seen = position.clone();
        // Whoever reads ahead at all notices a five that is about to be made.
        if grid.empty_points().any(|point| referee::winning_line(grid, *rule, !*to_move, point).is_some()) {
            return seen;
        }
        for (point, stone) in grid.stones() {
            if stone == Stone::from(!*to_move) && last != Some(&point) && rng.f64() < self.oversight {
                seen.grid.set(point, None);
            }
        }
        seen
    }
}
