//! The standings as tables, for the terminal and the report alike.

use std::time::Duration;

use super::figures::{interval, percent, rating, record};
use super::table::Table;
use crate::arena::setup::Limits;
use crate::arena::standings::{EngineTotals, Pairing, Standings};
use crate::arena::stats::Pairs;

pub(super) fn tables(standings: &Standings) -> Vec<Table> {
    let tables = [cross_table(standings), pairing_table(standings), engine_table(standings)];
    tables.into_iter().filter(|table| !table.rows.is_empty()).map(Table::without_empty_columns).collect()
}

fn cross_table(standings: &Standings) -> Table {
    let (ranking, ratings) = (standings.ranking(), standings.ratings());
    let mut table =
        Table::new("Standings", &["Engine", "Rating", "Score", "Games", "Wins", "Draws", "Losses"]);
    let opponents = if ranking.len() > 2 { &ranking[..] } else { &[] };
    table.header.extend((1..=opponents.len()).map(|place| format!("vs {place}")));
    for (place, &engine) in (1..).zip(&ranking) {
        let results = standings.engines[engine].results;
        let rating =
            ratings.as_ref().map(|ratings| rating(standings, engine, ratings[engine])).unwrap_or_default();
        let mut row = vec![format!("{place}. {}", standings.name(engine)), rating, percent(results)];
        row.extend([results.games(), results.wins, results.draws, results.losses].map(|n| n.to_string()));
        row.extend(
            opponents.iter().map(|&other| standings.between(engine, other).map(record).unwrap_or_default()),
        );
        table.rows.push(row);
    }
    table
}

fn pairing_table(standings: &Standings) -> Table {
    let mut table =
        Table::new("Pairings", &["Pairing", "Result", "Elo", "Pairs, 0 to 2 points", "Elo without forfeits"]);
    let elo = |pairs: Pairs| pairs.elo().map_or("-".to_owned(), interval);
    let row = |pairing: &Pairing| {
        let clean = pairing.pairs_without_forfeits;
        vec![
            pairing.engines.map(|engine| standings.name(engine)).join(" vs "),
            record(pairing.results),
            elo(pairing.pairs),
            pairing.pairs.0.map(|count| count.to_string()).join(" "),
            if clean == pairing.pairs {
                String::new()
            } else {
                format!("{} in {} games", elo(clean), 2 * clean.count())
            },
        ]
    };
    table.rows.extend(standings.pairings.iter().filter(|pairing| pairing.results.games() > 0).map(row));
    table
}

fn engine_table(standings: &Standings) -> Table {
    let header =
        ["Engine", "Mean move", "Longest", "Late replies", "Peak memory", "Forfeits", "Failed starts"];
    let mut table = Table::new("Engines", &header);
    let milliseconds = |time: Duration| format!("{:.1} ms", time.as_secs_f64() * 1000.0);
    for (entrant, totals) in standings.settings.engines.iter().zip(&standings.engines) {
        let forfeits: Vec<_> =
            totals.forfeits.iter().map(|(cause, count)| format!("{count} {cause}")).collect();
        table.rows.push(vec![
            entrant.name.clone(),
            totals.mean_move().map_or("-".to_owned(), milliseconds),
            milliseconds(totals.longest_move),
            totals.late_replies.to_string(),
            memory(totals, &entrant.limits),
            if forfeits.is_empty() { "0".to_owned() } else { forfeits.join(", ") },
            if totals.failed_starts == 0 { String::new() } else { totals.failed_starts.to_string() },
        ]);
    }
    table
}

fn memory(totals: &EngineTotals, limits: &Limits) -> String {
    match totals.peak_memory {
        Some(peak) if limits.memory.0 > 0 && peak > limits.memory => format!("{peak} (over its limit)"),
        Some(peak) => peak.to_string(),
        None => "-".to_owned(),
    }
}
