//! Self-play games on disk, and the training samples that they give.

use std::path::Path;

use crate::container::{Format, FormatError};
use crate::reversi::eval::Score;
use crate::reversi::kernels::{Kernels, Scalar};
use crate::reversi::rules::{Board, Square};

const FORMAT: Format = Format { kind: "reversi-games", version: 1, max_bytes: 1 << 30 };
/// A game is its number of plies in a byte, then three bytes for each ply.
const PLY_BYTES: usize = 3;

/// How a move was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// At random, in the opening. The position has no score.
    Opening,
    /// At random, although the position was searched.
    Stray,
    Searched,
    /// The position's score is exact. The move may be any.
    Solved,
}

const CHOICES: [Choice; 4] = [Choice::Opening, Choice::Stray, Choice::Searched, Choice::Solved];

/// Passes are left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ply {
    pub square: Square,
    pub choice: Choice,
    /// Of the position before the move, for the mover.
    pub score: Score,
}

pub struct Shard {
    /// How the games were made, so that a resumed run can tell them from another's.
    pub settings: String,
    pub games: Vec<Vec<Ply>>,
}

impl Shard {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut payload = Vec::new();
        for game in &self.games {
            payload.push(game.len() as u8);
            for ply in game {
                payload.push((ply.choice as u8) << 6 | ply.square.index() as u8);
                payload.extend((ply.score.eighths() as i16).to_le_bytes());
            }
        }
        FORMAT.wrap(&self.settings, &payload)
    }

    pub fn read(path: &Path) -> Result<Self, FormatError> {
        let bytes = FORMAT.read(path)?;
        let (settings, mut rest) = FORMAT.unwrap(&bytes)?;
        let mut games = Vec::new();
        while let Some((&plies, tail)) = rest.split_first() {
            let game;
            (game, rest) = tail
                .split_at_checked(PLY_BYTES * usize::from(plies))
                .ok_or(FormatError::Damaged("a game is cut short"))?;
            let decode = |&[code, low, high]: &[u8; PLY_BYTES]| Ply {
                square: Square::first_of(1 << (code % 64)),
                choice: CHOICES[usize::from(code >> 6)],
                score: Score::from_eighths(i16::from_le_bytes([low, high]).into()),
            };
            games.push(game.as_chunks().0.iter().map(decode).collect());
        }
        Ok(Self { settings: settings.to_owned(), games })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub board: Board,
    /// The number of moves of the mover and of the opponent.
    pub mobility: [u8; 2],
    /// In discs.
    pub target: f32,
}

/// The scored positions of a game, last first.
///
/// Targets are learnt backwards from the solved ending: each is `lookahead` parts of the next
/// position's target, and for the rest its own search's score. A random move breaks the chain.
pub fn samples(game: &[Ply], lookahead: f32) -> Result<Vec<Sample>, FormatError> {
    let mut board = Board::START;
    let mut turns = Vec::with_capacity(game.len());
    for ply in game {
        let follows_pass = Scalar.moves(board) == 0;
        if follows_pass {
            board = board.passed();
        }
        let moves = Scalar.moves(board);
        if moves & ply.square.bit() == 0 {
            return Err(FormatError::Damaged("a game has an illegal move"));
        }
        let mobility = [moves, Scalar.moves(board.passed())].map(|moves| moves.count_ones() as u8);
        turns.push((Sample { board, mobility, target: ply.score.discs() }, ply.choice, follows_pass));
        board = board.played(ply.square, Scalar.flips(board, ply.square));
    }

    let mut samples = Vec::with_capacity(game.len());
    // The next position's target, as the mover of this one sees it.
    let mut later = None;
    for (mut sample, choice, follows_pass) in turns.into_iter().rev() {
        match (choice, later) {
            (Choice::Opening, _) => break,
            (Choice::Searched, Some(later)) => sample.target += lookahead * (later - sample.target),
            _ => {}
        }
        later = Some(if follows_pass { sample.target } else { -sample.target });
        samples.push(sample);
    }
    Ok(samples)
}
