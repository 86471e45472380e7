//! Self-play games on disk. Only moves and scores are kept, so the data outlives any architecture.
//!
//! Each game is its rule number, width, height and opening length (a byte each), the number of
//! searched moves (2 bytes), the opening's points, and for each searched move the point played,
//! the best point and the score. A point is x then y; wider numbers are little-endian.

use std::path::Path;

use crate::container::{Format, FormatError};
use crate::eval::Score;
use crate::game::{Grid, Point, Rule, Size, Stone};

pub const EXTENSION: &str = "shard";
const FORMAT: Format = Format { kind: "shard", version: 1, max_bytes: 1 << 28 };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchedMove {
    /// Differs from `best` where the game explored.
    pub played: Point,
    pub best: Point,
    /// Of `best`, for the side that moved.
    pub score: Score,
}

/// A game up to the point where it was decided or given up as drawn; its last score is its result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TrainingGame {
    pub rule: Rule,
    pub size: Size,
    pub opening: Vec<Point>,
    pub moves: Vec<SearchedMove>,
}

impl TrainingGame {
    /// 1 if black won, -1 if white did, and 0 for a draw.
    pub fn black_result(&self) -> i32 {
        let score = self.moves.last().map_or(Score::DRAW, |last| last.score);
        let for_mover = i32::from(score.is_win()) - i32::from(score.is_loss());
        if (self.opening.len() + self.moves.len()).is_multiple_of(2) { -for_mover } else { for_mover }
    }
}

/// `origin` says how the games were made; readers ignore it.
pub fn encode(games: &[TrainingGame], origin: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    for game in games {
        bytes.extend([game.rule.number(), game.size.width(), game.size.height(), game.opening.len() as u8]);
        bytes.extend((game.moves.len() as u16).to_le_bytes());
        bytes.extend(game.opening.iter().flat_map(|point| [point.x(), point.y()]));
        for SearchedMove { played, best, score } in &game.moves {
            bytes.extend([played.x(), played.y(), best.x(), best.y()]);
            bytes.extend(score.to_bits().to_le_bytes());
        }
    }
    FORMAT.wrap(origin, &bytes)
}

pub fn load(path: &Path) -> Result<Vec<TrainingGame>, FormatError> {
    decode(&FORMAT.read(path)?)
}

pub fn decode(bytes: &[u8]) -> Result<Vec<TrainingGame>, FormatError> {
    let (_, mut rest) = FORMAT.unwrap(bytes)?;
    let mut games = Vec::new();
    while !rest.is_empty() {
        games.push(decode_game(&mut rest).ok_or(FormatError::Damaged("it holds an impossible game"))?);
    }
    Ok(games)
}

fn take<const N: usize>(rest: &mut &[u8]) -> Option<[u8; N]> {
    rest.split_off(..N)?.try_into().ok()
}

fn decode_game(rest: &mut &[u8]) -> Option<TrainingGame> {
    let [rule, width, height, opening_length] = take(rest)?;
    let (rule, size) = (Rule::from_number(rule.into()).ok()?, Size::new(width.into(), height.into()).ok()?);
    let move_count = u16::from_le_bytes(take(rest)?);
    let mut taken = Grid::new(size);
    let mut empty_point = |rest: &mut &[u8], fills_it: bool| {
        let [x, y] = take(rest)?;
        let point = size.point(x.into(), y.into()).filter(|&point| taken.get(point).is_none())?;
        taken.set(point, fills_it.then_some(Stone::Dead));
        Some(point)
    };
    let opening = (0..opening_length).map(|_| empty_point(rest, true)).collect::<Option<_>>()?;
    let searched_move = |_| {
        let played: [u8; 2] = take(rest)?;
        let best = empty_point(rest, false)?;
        let played = empty_point(&mut &played[..], true)?;
        Some(SearchedMove { played, best, score: Score::from_bits(u16::from_le_bytes(take(rest)?)) })
    };
    let moves = (0..move_count).map(searched_move).collect::<Option<_>>()?;
    Some(TrainingGame { rule, size, opening, moves })
}
