//! Any number of shards, read a few at a time so that memory stays bounded.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use fastrand::Rng;
use rayon::prelude::*;
use thiserror::Error;

use super::lesson::{Lesson, Teaching};
use super::shard::{self, Shard, TrainingGame};
use crate::container::FormatError;

/// One game in this many is held out.
const HELD_OUT_EVERY: u32 = 50;
/// Shards are loaded until they hold this many positions, which are then shuffled together.
const WINDOW_POSITIONS: usize = 1 << 20;
/// Up to this many positions, spread evenly over one game, stay together as a strand. The game is then
/// replayed once for all of them, and they find each other's rows in the cache.
const STRAND_POSITIONS: usize = 8;

#[derive(Debug, Error)]
pub enum CorpusError {
    #[error("cannot load {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: FormatError },
    #[error("{} changed while it was in use", .0.display())]
    Changed(PathBuf),
    #[error("no games found: make some with `fivefold selfplay`")]
    Empty,
}

/// What is remembered of a shard while its games are not in memory.
pub struct Listed {
    path: PathBuf,
    digest: u64,
    games: usize,
    positions: usize,
    training_positions: usize,
}

impl Listed {
    fn load(&self) -> Result<Vec<TrainingGame>, CorpusError> {
        let shard = load(&self.path)?;
        if shard.digest == self.digest {
            Ok(shard.games)
        } else {
            Err(CorpusError::Changed(self.path.clone()))
        }
    }
}

fn load(path: &Path) -> Result<Shard, CorpusError> {
    shard::load(path).map_err(|cause| CorpusError::Unreadable { path: path.to_owned(), cause })
}

/// By the game's moves, so that it stays held out whatever data joins it.
fn is_held_out(game: &TrainingGame) -> bool {
    let mut checksum = crc32fast::Hasher::new();
    for point in game.stones_before(game.moves.len()) {
        checksum.update(&[point.x(), point.y()]);
    }
    checksum.finalize().is_multiple_of(HELD_OUT_EVERY)
}

pub struct Corpus(Vec<Listed>);

impl Corpus {
    /// Reads every shard once, so that a damaged one is found before any work is done.
    /// Shards with the same games count once.
    pub fn survey(paths: &[PathBuf]) -> Result<Self, CorpusError> {
        let list = |path: &PathBuf| {
            let Shard { games, digest, .. } = load(path)?;
            let length = |game: &TrainingGame| game.moves.len();
            Ok(Listed {
                path: path.clone(),
                digest,
                games: games.len(),
                positions: games.iter().map(length).sum(),
                training_positions: games.iter().filter(|game| !is_held_out(game)).map(length).sum(),
            })
        };
        let mut shards: Vec<Listed> = paths.par_iter().map(list).collect::<Result<_, CorpusError>>()?;
        let mut seen = HashSet::new();
        shards.retain(|shard| shard.games > 0 && seen.insert(shard.digest));
        if shards.is_empty() { Err(CorpusError::Empty) } else { Ok(Self(shards)) }
    }

    pub fn game_count(&self) -> usize {
        self.0.iter().map(|shard| shard.games).sum()
    }

    pub fn position_count(&self) -> usize {
        self.0.iter().map(|shard| shard.positions).sum()
    }

    pub fn training_position_count(&self) -> usize {
        self.0.iter().map(|shard| shard.training_positions).sum()
    }

    /// Differs whenever the games or their order do.
    pub fn digest(&self) -> u32 {
        let digests: Vec<u64> = self.0.iter().map(|shard| shard.digest).collect();
        crc32fast::hash(bytemuck::cast_slice(&digests))
    }

    /// What `measure` makes of each shard's held-out games.
    pub fn map_held_out<T: Send>(
        &self,
        measure: impl Fn(Vec<TrainingGame>) -> T + Sync,
    ) -> Result<Vec<T>, CorpusError> {
        let of_shard = |shard: &Listed| Ok(measure(shard.load()?.into_iter().filter(is_held_out).collect()));
        self.0.par_iter().map(of_shard).collect()
    }

    /// One epoch: every shard once, in random groups of about equal size.
    pub fn windows(&self, rng: &mut Rng) -> Vec<Window<'_>> {
        let mut shards: Vec<&Listed> = self.0.iter().collect();
        rng.shuffle(&mut shards);
        let count = self.training_position_count().div_ceil(WINDOW_POSITIONS).max(1);
        let mut windows: Vec<_> =
            (0..count).map(|_| Window { shards: Vec::new(), seed: rng.u64(..) }).collect();
        for (index, shard) in shards.into_iter().enumerate() {
            windows[index % count].shards.push(shard);
        }
        windows
    }
}

/// Shards that are learnt from together.
pub struct Window<'a> {
    shards: Vec<&'a Listed>,
    seed: u64,
}

impl Window<'_> {
    pub fn position_count(&self) -> usize {
        self.shards.iter().map(|shard| shard.training_positions).sum()
    }

    /// The games that are not held out.
    pub fn load(&self, teaching: Teaching) -> Result<Vec<Lesson>, CorpusError> {
        let of_shard = |shard: &&Listed| {
            let games = shard.load()?.into_iter().filter(|game| !is_held_out(game));
            Ok(games.map(|game| Lesson::new(game, teaching)).collect())
        };
        let by_shard: Vec<Vec<Lesson>> =
            self.shards.par_iter().map(of_shard).collect::<Result<_, CorpusError>>()?;
        Ok(by_shard.into_iter().flatten().collect())
    }

    /// Each of the lessons' positions, as a lesson and a move number, in this window's own order.
    pub fn shuffle<'a>(&self, lessons: &'a [Lesson]) -> Vec<(&'a Lesson, usize)> {
        let mut strands = Vec::new();
        for lesson in lessons {
            let length = lesson.game.moves.len();
            // Odd, so that a strand has both sides to move.
            let spacing = length.div_ceil(STRAND_POSITIONS) | 1;
            strands.extend((0..spacing).map(|first| (lesson, (first..length).step_by(spacing))));
        }
        Rng::with_seed(self.seed).shuffle(&mut strands);
        let mut positions = Vec::with_capacity(self.position_count());
        for (lesson, numbers) in strands {
            positions.extend(numbers.map(|number| (lesson, number)));
        }
        positions
    }
}
