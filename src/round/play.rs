//! Play on the board in either game: all that a round, and code that serves both games, needs of it.

use super::action::Action;
use super::course::{Course, Ply};
use super::ending::Ending;
use super::prompt::Prompt;
use super::refusal::Refusal;
use super::reversi::ReversiCourse;
use super::seat::Seat;
use super::terms::{GameKind, Terms, TermsError};
use crate::game::{Grid, Point, Side};

/// Its methods are those of [`Course`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Play {
    Gomoku(Course),
    Reversi(ReversiCourse),
}

impl Play {
    pub fn new(terms: &Terms) -> Result<Self, TermsError> {
        Ok(match terms.game {
            GameKind::Gomoku => Self::Gomoku(Course::new(terms)?),
            GameKind::Reversi => Self::Reversi(ReversiCourse::new(terms)?),
        })
    }

    pub fn grid(&self) -> &Grid {
        match self {
            Self::Gomoku(course) => &course.position().grid,
            Self::Reversi(course) => course.grid(),
        }
    }

    /// The colour of the next stone or disc.
    pub fn to_move(&self) -> Side {
        match self {
            Self::Gomoku(course) => course.position().to_move,
            Self::Reversi(course) => course.to_move(),
        }
    }

    pub fn plies(&self) -> &[Ply] {
        match self {
            Self::Gomoku(course) => course.plies(),
            Self::Reversi(course) => course.plies(),
        }
    }

    pub fn seat_of(&self, side: Side) -> Seat {
        match self {
            Self::Gomoku(course) => course.seat_of(side),
            Self::Reversi(course) => course.seat_of(side),
        }
    }

    pub fn side_of(&self, seat: Seat) -> Side {
        if seat == self.seat_of(Side::Black) { Side::Black } else { Side::White }
    }

    pub fn ending(&self) -> Option<Ending> {
        match self {
            Self::Gomoku(course) => course.ending(),
            Self::Reversi(course) => course.ending(),
        }
    }

    pub fn prompt(&self) -> Option<Prompt> {
        match self {
            Self::Gomoku(course) => course.prompt(),
            Self::Reversi(course) => course.prompt(),
        }
    }

    pub fn legal_actions(&self) -> Vec<Action> {
        match self {
            Self::Gomoku(course) => course.legal_actions(),
            Self::Reversi(course) => course.legal_actions(),
        }
    }

    pub fn open_points(&self) -> Vec<Point> {
        self.legal_actions().into_iter().filter_map(Action::point).collect()
    }

    pub fn apply(&mut self, action: Action) -> Result<(), Refusal> {
        match self {
            Self::Gomoku(course) => course.apply(action),
            Self::Reversi(course) => course.apply(action),
        }
    }
}
