//! A start position and the legal moves played from it.

use thiserror::Error;

use super::{IllegalMove, Move, Position, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// One more than there are moves.
    positions: Vec<Position>,
    moves: Vec<Move>,
}

#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("move {number}, {played}, is illegal: {reason}")]
pub struct MoveError {
    /// From 1. As in a transcript, passes take no number.
    pub number: usize,
    pub played: Move,
    pub reason: IllegalMove,
}

impl Game {
    pub fn new(start: Position) -> Self {
        Self { positions: vec![start], moves: Vec::new() }
    }

    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    pub fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// The start, and the position after each move.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// Passes are among them.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The number that the next disc has in a transcript.
    pub fn next_number(&self) -> usize {
        1 + (self.start().board().empty_count() - self.position().board().empty_count()) as usize
    }

    pub fn play(&mut self, played: Move) -> Result<(), MoveError> {
        let number = self.next_number();
        let next = self.position().after(played).map_err(|reason| MoveError { number, played, reason })?;
        self.positions.push(next);
        self.moves.push(played);
        Ok(())
    }

    /// Plays `square`, after a pass if the mover has no move: transcripts leave passes out.
    pub fn place(&mut self, square: Square) -> Result<(), MoveError> {
        if !self.position().must_pass() {
            return self.play(Move::Place(square));
        }
        let mut longer = self.clone();
        longer.play(Move::Pass)?;
        longer.play(Move::Place(square))?;
        *self = longer;
        Ok(())
    }

    /// Plays a move of a record, which may or may not spell out its passes.
    pub fn follow(&mut self, played: Move) -> Result<(), MoveError> {
        match played {
            Move::Place(square) => self.place(square),
            // Some programs close a game with passes.
            Move::Pass if self.position().is_over() => Ok(()),
            Move::Pass => self.play(played),
        }
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new(Position::START)
    }
}
