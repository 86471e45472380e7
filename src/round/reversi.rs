//! Play on the board in Reversi. Black is the first seat throughout.

use super::action::Action;
use super::course::Ply;
use super::ending::{Ending, Reason};
use super::opening::OpeningRule;
use super::prompt::{Decision, Prompt, Zone};
use super::refusal::Refusal;
use super::seat::Seat;
use super::terms::{Terms, TermsError};
use crate::game::{Grid, Point, Side, reversi};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReversiCourse {
    grid: Grid,
    to_move: Side,
    plies: Vec<Ply>,
    last_flips: Vec<Point>,
    /// Otherwise a side with no move is passed over.
    asks_for_passes: bool,
}

impl ReversiCourse {
    pub fn new(terms: &Terms) -> Result<Self, TermsError> {
        if (terms.size, terms.opening_rule, terms.stone_limit) != (reversi::size(), OpeningRule::Free, None) {
            return Err(TermsError::NotForReversi);
        }
        let (grid, to_move) = match &terms.setup {
            Some(setup) => (setup.position(terms.rule, terms.size)?.grid, setup.to_move),
            None => (reversi::start(), Side::Black),
        };
        let mut course =
            Self { grid, to_move, plies: Vec::new(), last_flips: Vec::new(), asks_for_passes: terms.passes };
        for (number, &point) in (1..).zip(&terms.fixed_opening) {
            // A list of moves leaves its passes out.
            course.pass_if_forced();
            let refused = |cause| TermsError::ReversiOpening { number, point, cause };
            course.apply(Action::Place { point }).map_err(refused)?;
        }
        if !course.asks_for_passes {
            course.pass_if_forced();
        }
        Ok(course)
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn to_move(&self) -> Side {
        self.to_move
    }

    /// Every move after the set-up, with the fixed opening and all passes.
    pub fn plies(&self) -> &[Ply] {
        &self.plies
    }

    /// The discs that the last disc placed has turned.
    pub fn last_flips(&self) -> &[Point] {
        &self.last_flips
    }

    pub fn discs(&self, side: Side) -> usize {
        self.grid.stones().filter(|&(_, disc)| disc == side.into()).count()
    }

    /// Black's lead in discs, with the empty points counted for the leader, as in a final score.
    pub fn score(&self) -> i32 {
        let lead = self.discs(Side::Black) as i32 - self.discs(Side::White) as i32;
        lead + lead.signum() * self.grid.empty_points().count() as i32
    }

    pub fn seat_of(&self, side: Side) -> Seat {
        Seat::BOTH[side.index()]
    }

    /// The game ends when neither side can move.
    pub fn ending(&self) -> Option<Ending> {
        if self.can_move(self.to_move) || self.can_move(!self.to_move) {
            return None;
        }
        let winner = Side::BOTH.into_iter().find(|&side| self.discs(side) > self.discs(!side));
        Some(Ending { winner: winner.map(|side| self.seat_of(side)), reason: Reason::Discs })
    }

    pub fn prompt(&self) -> Option<Prompt> {
        self.ending().is_none().then(|| Prompt {
            seat: self.seat_of(self.to_move),
            side: self.to_move,
            decision: Decision::Place { stone: self.to_move, zone: Zone::Anywhere },
            move_number: self.plies.len() + 1,
            may_pass: self.must_pass(),
            in_opening: false,
        })
    }

    pub fn legal_actions(&self) -> Vec<Action> {
        if self.must_pass() {
            return vec![Action::Pass];
        }
        reversi::moves(&self.grid, self.to_move).map(|point| Action::Place { point }).collect()
    }

    pub fn apply(&mut self, action: Action) -> Result<(), Refusal> {
        let prompt = self.prompt().ok_or(Refusal::GameOver)?;
        match action {
            Action::Place { point } => self.place(point)?,
            Action::Pass if prompt.may_pass => self.end_turn(None),
            Action::Pass => return Err(Refusal::NoPass),
            _ => return Err(Refusal::WrongStep { expected: prompt.decision }),
        }
        if !self.asks_for_passes {
            self.pass_if_forced();
        }
        Ok(())
    }

    fn place(&mut self, point: Point) -> Result<(), Refusal> {
        let size = self.grid.size();
        if !size.contains(point) {
            return Err(Refusal::OffBoard { size });
        } else if self.grid.get(point).is_some() {
            return Err(Refusal::Occupied { point });
        }
        let flips = reversi::flips(&self.grid, self.to_move, point);
        if flips.is_empty() {
            return Err(Refusal::NoFlip { point });
        }
        for &at in flips.iter().chain([&point]) {
            self.grid.set(at, Some(self.to_move.into()));
        }
        self.last_flips = flips;
        self.end_turn(Some(point));
        Ok(())
    }

    fn pass_if_forced(&mut self) {
        if self.must_pass() {
            self.end_turn(None);
        }
    }

    fn end_turn(&mut self, point: Option<Point>) {
        self.plies.push(Ply { side: self.to_move, point });
        self.to_move = !self.to_move;
    }

    fn must_pass(&self) -> bool {
        !self.can_move(self.to_move) && self.can_move(!self.to_move)
    }

    fn can_move(&self, side: Side) -> bool {
        reversi::moves(&self.grid, side).next().is_some()
    }
}
