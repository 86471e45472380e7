//! Converts between games and every notation: move strings, opening lists, `.psq` and SGF.
//!
//! All notations agree that `a1`, psq `1,1` and SGF `aa` are the same point.

mod error;
mod openings;
mod psq;
mod sgf;
mod text;

use std::time::Duration;

pub use error::{MAX_BYTES, MAX_GAMES, RecordError};
pub use openings::{format_offsets, parse_openings};
pub use text::{decode_text, read_file, read_limited};

use crate::game::{Game, IllegalMove, Outcome, Point, Position, Rule, Side, Size, parse_moves, referee};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    Win(Side),
    Draw,
}

impl From<&Outcome> for GameResult {
    fn from(outcome: &Outcome) -> Self {
        outcome.winner().map_or(Self::Draw, Self::Win)
    }
}

/// Stones that stand on the board before the first move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub black: Vec<Point>,
    pub white: Vec<Point>,
    pub to_move: Side,
}

/// A game as a file tells it. Only [`Record::to_game`] judges the moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub rule: Option<Rule>,
    pub size: Option<Size>,
    pub setup: Option<Setup>,
    pub moves: Vec<Point>,
    /// Thinking time by move; opening moves have none. It may be shorter than `moves`.
    pub times: Vec<Option<Duration>>,
    pub black: Option<String>,
    pub white: Option<String>,
    pub event: Option<String>,
    pub result: Option<GameResult>,
    /// Why the game ended, in words.
    pub reason: Option<String>,
}

impl Record {
    /// Reads a `.psq` game, an SGF collection or a move string, told apart by content.
    /// The list is never empty.
    pub fn parse(bytes: &[u8]) -> Result<Vec<Self>, RecordError> {
        let text = text::decode_limited(bytes)?;
        if psq::is_psq(&text) {
            Ok(vec![psq::parse(&text)?])
        } else if sgf::is_sgf(&text) {
            sgf::parse(&text)
        } else {
            Ok(vec![Self { moves: parse_move_string(&text)?, ..Self::default() }])
        }
    }

    /// The game for Piskvork, in the Gomocup judge's dialect.
    ///
    /// # Panics
    /// The format has no set-up stones, so [`Record::alternating_moves`] must be able to order them.
    pub fn to_psq(&self) -> String {
        psq::write(self)
    }

    /// One SGF game. Several can be joined into a collection.
    pub fn to_sgf(&self) -> String {
        sgf::write(self)
    }

    /// Replays the record. The defaults stand in for what it does not state.
    pub fn to_game(&self, default_rule: Rule, default_size: Size) -> Result<Game, RecordError> {
        let mut start = Position::empty(self.rule.unwrap_or(default_rule), self.size.unwrap_or(default_size));
        if let Some(setup) = &self.setup {
            setup.apply(&mut start)?;
        }
        let mut game = Game::from_position(start);
        for (index, &point) in self.moves.iter().enumerate() {
            game.play(point).map_err(|cause| IllegalMove { number: index + 1, point, cause })?;
        }
        Ok(game)
    }

    /// The set-up stones and the moves as one list with black first, if the counts allow that.
    pub fn alternating_moves(&self) -> Option<Vec<Point>> {
        let mut moves = self.setup.as_ref().map_or(Some(Vec::new()), Setup::as_moves)?;
        moves.extend(&self.moves);
        Some(moves)
    }

    /// Who makes the move at this index of `moves`.
    fn mover(&self, index: usize) -> Side {
        let first = self.setup.as_ref().map_or(Side::Black, |setup| setup.to_move);
        Side::after_moves(first.index() + index)
    }

    fn time(&self, index: usize) -> Option<Duration> {
        self.times.get(index).copied().flatten()
    }
}

impl Setup {
    /// The stones that alternating moves leave, whether or not they could be played in that order.
    pub fn from_moves(moves: &[Point]) -> Self {
        let [black, white] = [0, 1].map(|first| moves.iter().copied().skip(first).step_by(2).collect());
        Self { black, white, to_move: Side::after_moves(moves.len()) }
    }

    fn stones(&self) -> impl Iterator<Item = (Point, Side)> {
        let black = self.black.iter().map(|&point| (point, Side::Black));
        black.chain(self.white.iter().map(|&point| (point, Side::White)))
    }

    fn apply(&self, position: &mut Position) -> Result<(), RecordError> {
        let size = position.size();
        for (point, side) in self.stones() {
            if !size.contains(point) {
                return Err(RecordError::SetupOffBoard { point, size });
            }
            position.grid.set(point, Some(side.into()));
        }
        position.to_move = self.to_move;
        let has_won = |&(point, side): &(Point, Side)| {
            referee::winning_line(&position.grid, position.rule, side, point).is_some()
        };
        self.stones().find(has_won).map_or(Ok(()), |(point, side)| Err(RecordError::SetupWon { point, side }))
    }

    fn as_moves(&self) -> Option<Vec<Point>> {
        let stone = |index: usize| [&self.black, &self.white][index % 2][index / 2];
        let alternates = self.black.len() == self.white.len() + self.to_move.index();
        alternates.then(|| (0..self.black.len() + self.white.len()).map(stone).collect())
    }
}

fn parse_move_string(text: &str) -> Result<Vec<Point>, RecordError> {
    let moves = parse_moves(text)?;
    if moves.len() > Size::MAX_AREA { Err(RecordError::TooManyMoves) } else { Ok(moves) }
}
