//! A board with colours, and the moves that it allows.

use std::fmt;
use std::str::FromStr;

use thiserror::Error;

use super::{Board, Move, Square, Squares};
use crate::game::{Grid, Side};
use crate::reversi::kernels::{Kernels, Scalar};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    board: Board,
    to_move: Side,
}

#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum IllegalMove {
    #[error("the game is over")]
    GameOver,
    #[error("the square is taken")]
    Taken,
    #[error("it flips no disc")]
    NoFlip,
    #[error("a side that can move may not pass")]
    FalsePass,
}

#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum PositionError {
    #[error("square {0} is {1:?}, not X, O or -")]
    Symbol(Square, char),
    #[error("expected 64 squares and the side to move, but found {0} symbols")]
    Length(usize),
    #[error("the side to move is {0:?}, not X or O")]
    Mover(char),
}

impl Position {
    pub const START: Self = Self { board: Board::START, to_move: Side::Black };

    pub fn new(board: Board, to_move: Side) -> Self {
        assert_eq!(board.own & board.other, 0, "a square holds one disc");
        Self { board, to_move }
    }

    pub fn from_discs(discs: impl IntoIterator<Item = (Square, Side)>, to_move: Side) -> Self {
        let mut board = Board::default();
        for (square, side) in discs {
            *if side == to_move { &mut board.own } else { &mut board.other } |= square.bit();
        }
        Self::new(board, to_move)
    }

    /// The discs on the first eight rows and columns of `grid`.
    pub fn from_grid(grid: &Grid, to_move: Side) -> Self {
        let discs = grid.stones().filter_map(|(point, stone)| Square::from_point(point).zip(stone.side()));
        Self::from_discs(discs, to_move)
    }

    pub fn board(&self) -> Board {
        self.board
    }

    pub fn to_move(&self) -> Side {
        self.to_move
    }

    pub fn disc(&self, square: Square) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.discs_of(side) & square.bit() != 0)
    }

    pub fn count(&self, side: Side) -> u32 {
        self.discs_of(side).count_ones()
    }

    fn discs_of(&self, side: Side) -> u64 {
        if side == self.to_move { self.board.own } else { self.board.other }
    }

    pub fn legal_squares(&self) -> Squares {
        Squares(Scalar.moves(self.board))
    }

    /// The mover has no move, but the game goes on.
    pub fn must_pass(&self) -> bool {
        Scalar.moves(self.board) == 0 && Scalar.moves(self.board.passed()) != 0
    }

    pub fn is_over(&self) -> bool {
        Scalar.moves(self.board) == 0 && Scalar.moves(self.board.passed()) == 0
    }

    /// The discs that playing `square` would turn; none if it is not legal.
    pub fn flips(&self, square: Square) -> Squares {
        Squares(if self.disc(square).is_none() { Scalar.flips(self.board, square) } else { 0 })
    }

    pub fn after(&self, played: Move) -> Result<Self, IllegalMove> {
        if self.is_over() {
            return Err(IllegalMove::GameOver);
        }
        let board = match played {
            Move::Pass if self.must_pass() => self.board.passed(),
            Move::Pass => return Err(IllegalMove::FalsePass),
            Move::Place(square) if self.disc(square).is_some() => return Err(IllegalMove::Taken),
            Move::Place(square) => match self.flips(square) {
                Squares(0) => return Err(IllegalMove::NoFlip),
                Squares(flips) => self.board.played(square, flips),
            },
        };
        Ok(Self { board, to_move: !self.to_move })
    }

    /// Black's lead if the game ended here. Empty squares count for the winner.
    pub fn black_margin(&self) -> i32 {
        Board { own: self.discs_of(Side::Black), other: self.discs_of(Side::White) }.final_margin()
    }
}

/// The squares from a1 to h8, with `X` for Black, then the mover: a line of an OBF file.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol = |side: Side| ['X', 'O'][side.index()];
        let squares: String = Square::all().map(|square| self.disc(square).map_or('-', symbol)).collect();
        write!(f, "{squares} {}", symbol(self.to_move))
    }
}

/// Takes the symbols of other programs too (`*` or `B` for Black, `W` for White, `.` for an empty
/// square), in either case and with spaces anywhere.
impl FromStr for Position {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        let side_of = |symbol: char| match symbol.to_ascii_uppercase() {
            'X' | '*' | 'B' => Some(Side::Black),
            'O' | 'W' => Some(Side::White),
            _ => None,
        };
        let symbols: Vec<char> = text.chars().filter(|symbol| !symbol.is_whitespace()).collect();
        let mut discs = Vec::new();
        for (square, &symbol) in Square::all().zip(&symbols) {
            match side_of(symbol) {
                Some(side) => discs.push((square, side)),
                None if matches!(symbol, '-' | '.') => {}
                None => return Err(PositionError::Symbol(square, symbol)),
            }
        }
        let Some(&[mover]) = symbols.get(64..) else {
            return Err(PositionError::Length(symbols.len()));
        };
        Ok(Self::from_discs(discs, side_of(mover).ok_or(PositionError::Mover(mover))?))
    }
}
