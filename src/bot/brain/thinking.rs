//! The requests for a move. Each replaces the position only if it succeeds.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::time::Instant;

use super::{Brain, Refusal, Turn};
use crate::analysis::book::Book;
use crate::bot::book;
use crate::bot::commentary::Commentary;
use crate::bot::pondering::Ponder;
use crate::bot::stones::Stones;
use crate::eval::Score;
use crate::game::{Point, Position};
use crate::player::balance::balance;
use crate::player::{Computer, Level, fallback};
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
    /// The report's first line starts with the moves to make. It has none if there is no such move.
    fn pursue(self, searcher: &mut Searcher, request: &Request, on_depth: OnDepth) -> Report {
        match self {
            Self::Play => searcher.search(request, on_depth),
            Self::Compare(lines) => {
                let limits = Limits { stop_when_forced: false, ..request.limits };
                searcher.search(&Request { lines, limits, ..request.clone() }, on_depth)
            }
            Self::Balance { moves, target } => balance(searcher, request, moves, target, on_depth),
        }
    }

    fn move_count(self) -> usize {
        if let Self::Balance { moves, .. } = self { moves } else { 1 }
    }
}

impl Brain {
    /// Moves in a position where it is our turn.
    pub(super) fn answer(&mut self, mut stones: Stones, goal: Goal, turn: &Turn) -> Result<(), Refusal> {
        let position = stones.position(self.settings.rule()?);
        let blocked: Vec<Point> = self.settings.blocked.iter().copied().collect();
        // When every point is blocked or a foul, the protocol still wants a move.
        let plain_move = fallback::plain_move(&position, &blocked).ok_or(Refusal::BoardFull)?;
        let (level, rng) = (self.settings.level, self.rng.fork());
        let plays = matches!(goal, Goal::Play);
        let book = if plays && level == Level::TOP { self.book_for(&position) } else { None };
        let line = self.think(&position, turn, |searcher, request, on_depth| {
            let request = Request { recent: &stones.moves(), excluded: &blocked, ..request.clone() };
            if plays && level != Level::TOP {
                return (vec![Computer::new(level, rng).answer(&request)], Report::default());
            }
            let mut search = |request: &Request| {
                let report = goal.pursue(searcher, request, on_depth);
                (report.lines.first().map_or(Vec::new(), |line| line.moves.clone()), report)
            };
            match book {
                Some(book) => book::choose(&book, &request, search),
                None => search(&request),
            }
        });
        let line = line.filter(|line| !line.is_empty()).unwrap_or(vec![plain_move]);
        let moves = line[..goal.move_count().min(line.len())].to_vec();
        if plays && level == Level::TOP && self.settings.ponders {
            self.ponder = Ponder::after(&position, &line, self.settings.draw_at_stones(&position));
        }
        stones.play(&moves)?;
        self.stones = Some(stones);
        self.output.send_unless_ending(&Reply::Moves(moves));
        Ok(())
    }

    fn book_for(&mut self, position: &Position) -> Option<Rc<Book>> {
        let book = self.settings.book.clone()?;
        let Some(mismatch) = book::mismatch(&book, position) else { return Some(book) };
        if !std::mem::replace(&mut self.has_told_of_book, true) {
            self.settings.complain(mismatch);
        }
        None
    }

    /// Runs a search on the clock, with commentary. `None` if it panicked.
    pub(super) fn think<T>(
        &mut self,
        position: &Position,
        turn: &Turn,
        search: impl FnOnce(&mut Searcher, &Request, OnDepth) -> (T, Report),
    ) -> Option<T> {
        self.fit_searcher();
        for complaint in std::mem::take(&mut self.settings.complaints) {
            self.output.send(&Reply::Message(complaint));
        }
        let request = Request {
            handle: turn.handle.clone(),
            draw_at_stones: self.settings.draw_at_stones(position),
            ..Request::new(position, self.settings.limits(position, turn.arrived, Instant::now()))
        };
        let mut commentary = Commentary::new(&self.settings, position.size());
        let outcome = self.guard(|Self { searcher, output, .. }| {
            let mut say =
                |replies: Vec<Reply>| replies.iter().for_each(|reply| output.send_unless_ending(reply));
            let (result, report) = search(searcher, &request, &mut |report| say(commentary.on_depth(report)));
            say(commentary.on_finish(&report));
            result
        });
        // Before the reply: a manager may suspend us as soon as it has read that.
        self.settings.clock.end_move(turn.arrived, Instant::now());
        outcome
    }

    /// Reports a panic and carries on, since a poor move is still better than a forfeit.
    pub(super) fn guard<T>(&mut self, task: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let panic = match catch_unwind(AssertUnwindSafe(|| task(self))) {
            Ok(result) => return Some(result),
            Err(panic) => panic,
        };
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        let cause = cause.unwrap_or("no cause given").escape_default();
        self.output
            .send_unless_ending(&Reply::Message(format!("the search panicked, which is a bug: {cause}")));
        self.searcher.clear();
        None
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Read, pipe};

    use super::*;
    use crate::bot::output::Output;
    use crate::bot::settings::Settings;
    use crate::game::{Rule, Size};
    use crate::search::{Config, Handle};

    #[test]
    fn a_panic_is_reported_in_one_line() {
        let (mut reader, writer) = pipe().unwrap();
        let output = Output::new(writer, Handle::default());
        let mut brain = Brain::new(Settings::new(Config::default(), None), output);
        let turn = Turn { arrived: Instant::now(), handle: Handle::default() };
        let position = Position::empty(Rule::Freestyle, Size::STANDARD);
        assert_eq!(brain.think::<()>(&position, &turn, |_, _, _| panic!("two\nlines")), None);
        drop(brain);
        let mut said = String::new();
        reader.read_to_string(&mut said).unwrap();
        assert_eq!(said, "MESSAGE the search panicked, which is a bug: two\\nlines\n");
    }
}
