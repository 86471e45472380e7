//! The requests that take a search. Each replaces the position only if it succeeds.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use super::{Brain, Refusal, Turn};
use crate::bot::commentary::Commentary;
use crate::bot::stones::Stones;
use crate::eval::Score;
use crate::game::{Point, Position};
use crate::player::balance::balance;
use crate::player::swap2::{self, Decision, Stage};
use crate::protocol::Reply;
use crate::search::{Limits, Report, Request, Searcher};

#[derive(Clone, Copy)]
pub enum Goal {
    Play,
    /// Score this many of the best moves, even if the choice is plain.
    Compare(usize),
    Balance {
        moves: usize,
        target: Score,
    },
}

type OnDepth<'a> = &'a mut dyn FnMut(&Report);

impl Goal {
    /// The moves to make: none if there is no legal one.
    fn pursue(self, searcher: &mut Searcher, request: &Request, on_depth: OnDepth) -> (Vec<Point>, Report) {
        let report = match self {
            Self::Play => searcher.search(request, on_depth),
            Self::Compare(lines) => {
                let limits = Limits { stop_when_forced: false, ..request.limits };
                searcher.search(&Request { lines, limits, ..request.clone() }, on_depth)
            }
            Self::Balance { moves, target } => {
                let report = balance(searcher, request, moves, target, on_depth);
                return (
                    report.lines.first().map_or(Vec::new(), |line| line.moves[..moves].to_vec()),
                    report,
                );
            }
        };
        (report.best_move().into_iter().collect(), report)
    }
}

impl Brain {
    /// Moves in a position where it is our turn.
    pub(super) fn answer(&mut self, mut stones: Stones, goal: Goal, turn: &Turn) -> Result<(), Refusal> {
        let position = stones.position(self.settings.rule()?);
        let any_point = position.grid.empty_points().next().ok_or(Refusal::BoardFull)?;
        let moves = self.think(&position, &stones.moves(), turn, |searcher, request, on_depth| {
            goal.pursue(searcher, request, on_depth)
        });
        // When every point is blocked or a foul, the protocol still wants a move.
        let moves = moves
            .filter(|moves| !moves.is_empty())
            .unwrap_or_else(|| vec![position.legal_moves().next().unwrap_or(any_point)]);
        stones.play(&moves)?;
        self.stones = Some(stones);
        self.output.send_unless_ending(&Reply::Moves(moves));
        Ok(())
    }

    /// Leaves the opponent to move, so that TURN can follow as well as BOARD.
    pub(super) fn decide_swap2(&mut self, opening: Stones, turn: &Turn) -> Result<Decision, Refusal> {
        let stage = Stage::with_stones(opening.count()).ok_or(Refusal::Swap2Length(opening.count()))?;
        let position = opening.for_the_mover().position(self.settings.rule()?);
        let moves = opening.moves();
        let decision = self
            .think(&position, &moves, turn, |searcher, request, _| swap2::decide(searcher, request, stage))
            .unwrap_or_else(|| Decision::offhand(stage, opening.size()));
        let moves: Vec<_> = moves.iter().chain(decision.stones()).map(|&point| point.into()).collect();
        self.stones = Some(Stones::alternating(opening.size(), &moves)?);
        Ok(decision)
    }

    /// Runs a search on the clock, with commentary. Should it ever panic, the caller gets `None`:
    /// a poor move is still better than a forfeit.
    fn think<T>(
        &mut self,
        position: &Position,
        recent: &[Point],
        turn: &Turn,
        search: impl FnOnce(&mut Searcher, &Request, OnDepth) -> (T, Report),
    ) -> Option<T> {
        for complaint in std::mem::take(&mut self.settings.complaints) {
            self.output.send(&Reply::Message(complaint));
        }
        self.fit_searcher();
        let blocked: Vec<Point> = self.settings.blocked.iter().copied().collect();
        let request = Request {
            recent,
            handle: turn.handle.clone(),
            excluded: &blocked,
            draw_at_stones: self.settings.draw_at_stones(position),
            ..Request::new(position, self.settings.limits(position, turn.started.elapsed()))
        };
        let mut commentary = Commentary::new(&self.settings, position.size());
        let mut say =
            |replies: Vec<Reply>| replies.iter().for_each(|reply| self.output.send_unless_ending(reply));
        let search = || search(&mut self.searcher, &request, &mut |report| say(commentary.on_depth(report)));
        let outcome = catch_unwind(AssertUnwindSafe(search)).ok();
        outcome.iter().for_each(|(_, report)| say(commentary.on_finish(report)));
        // Before the reply: a manager may suspend us as soon as it has read that.
        self.last_answer = Instant::now();
        self.settings.clock.spend(self.last_answer - turn.started);
        outcome.map(|(result, _)| result)
    }
}
