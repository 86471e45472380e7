//! `fivefold review --out`: many games into a folder, with a summary for each player.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use comfy_table::{CellAlignment, Table, presets};
use indicatif::{ProgressBar, ProgressStyle};
use rustc_hash::FxHashSet;

use super::common::{percent, stop_on_interrupt};
use super::many_games::NamedGame;
use crate::analysis::folder::{PlayerSummary, ReviewFolder, Summary};
use crate::analysis::review_record;
use crate::files::write_whole;
use crate::search::{Limits, Searcher};

/// `options` are those that change a review, as they would be typed.
pub fn review_many(
    games: &[NamedGame],
    out: &Path,
    searcher: &mut Searcher,
    limits: Limits,
    options: &str,
) -> Result<Summary> {
    let games = reviewable(games);
    ensure!(!games.is_empty(), "no game has moves to review");
    let handle = stop_on_interrupt()?;
    let in_folder = || format!("cannot use {}", out.display());
    let folder = ReviewFolder::claim(out, options).with_context(in_folder)?;
    let waiting: Vec<&NamedGame> =
        games.iter().filter(|(id, _)| !folder.has(id)).map(|game| game.1).collect();
    let earlier = games.len() - waiting.len();
    if earlier > 0 {
        eprintln!("{earlier} of {} games were reviewed earlier", games.len());
    }
    let without_rule = waiting.iter().filter(|game| game.record.rule.is_none()).count();
    if without_rule > 0 {
        eprintln!(
            "note: games that name no rule are reviewed as freestyle, unless --rule is given: {without_rule}"
        );
    }
    let moves = waiting.iter().map(|game| game.record.tree.main_line().count() as u64).sum();
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} moves, {eta} left")?;
    let bar = ProgressBar::new(moves).with_style(style);
    for (number, game) in (earlier + 1..).zip(waiting) {
        let review = review_record(&game.record, searcher, limits, &handle, &mut |_| bar.inc(1))?;
        folder.store(&file_name(game), &game.record, review, &handle).with_context(in_folder)?;
        if handle.is_stopped() {
            break;
        }
        // After a logout there may be no terminal to write to, and the work goes on.
        let _ = bar.suspend(|| writeln!(io::stderr(), "{number}/{} {}", games.len(), game.describe()));
    }
    bar.finish_and_clear();
    let summary = folder.summarise().with_context(in_folder)?;
    write_whole(&out.join("summary.txt"), summary_text(&summary).as_bytes()).with_context(in_folder)?;
    if handle.is_stopped() {
        writeln!(io::stderr(), "stopped: the same command resumes")?;
    }
    Ok(summary)
}

/// The distinct games that have moves and break no rule, each with its id.
fn reviewable(games: &[NamedGame]) -> Vec<(String, &NamedGame)> {
    let (mut kept, mut seen) = (Vec::new(), FxHashSet::default());
    // Of two copies of a game, the one that tells of its opening is the better to review.
    let mut games: Vec<&NamedGame> = games.iter().collect();
    games.sort_by_key(|game| game.record.info.opening_rule.is_none());
    for game in games {
        let id = ReviewFolder::id_of(&game.record);
        let fault = match game.record.main_game() {
            Err(error) => error.to_string(),
            Ok(_) if game.record.tree.main_line().all(|(_, played)| played.point.is_none()) => {
                "it has no moves".to_owned()
            }
            Ok(_) if !seen.insert(id.clone()) => "it repeats another game".to_owned(),
            Ok(_) => {
                kept.push((id, game));
                continue;
            }
        };
        eprintln!("warning: skipping {}: {fault}", game.describe());
    }
    kept
}

fn file_name(game: &NamedGame) -> String {
    let number = game.number.map(|number| format!("-{number}")).unwrap_or_default();
    format!("{}{number}", game.path.file_stem().unwrap_or_default().display())
}

pub fn summary_text(summary: &Summary) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING);
    table.set_header(["player", "games", "accuracy", "inaccuracies", "mistakes", "blunders", "missed wins"]);
    for PlayerSummary { name, performance } in &summary.players {
        table.add_row([
            name.replace(char::is_control, " "),
            performance.games.to_string(),
            performance.accuracy.map_or_else(|| "-".to_owned(), percent),
            performance.inaccuracies.to_string(),
            performance.mistakes.to_string(),
            performance.blunders.to_string(),
            performance.missed_wins.to_string(),
        ]);
    }
    table.column_iter_mut().skip(1).for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    format!("{}\n\ngames: {}, puzzles: {}\n", table.trim_fmt(), summary.games, summary.puzzles)
}
