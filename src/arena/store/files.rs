//! The names of a folder's files, and small jobs on them.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::de::DeserializeOwned;

use crate::files::{remove_drafts_in, remove_drafts_of};
use crate::record::decode;

pub const JOURNAL_FILE: &str = "games.jsonl";
pub const SETTINGS_FILE: &str = "tournament.json";
pub const OPENINGS_FILE: &str = "openings-used.txt";
pub const POOL_FILE: &str = "pool.json";
pub const RESULTS_FILE: &str = "results.json";
pub const REPORT_FILE: &str = "report.html";
pub const SGF_FILE: &str = "games.sgf";
pub const GGF_FILE: &str = "games.ggf";
pub const PGN_FILE: &str = "games.pgn";
pub const PSQ_FOLDER: &str = "games";

pub fn create_folder(dir: &Path) -> Result<()> {
    fs::create_dir_all(dir).with_context(|| format!("cannot create {}", dir.display()))
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Also as an editor saves it, with a byte order mark.
pub fn parse_json<T: DeserializeOwned>(bytes: &[u8]) -> serde_json::Result<T> {
    serde_json::from_str(&decode(bytes, None).text)
}

/// Opens a file, or creates it, without emptying it.
pub fn open_to_write(path: &Path) -> Result<File> {
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
    file.with_context(|| cannot_write(path))
}

/// Waits until no other process is writing a folder's derived files. The lock lasts as long as the file.
pub fn lock_derived_files(dir: &Path) -> Result<File> {
    let lock = open_to_write(&dir.join(".report-lock"))?;
    // Errors come from file systems without locks, as on some clusters.
    _ = lock.lock();
    Ok(lock)
}

/// Clears what a killed run was writing. The caller must hold the journal's lock, so that no game is being saved.
pub(super) fn clear_drafts(dir: &Path) -> Result<()> {
    let _lock = lock_derived_files(dir)?;
    // The folder itself may hold other people's files, and the reports clear their own drafts.
    remove_drafts_of(&dir.join(SETTINGS_FILE)).with_context(|| cannot_write(dir))?;
    let games = dir.join(PSQ_FOLDER);
    if games.is_dir() {
        remove_drafts_in(&games).with_context(|| cannot_write(&games))?;
    }
    Ok(())
}

/// The file called `mark` is written first, so files of our names without it are someone else's.
pub fn refuse_foreign_files(dir: &Path, mark: &str) -> Result<()> {
    let ours = [SETTINGS_FILE, OPENINGS_FILE, RESULTS_FILE, REPORT_FILE, SGF_FILE, GGF_FILE, PGN_FILE];
    match ours.map(|name| dir.join(name)).iter().find(|path| path.exists()) {
        Some(path) if !dir.join(mark).exists() => {
            bail!("{} would be overwritten. Choose another --out", path.display())
        }
        _ => Ok(()),
    }
}

/// An engine's name, cut down to what is safe in a file name on every system.
pub fn file_name_part(name: &str) -> String {
    name.chars().take(24).map(|c| if c.is_alphanumeric() || c == '-' { c } else { '_' }).collect()
}
