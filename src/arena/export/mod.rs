//! Everything that is derived from a tournament's record: summaries, game files and the report.

mod games;
mod html;
mod json;
mod plot;
mod summary;
mod table;

use anyhow::Result;
pub use games::save_game;
pub use summary::{running_score, summary};

use super::standings::Standings;
use super::store::{Draft, PGN_FILE, REPORT_FILE, RESULTS_FILE, SGF_FILE, Store};

/// Writes the derived files in one pass, holding one game in memory at a time.
pub fn write_all(store: &Store, standings: &Standings) -> Result<()> {
    let draft = |name| Draft::create(store.dir.join(name));
    let (mut results, mut report) = (draft(RESULTS_FILE)?, draft(REPORT_FILE)?);
    let (mut sgf, mut pgn) = (draft(SGF_FILE)?, draft(PGN_FILE)?);
    results.add(json::head(standings)?)?;
    report.add(html::head(standings))?;
    for (index, entry) in store.journal.games_with_json().enumerate() {
        let (game, json) = entry?;
        let separator = if index == 0 { "\n" } else { ",\n" };
        results.add(separator)?.add(json.trim_ascii())?;
        report.add(separator)?.add(html::game(&game)?)?;
        let record = games::record(&store.settings, &game);
        sgf.add(record.to_sgf())?;
        pgn.add(games::pgn(&store.settings, &game))?;
        games::save_psq(&store.dir, &game, &record)?;
    }
    results.add(json::TAIL)?;
    report.add(html::TAIL)?;
    [results, report, sgf, pgn].iter_mut().try_for_each(Draft::finish)
}
