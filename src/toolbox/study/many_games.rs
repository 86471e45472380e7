//! The games of several files and folders.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::game_input::FileOptions;
use crate::record::{Format, GameRecord};

pub struct NamedGame {
    pub path: PathBuf,
    /// Counted from 1, in a file of several games.
    pub number: Option<usize>,
    pub record: GameRecord,
}

impl NamedGame {
    pub fn describe(&self) -> String {
        let game = self.number.map(|number| format!(", game {number}")).unwrap_or_default();
        format!("{}{game}", self.path.display())
    }
}

/// Reads files, and the game files below folders other than `skipped`. A file that was named must be
/// readable; one that was found in a folder is passed over with a warning.
pub fn read_many(paths: &[PathBuf], options: &FileOptions, skipped: Option<&Path>) -> Result<Vec<NamedGame>> {
    let skipped = skipped.and_then(|path| path.canonicalize().ok());
    let mut games = Vec::new();
    for path in paths {
        if !path.is_dir() {
            read_into(&mut games, path, options)?;
            continue;
        }
        let mut files = Vec::new();
        list_files(path, skipped.as_deref(), &mut files)
            .with_context(|| format!("cannot list {}", path.display()))?;
        let (game_files, others): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| is_game_file(file));
        if let Some(first) = others.first() {
            eprintln!(
                "note: passing over {} files not named as games, such as {}",
                others.len(),
                first.display()
            );
        }
        for file in game_files {
            if let Err(error) = read_into(&mut games, &file, options) {
                eprintln!("warning: skipping {error:#}");
            }
        }
    }
    ensure!(!games.is_empty(), "no game was found");
    Ok(games)
}

fn read_into(games: &mut Vec<NamedGame>, path: &Path, options: &FileOptions) -> Result<()> {
    let records = options.read_path(path)?;
    let is_collection = records.iter().any(|(number, _)| *number > 1);
    for (number, record) in records {
        games.push(NamedGame { path: path.to_owned(), number: is_collection.then_some(number), record });
    }
    Ok(())
}

/// In the order of their names. Hidden files are left out, and links to folders are not followed.
fn list_files(folder: &Path, skipped: Option<&Path>, files: &mut Vec<PathBuf>) -> std::io::Result<()> {
    if skipped == Some(&folder.canonicalize()?) {
        return Ok(());
    }
    let mut entries = fs::read_dir(folder)?.collect::<Result<Vec<_>, _>>()?;
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        if entry.file_type()?.is_dir() {
            list_files(&entry.path(), skipped, files)?;
        } else {
            files.push(entry.path());
        }
    }
    Ok(())
}

fn is_game_file(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    path.is_file() && Format::EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}
