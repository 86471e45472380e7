//! Self-play games on disk. Only moves and scores are kept, so the data outlives any architecture.
//!
//! Each game is its rule number, width, height and opening length (a byte each), the number of
//! searched moves (2 bytes), the opening's points, and the searched moves. Each of those is the point
//! played, the best point, the score (2 bytes), a count of options, and for each option its point,
//! shortfall and effort. Version 1 ends a move at its score. A point is x then y; wider numbers are
//! little-endian.

use std::path::Path;

use crate::container::{Contents, Format, FormatError};
use crate::eval::Score;
use crate::game::{Grid, Point, Rule, Size, Stone};

pub const EXTENSION: &str = "shard";
const FORMAT: Format = Format { kind: "shard", version: 2, max_bytes: 1 << 28 };

/// A move that the search weighed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WeighedMove {
    pub point: Point,
    /// How far its score fell short of the best, in steps of [`Self::SHORTFALL_STEP`] points.
    pub shortfall: u8,
    /// Its share of the search's nodes, in 255ths.
    pub effort: u8,
}

impl WeighedMove {
    pub const SHORTFALL_STEP: i32 = 4;
    /// Its weight in a policy falls by a factor of e for each so many points that it fell short.
    pub const SHORTFALL_SCALE: f32 = 180.0;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchedMove {
    /// Differs from `best` where the game explored.
    pub played: Point,
    pub best: Point,
    /// Of `best`, for the side that moved.
    pub score: Score,
    /// The leading moves, `best` among them. Empty where only the best is known.
    pub options: Vec<WeighedMove>,
}

/// A game up to the point where it was decided or given up as drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TrainingGame {
    pub rule: Rule,
    pub size: Size,
    pub opening: Vec<Point>,
    pub moves: Vec<SearchedMove>,
}

impl TrainingGame {
    /// The opening, and the moves played before the searched move with this number.
    pub fn stones_before(&self, number: usize) -> impl Iterator<Item = Point> {
        self.opening.iter().copied().chain(self.moves[..number].iter().map(|searched| searched.played))
    }
}

/// `origin` is one line that says how the games were made.
pub fn encode(games: &[TrainingGame], origin: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    for game in games {
        bytes.extend([game.rule.number(), game.size.width(), game.size.height(), game.opening.len() as u8]);
        bytes.extend((game.moves.len() as u16).to_le_bytes());
        bytes.extend(game.opening.iter().flat_map(|point| [point.x(), point.y()]));
        for SearchedMove { played, best, score, options } in &game.moves {
            bytes.extend([played.x(), played.y(), best.x(), best.y()]);
            bytes.extend(score.to_bits().to_le_bytes());
            bytes.push(options.len() as u8);
            for WeighedMove { point, shortfall, effort } in options {
                bytes.extend([point.x(), point.y(), *shortfall, *effort]);
            }
        }
    }
    FORMAT.wrap(origin, &bytes)
}

/// The games of one file.
pub struct Shard {
    /// How they were made.
    pub origin: String,
    /// The same for any two shards with the same games.
    pub digest: u64,
    pub games: Vec<TrainingGame>,
}

pub fn load(path: &Path) -> Result<Shard, FormatError> {
    decode(&FORMAT.read(path)?)
}

pub fn decode(bytes: &[u8]) -> Result<Shard, FormatError> {
    let Contents { version, layout, payload } = FORMAT.open(bytes)?;
    let (mut reader, mut games) = (Reader { rest: payload, has_options: version >= 2 }, Vec::new());
    while !reader.rest.is_empty() {
        games.push(reader.game().ok_or(FormatError::Damaged("it holds an impossible game"))?);
    }
    let digest = (payload.len() as u64) << 32 | u64::from(crc32fast::hash(payload));
    Ok(Shard { origin: layout.to_owned(), digest, games })
}

struct Reader<'a> {
    rest: &'a [u8],
    has_options: bool,
}

impl Reader<'_> {
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.rest.split_off(..N)?.try_into().ok()
    }

    fn empty_point(&mut self, taken: &Grid) -> Option<Point> {
        let [x, y] = self.take()?;
        taken.size().point(x.into(), y.into()).filter(|&point| taken.get(point).is_none())
    }

    fn game(&mut self) -> Option<TrainingGame> {
        let [rule, width, height, opening_length] = self.take()?;
        let rule = Rule::from_number(rule.into()).ok()?;
        let size = Size::new(width.into(), height.into()).ok()?;
        let move_count = u16::from_le_bytes(self.take()?);
        let (mut taken, mut opening, mut moves) = (Grid::new(size), Vec::new(), Vec::new());
        for _ in 0..opening_length {
            let point = self.empty_point(&taken)?;
            taken.set(point, Some(Stone::Dead));
            opening.push(point);
        }
        for _ in 0..move_count {
            let searched = self.searched_move(&taken)?;
            taken.set(searched.played, Some(Stone::Dead));
            moves.push(searched);
        }
        Some(TrainingGame { rule, size, opening, moves })
    }

    fn searched_move(&mut self, taken: &Grid) -> Option<SearchedMove> {
        let (played, best) = (self.empty_point(taken)?, self.empty_point(taken)?);
        let score = Score::from_bits(u16::from_le_bytes(self.take()?));
        let [count] = if self.has_options { self.take()? } else { [0] };
        let mut options = Vec::with_capacity(count.into());
        for _ in 0..count {
            let (point, [shortfall, effort]) = (self.empty_point(taken)?, self.take()?);
            options.push(WeighedMove { point, shortfall, effort });
        }
        Some(SearchedMove { played, best, score, options })
    }
}
