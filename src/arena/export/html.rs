//! The self-contained report, written around its list of games.

use serde::Serialize;

use super::table::Table;
use super::{plot, summary};
use crate::arena::played::PlayedGame;
use crate::arena::standings::Standings;
use crate::game::{Point, Side};

pub(super) const TAIL: &str = concat!(
    "\n]</script>\n<script type=\"module\">\n",
    include_str!("report.js"),
    "</script>\n</body>\n</html>\n"
);

/// Everything up to the first game.
pub(super) fn head(standings: &Standings) -> String {
    let notes = summary::notes(standings).into_iter().map(|note| format!("<li>{}</li>\n", escape(&note)));
    format!(
        include_str!("report.html"),
        title = escape(&summary::title(standings)),
        style = include_str!("report.css"),
        tables = summary::tables(standings).iter().map(table).collect::<String>(),
        notes = notes.collect::<String>(),
        plot = plot::rating_plot(standings),
        width = standings.settings.size.width(),
        height = standings.settings.size.height(),
    )
}

/// The `Game` of report.js.
#[derive(Serialize)]
struct GameEntry<'a> {
    number: usize,
    black: &'a str,
    white: &'a str,
    winner: Option<Side>,
    reason: &'a str,
    /// Column, row, column, row and so on.
    stones: Vec<u8>,
    /// One for each move after the opening.
    thoughts: Vec<Thought>,
}

/// Milliseconds, depth, score and mate.
type Thought = (u64, Option<u32>, Option<i32>, Option<i32>);

pub(super) fn game(game: &PlayedGame) -> serde_json::Result<String> {
    let entry = GameEntry {
        number: game.number,
        black: &game.black,
        white: &game.white,
        winner: game.winner,
        reason: &game.reason,
        stones: game.stones().flat_map(|point: Point| [point.x(), point.y()]).collect(),
        thoughts: game.moves.iter().map(|m| (m.ms.0.round() as u64, m.depth, m.score, m.mate)).collect(),
    };
    // Only "<" can end a script element or open a comment in it.
    Ok(serde_json::to_string(&entry)?.replace('<', "\\u003c"))
}

fn table(table: &Table) -> String {
    let row = |tag: &str, cells: &[String]| {
        let cells: String = cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", escape(cell))).collect();
        format!("<tr>{cells}</tr>\n")
    };
    let body: String = table.rows.iter().map(|cells| row("td", cells)).collect();
    format!(
        "<h2>{}</h2>\n<div class=\"wide\"><table>\n{}{body}</table></div>\n",
        table.title,
        row("th", &table.header)
    )
}

pub(super) fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
