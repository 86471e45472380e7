//! A tournament's folder. `tournament.json` and the journal are the record; all else is derived.

mod files;
mod journal;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
pub use files::{Draft, cannot_write, create_folder, file_name_part};
pub use journal::Journal;

use super::played::PlayedGame;
use super::setup::Settings;

const JOURNAL_FILE: &str = "games.jsonl";
const SETTINGS_FILE: &str = "tournament.json";
const OPENINGS_FILE: &str = "openings-used.txt";
pub const RESULTS_FILE: &str = "results.json";
pub const REPORT_FILE: &str = "report.html";
pub const SGF_FILE: &str = "games.sgf";
pub const PGN_FILE: &str = "games.pgn";

pub struct Store {
    pub dir: PathBuf,
    pub settings: Settings,
    pub journal: Journal,
}

impl Store {
    /// Where a tournament goes unless told: the same settings find the same folder again.
    pub fn default_dir(settings: &Settings, suffix: &str) -> PathBuf {
        Path::new("tournaments").join(settings.digest() + suffix)
    }

    /// Opens a folder for reading, even while a tournament runs in it.
    pub fn read(dir: &Path) -> Result<Self> {
        let settings = read_settings(dir)?;
        let mut journal = Journal::read_only(dir.join(JOURNAL_FILE))?;
        journal.scan(&settings)?;
        Ok(Self { dir: dir.to_owned(), settings, journal })
    }

    /// Takes a folder for adding games. It must hold none played under other settings.
    pub fn claim(dir: &Path, settings: &Settings) -> Result<Self> {
        create_folder(dir)?;
        refuse_foreign_files(dir)?;
        let mut journal = Journal::locked(dir.join(JOURNAL_FILE))?;
        if journal.is_blank()? {
            write_settings(dir, settings)?;
        }
        let earlier = read_settings(dir)?;
        if let Some(conflict) = settings.conflict_with(&earlier) {
            bail!("{} holds a different tournament: {conflict}. Choose another --out", dir.display());
        }
        journal.scan(&earlier)?;
        journal.drop_unfinished_line()?;
        Ok(Self { dir: dir.to_owned(), settings: earlier, journal })
    }

    /// Copies what this folder lacks from a share of the same tournament, and counts the games
    /// that both hold but that went differently.
    pub fn absorb(&mut self, other: &Self) -> Result<usize> {
        let mut disagreements = 0;
        for game in other.journal.games() {
            let game = game?;
            let same_play = |ours: &PlayedGame| ours.winner == game.winner && ours.stones().eq(game.stones());
            match self.journal.game(game.number)? {
                Some(ours) => disagreements += usize::from(!same_play(&ours)),
                None => self.journal.append(&game)?,
            }
        }
        self.journal.sync()?;
        Ok(disagreements)
    }
}

/// The journal comes first, so files of these names without it are someone else's.
fn refuse_foreign_files(dir: &Path) -> Result<()> {
    let ours = [SETTINGS_FILE, OPENINGS_FILE, RESULTS_FILE, REPORT_FILE, SGF_FILE, PGN_FILE];
    match ours.map(|name| dir.join(name)).iter().find(|path| path.exists()) {
        Some(path) if !dir.join(JOURNAL_FILE).exists() => {
            bail!("{} would be overwritten. Choose another --out", path.display())
        }
        _ => Ok(()),
    }
}

fn write_settings(dir: &Path, settings: &Settings) -> Result<()> {
    if !settings.openings.is_empty() {
        Draft::create(dir.join(OPENINGS_FILE))?.add(settings.openings.join("\n") + "\n")?.finish()?;
    }
    Draft::create(dir.join(SETTINGS_FILE))?
        .add(serde_json::to_string_pretty(settings)? + "\n")?
        .sync()?
        .finish()
}

fn read_settings(dir: &Path) -> Result<Settings> {
    let path = dir.join(SETTINGS_FILE);
    let bytes = fs::read(&path)
        .with_context(|| format!("{} is no tournament folder: cannot read {SETTINGS_FILE}", dir.display()))?;
    let parse = || {
        let value: serde_json::Value = serde_json::from_slice(&bytes)?;
        let (found, known) = (&value["version"], Settings::VERSION);
        ensure!(*found == known, "it is of version {found}, and this program reads version {known}");
        let settings: Settings = serde_json::from_value(value)?;
        ensure!(settings.engines.len() >= 2, "it lists fewer than two engines");
        Ok(settings)
    };
    parse().with_context(|| format!("cannot use {}", path.display()))
}
