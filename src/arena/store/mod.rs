//! A tournament's folder. `tournament.json` and the journal are the record; all else is derived.

mod files;
mod journal;
mod settings_file;

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
pub use files::*;
pub use journal::Journal;
use settings_file::{read_settings, write_settings};

use super::played::{PlayedGame, Timestamp};
use super::setup::Settings;

pub struct Store {
    pub dir: PathBuf,
    pub settings: Settings,
    pub journal: Journal,
    /// Grown settings are saved with their first game, so that a run that fails changes nothing.
    has_unsaved_settings: bool,
}

impl Store {
    /// Where results go unless told: the same settings find the same folder again.
    pub fn default_dir(name: &str) -> PathBuf {
        Path::new("tournaments").join(name)
    }

    /// The set-up of the tournament in a folder, if one has been begun there.
    pub fn settings_in(dir: &Path) -> Result<Option<Settings>> {
        let is_begun = [SETTINGS_FILE, JOURNAL_FILE].iter().all(|name| dir.join(name).exists());
        is_begun.then(|| read_settings(dir)).transpose()
    }

    /// Opens a folder for reading, even while a tournament runs in it.
    pub fn read(dir: &Path) -> Result<Self> {
        // Games that come later may belong to settings that have grown since they were read.
        let length = dir.join(JOURNAL_FILE).metadata().map_or(0, |journal| journal.len());
        let settings = read_settings(dir)?;
        let mut journal = Journal::read_only(dir.join(JOURNAL_FILE))?;
        journal.scan(&settings, length)?;
        Ok(Self { dir: dir.to_owned(), settings, journal, has_unsaved_settings: false })
    }

    /// Takes a folder for adding games. Any that it holds must be of this tournament, or of a smaller
    /// stage of it.
    pub fn claim(dir: &Path, wanted: &Settings) -> Result<Self> {
        create_folder(dir)?;
        refuse_foreign_files(dir, JOURNAL_FILE)?;
        let mut journal = Journal::locked(dir.join(JOURNAL_FILE))?;
        if journal.is_blank()? {
            write_settings(dir, wanted)?;
        }
        let earlier = read_settings(dir)?;
        let settings = wanted.continuing(&earlier).map_err(|conflict| {
            anyhow!("{} holds a different tournament: {conflict}. Choose another --out", dir.display())
        })?;
        journal.scan(&earlier, u64::MAX)?;
        journal.drop_unfinished_line()?;
        clear_drafts(dir)?;
        Ok(Self { dir: dir.to_owned(), has_unsaved_settings: settings != earlier, settings, journal })
    }

    /// Returns once the games are on the disk.
    pub fn add(&mut self, games: impl IntoIterator<Item = Result<PlayedGame>>) -> Result<()> {
        for game in games {
            if self.has_unsaved_settings {
                write_settings(&self.dir, &self.settings)?;
                self.has_unsaved_settings = false;
            }
            self.journal.append(&game?)?;
        }
        self.journal.sync()
    }

    /// When the last game ended. Games of version 1 have no date, so the journal's stands in.
    pub fn last_played(&self) -> Result<Timestamp> {
        let mut last = None;
        for game in self.journal.games() {
            last = last.max(game?.finished);
        }
        last.map_or_else(|| self.journal.modified(), Ok)
    }

    /// Whether both hold games of one tournament, and agree on every game that both hold.
    pub fn is_share_with(&self, other: &Self) -> Result<bool> {
        let names = |store: &Self| store.settings.engines.iter().map(|e| e.name.clone()).collect::<Vec<_>>();
        let is_same_tournament = self.settings.continuing(&other.settings).is_ok()
            && self.settings.stage() == other.settings.stage()
            && self.settings.earlier_stages == other.settings.earlier_stages
            && names(self) == names(other);
        Ok(is_same_tournament && self.agrees_with(other)?)
    }

    pub fn agrees_with(&self, other: &Self) -> Result<bool> {
        for number in other.journal.numbers() {
            if let Some(ours) = self.journal.game(number)?
                && let Some(theirs) = other.journal.game(number)?
                && (ours.winner != theirs.winner || !ours.stones().eq(theirs.stones()))
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Copies what this folder lacks from a share of the same tournament.
    pub fn absorb(&mut self, share: &Self) -> Result<()> {
        let lacking: Vec<usize> = share.journal.numbers().filter(|&n| !self.journal.holds(n)).collect();
        self.add(lacking.into_iter().filter_map(|number| share.journal.game(number).transpose()))
    }
}
