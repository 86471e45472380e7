//! Everything that is derived from a tournament's record: summaries, game files and the report.

mod figures;
mod games;
mod html;
mod json;
mod summary;
mod table;
mod tables;
mod verdict;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
pub use games::save_psq;
pub use summary::{running_score, summary};

use super::pool::Pool;
use super::standings::Standings;
use super::store::{GGF_FILE, PGN_FILE, REPORT_FILE, RESULTS_FILE, SGF_FILE, cannot_write};
use crate::files::{Draft, remove_drafts_of};
use crate::round::GameKind;

/// Writes the derived files in one pass, holding one game in memory at a time. No other process may
/// be doing so in the same folder.
pub fn write_all(dir: &Path, pool: &Pool, standings: &Standings) -> Result<()> {
    let output = |name| Output::create(dir.join(name));
    let (mut results, mut report) = (output(RESULTS_FILE)?, output(REPORT_FILE)?);
    let settings = &pool.settings;
    let is_reversi = settings.game == GameKind::Reversi;
    let (mut collection, mut pgn) =
        (output(if is_reversi { GGF_FILE } else { SGF_FILE })?, output(PGN_FILE)?);
    let [page_head, page_tail] = html::page(standings);
    results.add(&json::head(standings)?)?;
    report.add(&page_head)?;
    let mut separator = "\n";
    pool.for_each_game(|fixture, game| {
        results.add(separator)?.add(&serde_json::to_string(game)?)?;
        report.add(separator)?.add(&html::game(settings, game)?)?;
        separator = ",\n";
        collection.add(&if is_reversi { games::ggf(game)? } else { games::sgf(settings, game) })?;
        if !standings.is_repeat(fixture.pair) {
            pgn.add(&games::pgn(settings, game))?;
        }
        if pool.is_one_run() { save_psq(dir, settings, game) } else { Ok(()) }
    })?;
    results.add(json::TAIL)?;
    report.add(&page_tail)?;
    [results, report, collection, pgn].into_iter().try_for_each(Output::finish)
}

/// A draft whose errors name its file.
struct Output {
    path: PathBuf,
    draft: Draft,
}

impl Output {
    fn create(path: PathBuf) -> Result<Self> {
        let draft = remove_drafts_of(&path).and_then(|()| Draft::create(&path));
        Ok(Self { draft: draft.with_context(|| cannot_write(&path))?, path })
    }

    fn add(&mut self, text: &str) -> Result<&mut Self> {
        self.draft.write_all(text.as_bytes()).with_context(|| cannot_write(&self.path))?;
        Ok(self)
    }

    fn finish(self) -> Result<()> {
        self.draft.finish_unsynced().with_context(|| cannot_write(&self.path))
    }
}
