//! A folder of reviewed games, which any number of runs add to.
//!
//! A game is finished once its file in `reviews/` exists. The summaries and the puzzles are made
//! afresh from those files.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::fingerprint::fingerprint;
use super::puzzle::Puzzle;
use super::review::{Performance, Review, annotate};
use crate::files::{remove_drafts_in, write_whole};
use crate::game::Side;
use crate::record::{GameRecord, NodeId, to_sgf};
use crate::search::Handle;
use crate::solve::Allowance;

const VERSION: u32 = 1;
const MANIFEST: &str = "review.json";
const LOCK: &str = "review.lock";
const GAMES: &str = "games";
const REVIEWS: &str = "reviews";
const LONGEST_NAME: usize = 40;

#[derive(Debug, Error)]
pub enum FolderError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it holds other files; name a new or empty folder")]
    Foreign,
    #[error("another review is using it")]
    InUse,
    #[error("it has version {0}, and this program reads version {VERSION}")]
    Version(u32),
    #[error("its games were reviewed with {0}; give the same options, or name another folder")]
    OtherOptions(String),
    #[error("{} is damaged: {cause}", path.display())]
    Damaged { path: PathBuf, cause: serde_json::Error },
}

#[derive(Serialize, Deserialize)]
struct Manifest {
    version: u32,
    options: String,
}

#[derive(Serialize, Deserialize)]
struct Reviewed {
    /// The annotated game, in `games/`.
    file: String,
    black: Option<String>,
    white: Option<String>,
    review: Review,
    puzzles: Vec<StoredPuzzle>,
}

#[derive(Serialize, Deserialize)]
struct StoredPuzzle {
    /// The same if the position comes up in another game.
    id: String,
    sgf: String,
}

#[derive(Serialize)]
pub struct Summary {
    version: u32,
    pub games: usize,
    pub puzzles: usize,
    pub players: Vec<PlayerSummary>,
}

#[derive(Serialize)]
pub struct PlayerSummary {
    pub name: String,
    #[serde(flatten)]
    pub performance: Performance,
}

pub struct ReviewFolder {
    path: PathBuf,
    _lock: File,
}

impl ReviewFolder {
    /// Opens or starts a folder, and keeps other runs out of it. `options` are those of the command that
    /// change a review; all games of a folder must share them.
    pub fn claim(path: &Path, options: &str) -> Result<Self, FolderError> {
        fs::create_dir_all(path)?;
        let manifest_path = path.join(MANIFEST);
        if manifest_path.exists() {
            check_manifest(&manifest_path, options)?;
        } else if !path.join(LOCK).exists() && !visible_files(path)?.is_empty() {
            return Err(FolderError::Foreign);
        }
        let lock = File::options().create(true).append(true).open(path.join(LOCK))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => FolderError::InUse,
            TryLockError::Error(error) => error.into(),
        })?;
        write_json(&manifest_path, &Manifest { version: VERSION, options: options.to_owned() })?;
        for folder in [path.to_owned(), path.join(GAMES), path.join(REVIEWS)] {
            fs::create_dir_all(&folder)?;
            remove_drafts_in(&folder)?;
        }
        Ok(Self { path: path.to_owned(), _lock: lock })
    }

    /// The same for two records of one game, whichever files they came from.
    pub fn id_of(record: &GameRecord) -> String {
        fingerprint(record)
    }

    pub fn has(&self, id: &str) -> bool {
        self.review_path(id).exists()
    }

    /// Proves the game's puzzles, then stores it with its review. If stopped, it stores nothing.
    pub fn store(
        &self,
        name: &str,
        record: &GameRecord,
        review: Review,
        handle: &Handle,
    ) -> Result<(), FolderError> {
        let id = Self::id_of(record);
        let file = format!("{}-{id}.sgf", name.chars().take(LONGEST_NAME).collect::<String>());
        let puzzles = puzzles_of(record, &review, &file, handle);
        if handle.is_stopped() {
            return Ok(());
        }
        let mut annotated = record.clone();
        annotate(&mut annotated, &review);
        write_whole(&self.path.join(GAMES).join(&file), to_sgf(&annotated).as_bytes())?;
        let (black, white) = (record.info.black.clone(), record.info.white.clone());
        write_json(&self.review_path(&id), &Reviewed { file, black, white, review, puzzles })
    }

    /// Writes `summary.json` and `puzzles.sgf`, for all games of the folder.
    pub fn summarise(&self) -> Result<Summary, FolderError> {
        let mut players: BTreeMap<String, Performance> = BTreeMap::new();
        let mut puzzles_by_game = BTreeMap::new();
        for path in visible_files(&self.path.join(REVIEWS))? {
            if path.extension().is_none_or(|extension| extension != "json") {
                continue;
            }
            let Reviewed { file, black, white, review, puzzles } = read_json(&path)?;
            for (side, name) in [(Side::Black, black), (Side::White, white)] {
                let name = name.unwrap_or_else(|| format!("(unnamed, {side})"));
                players.entry(name).or_default().add(&review, side);
            }
            puzzles_by_game.insert(file, puzzles);
        }
        let games = puzzles_by_game.len();
        let mut seen = FxHashSet::default();
        let distinct =
            puzzles_by_game.into_values().flatten().filter(|puzzle| seen.insert(puzzle.id.clone()));
        let puzzles: Vec<String> = distinct.map(|puzzle| puzzle.sgf).collect();
        if !puzzles.is_empty() {
            write_whole(&self.path.join("puzzles.sgf"), puzzles.concat().as_bytes())?;
        }
        let players =
            players.into_iter().map(|(name, performance)| PlayerSummary { name, performance }).collect();
        let summary = Summary { version: VERSION, games, puzzles: puzzles.len(), players };
        write_json(&self.path.join("summary.json"), &summary)?;
        Ok(summary)
    }

    fn review_path(&self, id: &str) -> PathBuf {
        self.path.join(REVIEWS).join(format!("{id}.json"))
    }
}

