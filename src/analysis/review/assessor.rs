//! The searches of a review.

use crate::analysis::distinct::with_mirror_duplicates;
use crate::game::{Game, Outcome, Point, Side};
use crate::search::{Handle, Limits, Line, Request, Searcher};
use crate::solve::{Allowance, Conclusion, solve_move};

/// For proving a move's win, when the review has no limit on time or nodes.
const PROOF_NODES: u64 = 200_000;
const PROOF_BYTES: usize = 32 << 20;

/// How a position stands for the side to move.
#[derive(Clone)]
pub(super) struct Assessment {
    pub win_chance: f64,
    pub forced_win: Option<Side>,
    /// Empty if no move is left.
    pub line: Vec<Point>,
}

impl Assessment {
    pub fn decided(winner: Option<Side>, to_move: Side) -> Self {
        let win_chance = winner.map_or(0.5, |winner| f64::from(winner == to_move));
        Self { win_chance, forced_win: winner, line: Vec::new() }
    }

    fn searched(Line { score, moves }: Line, to_move: Side) -> Self {
        let forced_win = score.is_decisive().then(|| if score.is_win() { to_move } else { !to_move });
        Self { win_chance: score.win_chance(), forced_win, line: moves }
    }

    /// The same figures one move earlier, for the side that played `point`.
    pub fn before(&self, point: Point) -> Self {
        let line = [point].into_iter().chain(self.line.iter().copied()).collect();
        Self { win_chance: 1.0 - self.win_chance, forced_win: self.forced_win, line }
    }
}

pub(super) struct Assessor<'a> {
    pub searcher: &'a mut Searcher,
    pub limits: Limits,
    pub handle: &'a Handle,
}

impl Assessor<'_> {
    pub fn assess(&mut self, game: &Game) -> Assessment {
        self.assess_without(game, &[])
    }

    pub fn assess_without(&mut self, game: &Game, excluded: &[Point]) -> Assessment {
        let to_move = game.position().to_move;
        if let Some(winner) = game.outcome().map(Outcome::winner) {
            return Assessment::decided(winner, to_move);
        }
        match self.best_lines(game, excluded, 1).into_iter().next() {
            Some(line) => Assessment::searched(line, to_move),
            // Only fouls are left.
            None => Assessment::decided(Some(!to_move), to_move),
        }
    }

    /// How a free point stands for the side that plays it, by a search of the position after it.
    pub fn assess_move(&mut self, game: &Game, point: Point) -> Assessment {
        self.assess(&after(game, point)).before(point)
    }

    pub fn best_lines(&mut self, game: &Game, excluded: &[Point], lines: usize) -> Vec<Line> {
        let position = game.position();
        let left_out = with_mirror_duplicates(position, excluded, |point| position.grid.mirrors(point));
        let request = Request {
            recent: game.moves(),
            handle: self.handle.clone(),
            excluded: &left_out,
            lines,
            ..Request::new(position, self.limits)
        };
        self.searcher.search(&request, &mut |_| {}).lines
    }

    /// Whether the solver proves that a move wins.
    pub fn proves_win(&self, game: &Game, point: Point) -> bool {
        let Limits { time, nodes, .. } = self.limits;
        let allowance = Allowance {
            time,
            nodes: nodes.or(time.is_none().then_some(PROOF_NODES)),
            memory_bytes: PROOF_BYTES,
            handle: self.handle.clone(),
        };
        game.position().foul(point).is_none()
            && solve_move(game.position(), point, allowance)
                .is_ok_and(|solution| matches!(solution.conclusion, Conclusion::Win(_)))
    }
}

/// The game after a move on a free point.
pub(super) fn after(game: &Game, point: Point) -> Game {
    let mut next = game.clone();
    next.play(point).expect("the point is free, and the game goes on");
    next
}
