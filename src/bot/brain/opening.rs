//! The requests for a decision of an opening, in each of their wire forms.

use super::{Brain, Refusal, Turn};
use crate::bot::stones::Stones;
use crate::game::{Point, Position, Side};
use crate::player::{Computer, Level, fallback, opening};
use crate::protocol::opening::{soosorv, swap2};
use crate::protocol::{Coord, Reply, YixinReply};
use crate::round::{Action, Course, OpeningRule, Seat, Terms};

/// What we decided, and where that leaves the game.
struct Decided {
    actions: Vec<Action>,
    course: Course,
    /// The move that the search expects next.
    expected: Option<Point>,
}

enum Swap2Answer {
    TakeBlack,
    PlayWhite(Point),
    /// Place these, and leave the choice of colour to the opponent.
    Lay(Vec<Point>),
}

impl Brain {
    pub(super) fn answer_opening(
        &mut self,
        rule: OpeningRule,
        history: &[Action],
        turn: &Turn,
    ) -> Result<(), Refusal> {
        let decided = self.decide(rule, history, turn)?;
        self.output.send_unless_ending(&Reply::Decision(decided.actions));
        Ok(())
    }

    pub(super) fn answer_soosorv(
        &mut self,
        step: soosorv::Step,
        coords: &[Coord],
        turn: &Turn,
    ) -> Result<(), Refusal> {
        let history = step.history(&self.locate_all(coords)?);
        let history = history.map_err(|expected| Refusal::SoosorvStep { expected, found: coords.len() })?;
        let decided = self.decide(OpeningRule::Soosorv8, &history, turn)?;
        self.output.send_unless_ending(&Reply::Soosorv(step, decided.actions));
        Ok(())
    }

    pub(super) fn answer_swap2(&mut self, moves: &[Coord], turn: &Turn) -> Result<(), Refusal> {
        let opening = Stones::alternating(self.stones()?.size(), moves)?;
        let reply = match self.decide_swap2(&opening.moves(), turn)? {
            Swap2Answer::TakeBlack => Reply::Swap,
            Swap2Answer::PlayWhite(point) => {
                let mut stones = opening.for_the_mover();
                stones.play(&[point])?;
                self.stones = Some(stones);
                Reply::Move(point)
            }
            Swap2Answer::Lay(points) => Reply::Moves(points),
        };
        self.output.send_unless_ending(&reply);
        Ok(())
    }

    pub(super) fn answer_swap2_step(&mut self, expected: usize, turn: &Turn) -> Result<(), Refusal> {
        // The first step comes with no position, while the last game's stones are still down.
        let moves = if expected == 0 { Vec::new() } else { self.stones()?.moves() };
        if moves.len() != expected {
            return Err(Refusal::Swap2Step { expected, found: moves.len() });
        }
        let choice = |takes_black| vec![YixinReply::Swap2Choice { number: expected / 2, takes_black }];
        let replies = match self.decide_swap2(&moves, turn)? {
            Swap2Answer::TakeBlack => choice(true),
            // Yixin-Board asks for white's move separately.
            Swap2Answer::PlayWhite(_) => choice(false),
            Swap2Answer::Lay(points) => {
                let numbered = points.into_iter().zip(expected + 1..);
                numbered.map(|(point, number)| YixinReply::Swap2Stone { number, point }).collect()
            }
        };
        replies.into_iter().for_each(|reply| self.output.send_unless_ending(&Reply::Yixin(reply)));
        Ok(())
    }

    fn decide_swap2(&mut self, moves: &[Point], turn: &Turn) -> Result<Swap2Answer, Refusal> {
        let history = swap2::history(moves).ok_or(Refusal::Swap2Length(moves.len()))?;
        let Decided { actions, course, expected } = self.decide(OpeningRule::Swap2, &history, turn)?;
        let laid: Vec<_> = actions.iter().filter_map(|action| action.point()).collect();
        // The first seat lays three stones, and chooses after five.
        let seat = if moves.len() == 3 { Seat::Second } else { Seat::First };
        Ok(if !laid.is_empty() {
            Swap2Answer::Lay(laid)
        } else if course.side_of(seat) == Side::Black {
            Swap2Answer::TakeBlack
        } else {
            let point = expected.or_else(|| fallback::plain_move(course.position(), &[]));
            Swap2Answer::PlayWhite(point.ok_or(Refusal::BoardFull)?)
        })
    }

    /// Leaves the stones down with the opponent to move, so that TURN can follow as well as BOARD.
    fn decide(&mut self, rule: OpeningRule, history: &[Action], turn: &Turn) -> Result<Decided, Refusal> {
        let size = self.stones()?.size();
        let terms = Terms::new(self.settings.rule()?, size);
        let stone_limit = self.settings.draw_at_stones(&Position::empty(terms.rule, size));
        let mut course = Course::new(&Terms { opening_rule: rule, stone_limit, passes: true, ..terms })?;
        for (index, &action) in history.iter().enumerate() {
            course.apply(action).map_err(|cause| Refusal::Action { number: index + 1, cause })?;
        }
        if !course.prompt().is_some_and(|prompt| prompt.in_opening) {
            return Err(Refusal::OpeningOver);
        }
        let (level, mut rng) = (self.settings.level, self.rng.fork());
        let thought = self.think(course.position(), turn, |searcher, request, _| {
            let (limits, handle) = (request.limits, &request.handle);
            let choice = match level {
                Level::TOP => opening::decide(searcher, &course, level, limits, handle, &mut rng),
                _ => Computer::new(level, rng).open(&course, limits, handle),
            };
            ((choice.actions, choice.report.best_move()), choice.report)
        });
        let (actions, expected) = thought.unwrap_or_else(|| (fallback::opening_actions(&course), None));
        for (index, &action) in actions.iter().enumerate() {
            course
                .apply(action)
                .map_err(|cause| Refusal::Action { number: history.len() + index + 1, cause })?;
        }
        let moves: Vec<Coord> = course.game().moves().iter().map(|&point| point.into()).collect();
        self.stones = Some(Stones::alternating(size, &moves)?);
        Ok(Decided { actions, course, expected })
    }
}