/// The missed wins that the solver proves.
fn puzzles_of(record: &GameRecord, review: &Review, file: &str, handle: &Handle) -> Vec<StoredPuzzle> {
    let nodes: Vec<NodeId> = record.tree.main_line().map(|(node, _)| node).collect();
    let mut puzzles = Vec::new();
    for missed in review.moves.iter().filter(|reviewed| reviewed.missed_win) {
        let mut position = record.position_at(nodes[missed.number - 1]);
        position.grid.set(missed.point, None);
        position.to_move = missed.side;
        let allowance = Allowance { handle: handle.clone(), ..Puzzle::allowance() };
        let Some(puzzle) = Puzzle::prove(&position, allowance) else { continue };
        let mut puzzle = puzzle.to_record();
        let id = fingerprint(&puzzle);
        (puzzle.info.black, puzzle.info.white) = (record.info.black.clone(), record.info.white.clone());
        // The browser board sets a game as a puzzle by this word.
        puzzle.info.event = Some("Puzzle".to_owned());
        let (side, number) = (missed.side, missed.number);
        puzzle.tree.notes_mut(NodeId::ROOT).comment =
            format!("Find the win that {side} missed at move {number} of {file}.");
        puzzles.push(StoredPuzzle { id, sgf: to_sgf(&puzzle) });
    }
    puzzles
}

fn check_manifest(path: &Path, options: &str) -> Result<(), FolderError> {
    match read_json(path) {
        Ok(Manifest { version, .. }) if version != VERSION => Err(FolderError::Version(version)),
        Ok(manifest) if manifest.options != options => Err(FolderError::OtherOptions(manifest.options)),
        // The output of `review --json` may well be saved under that name.
        Err(FolderError::Damaged { .. }) if !path.with_file_name(LOCK).exists() => Err(FolderError::Foreign),
        read => read.map(drop),
    }
}

/// Sorted, so that sums come out the same each time.
fn visible_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if !entry.file_name().as_encoded_bytes().starts_with(b".") {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T, FolderError> {
    serde_json::from_slice(&fs::read(path)?)
        .map_err(|cause| FolderError::Damaged { path: path.to_owned(), cause })
}

fn write_json(path: &Path, value: &impl Serialize) -> Result<(), FolderError> {
    let text = serde_json::to_string_pretty(value).map_err(io::Error::from)? + "\n";
    Ok(write_whole(path, text.as_bytes())?)
}
