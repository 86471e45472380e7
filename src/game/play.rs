//! Positions, and games played from them under the referee.

use thiserror::Error;

use super::{Foul, Grid, Point, Rule, Side, Size, referee};

/// Everything that decides what happens next. Any arrangement of stones is allowed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub rule: Rule,
    pub grid: Grid,
    pub to_move: Side,
}

impl Position {
    pub fn empty(rule: Rule, size: Size) -> Self {
        Self { rule, grid: Grid::new(size), to_move: Side::Black }
    }

    pub fn size(&self) -> Size {
        self.grid.size()
    }

    /// Whether a point is on the board and empty.
    pub fn check_free(&self, point: Point) -> Result<(), MoveError> {
        if !self.size().contains(point) {
            Err(MoveError::OffBoard(self.size()))
        } else if self.grid.get(point).is_some() {
            Err(MoveError::Occupied)
        } else {
            Ok(())
        }
    }

    /// Puts the mover's stone on an empty point and passes the turn, judging nothing.
    pub fn place(&mut self, point: Point) {
        self.grid.set(point, Some(self.to_move.into()));
        self.to_move = !self.to_move;
    }

    /// The foul that the side to move would commit at an empty point.
    pub fn foul(&self, point: Point) -> Option<Foul> {
        referee::foul(&self.grid, self.rule, self.to_move, point)
    }

    /// The line that the side to move would win with at an empty point.
    pub fn winning_line(&self, point: Point) -> Option<Vec<Point>> {
        referee::winning_line(&self.grid, self.rule, self.to_move, point)
    }

    /// The empty points that are no foul for the side to move.
    pub fn legal_moves(&self) -> impl Iterator<Item = Point> {
        self.grid.empty_points().filter(|&point| self.foul(point).is_none())
    }
}

/// How a game ended on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Five {
        winner: Side,
        line: Vec<Point>,
    },
    /// Black's last move was forbidden, so white wins.
    Foul(Foul),
    FullBoard,
}

impl Outcome {
    pub fn winner(&self) -> Option<Side> {
        match self {
            Self::Five { winner, .. } => Some(*winner),
            Self::Foul(_) => Some(Side::White),
            Self::FullBoard => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum MoveError {
    #[error("the point is off the {0} board")]
    OffBoard(Size),
    #[error("the point is occupied")]
    Occupied,
    #[error("the game is already over")]
    GameOver,
}

/// A move of a list that could not be played; `number` counts from 1.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("move {number}, {point}: {cause}")]
pub struct IllegalMove {
    pub number: usize,
    pub point: Point,
    pub cause: MoveError,
}

/// Moves from a starting position. A foul can be played, and loses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    position: Position,
    moves: Vec<Point>,
    outcome: Option<Outcome>,
}

impl Game {
    pub fn new(rule: Rule, size: Size) -> Self {
        Self::from_position(Position::empty(rule, size))
    }

    /// Starts from a set-up position. Lines already on its board are not judged.
    pub fn from_position(position: Position) -> Self {
        let outcome = position.grid.is_full().then_some(Outcome::FullBoard);
        Self { position, moves: Vec::new(), outcome }
    }

    pub fn from_moves(rule: Rule, size: Size, moves: &[Point]) -> Result<Self, IllegalMove> {
        let mut game = Self::new(rule, size);
        game.play_all(moves)?;
        Ok(game)
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn moves(&self) -> &[Point] {
        &self.moves
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// Plays for the side to move. On an error the game is unchanged.
    pub fn play(&mut self, point: Point) -> Result<(), MoveError> {
        let position = &mut self.position;
        if self.outcome.is_some() {
            return Err(MoveError::GameOver);
        }
        position.check_free(point)?;
        let winner = position.to_move;
        let five = position.winning_line(point).map(|line| Outcome::Five { winner, line });
        let decided = five.or_else(|| position.foul(point).map(Outcome::Foul));
        position.place(point);
        self.moves.push(point);
        self.outcome = decided.or_else(|| position.grid.is_full().then_some(Outcome::FullBoard));
        Ok(())
    }

    /// Plays the moves up to the first that is illegal.
    pub fn play_all(&mut self, moves: &[Point]) -> Result<(), IllegalMove> {
        for (index, &point) in moves.iter().enumerate() {
            self.play(point).map_err(|cause| IllegalMove { number: index + 1, point, cause })?;
        }
        Ok(())
    }

    /// Gives the turn to the other side. [`Self::moves`] does not list it.
    pub fn pass(&mut self) {
        self.position.to_move = !self.position.to_move;
    }

    /// Takes back the last stone, if there is one, and any passes after it.
    pub fn undo(&mut self) -> Option<Point> {
        let point = self.moves.pop()?;
        self.position.to_move = self.position.grid.get(point)?.side()?;
        self.position.grid.set(point, None);
        self.outcome = None;
        Some(point)
    }
}
