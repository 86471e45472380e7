//! The standings in words and tables, for the terminal and the report alike.

use std::time::Duration;

use super::table::Table;
use crate::arena::setup::{Entrant, Limits};
use crate::arena::standings::{EngineTotals, Pairing, Results, Standings, Swap2Totals};
use crate::arena::stats::{Elo, Pairs, SprtState, Verdict};

pub fn summary(standings: &Standings) -> String {
    let mut parts = vec![title(standings) + "\n"];
    parts.extend(tables(standings).iter().map(Table::to_string));
    parts.push(notes(standings).join("\n") + "\n");
    parts.join("\n")
}

/// One line on the match, or on the leaders.
pub fn running_score(standings: &Standings) -> String {
    let [pairing] = &standings.pairings[..] else {
        let entry =
            |engine| format!("{} {}", standings.name(engine), percent(standings.engines[engine].results));
        return standings.ranking().into_iter().take(4).map(entry).collect::<Vec<_>>().join(", ");
    };
    let mut line = format!("{} {}", standings.name(0), record(pairing.results));
    line.extend(pairing.pairs.elo().map(|elo| format!(", Elo {}", interval(elo))));
    line.extend(standings.sprt.map(|sprt| format!(", LLR {:.2}", sprt.llr)));
    line
}

pub(super) fn title(standings: &Standings) -> String {
    let settings = standings.settings;
    let (played, scheduled) = (standings.games(), standings.schedule.game_count());
    let swap2 = if settings.swap2 { " with Swap2" } else { "" };
    format!("{} {}{swap2}: {played} of {scheduled} games", settings.rule, settings.size)
}

pub(super) fn tables(standings: &Standings) -> Vec<Table> {
    let tables = [cross_table(standings), pairing_table(standings), engine_table(standings)];
    tables.into_iter().filter(|table| !table.rows.is_empty()).map(Table::without_empty_columns).collect()
}

pub(super) fn notes(standings: &Standings) -> Vec<String> {
    let mut notes = vec![
        "Elo is logistic, from game pairs, with 95% intervals. Results are +wins =draws -losses.".into(),
    ];
    notes.push(format!("Black: {}.", record_and_percent(standings.black)));
    notes.extend(standings.swap2.as_ref().map(swap2_note));
    notes.extend(standings.sprt.as_ref().map(sprt_note));
    notes.extend(standings.settings.engines.iter().map(limits_note));
    notes
}

fn cross_table(standings: &Standings) -> Table {
    let (ranking, ratings) = (standings.ranking(), standings.ratings());
    let mut table =
        Table::new("Standings", &["Engine", "Rating", "Score", "Games", "Wins", "Draws", "Losses"]);
    let opponents = if ranking.len() > 2 { &ranking[..] } else { &[] };
    table.header.extend((1..=opponents.len()).map(|place| format!("vs {place}")));
    for (place, &engine) in (1..).zip(&ranking) {
        let results = standings.engines[engine].results;
        let rating = ratings.as_ref().map(|ratings| interval(ratings[engine])).unwrap_or_default();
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
    let header = ["Engine", "Mean move", "Longest", "Peak memory", "Forfeits", "Failed starts"];
    let mut table = Table::new("Engines", &header);
    let milliseconds = |time: Duration| format!("{:.1} ms", time.as_secs_f64() * 1000.0);
    for (entrant, totals) in standings.settings.engines.iter().zip(&standings.engines) {
        let forfeits: Vec<_> =
            totals.forfeits.iter().map(|(cause, count)| format!("{count} {cause}")).collect();
        table.rows.push(vec![
            entrant.name.clone(),
            totals.mean_move().map_or("-".to_owned(), milliseconds),
            milliseconds(totals.longest_move),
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

fn swap2_note(totals: &Swap2Totals) -> String {
    let [proposer, chooser] = [totals.proposer, totals.chooser].map(record_and_percent);
    let choices: String =
        totals.choices.iter().map(|(choice, count)| format!("; chose {choice} {count}")).collect();
    format!("Swap2 proposer: {proposer}. Chooser: {chooser}{choices}.")
}

fn sprt_note(sprt: &SprtState) -> String {
    let verdict = match sprt.verdict {
        Some(Verdict::H0) => "H0 accepted",
        Some(Verdict::H1) => "H1 accepted",
        None => "no verdict",
    };
    let ([lower, upper], test, games) = (sprt.bounds, sprt.test, 2 * sprt.pairs.count());
    format!(
        "SPRT of H0 {} against H1 {} Elo: LLR {:.2} ({lower:.3} to {upper:+.3}) after {games} games, {verdict}.",
        test.elo0, test.elo1, sprt.llr
    )
}

fn limits_note(entrant: &Entrant) -> String {
    let limits = &entrant.limits;
    let parts = [
        limits.nodes.map(|nodes| format!("{nodes} nodes")),
        limits.depth.map(|depth| format!("depth {depth}")),
        limits.turn_time.map(|time| format!("{time} a move")),
        limits.game_time.map(|time| format!("{time} a game")),
        (!limits.increment.0.is_zero()).then(|| format!("{} increment", limits.increment)),
        Some(format!("{} tolerance", limits.tolerance)),
        (limits.memory.0 > 0).then(|| limits.memory.to_string()),
        limits.threads.map(|threads| format!("threads {threads}")),
    ];
    format!("{}: {}.", entrant.name, parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

pub(super) fn interval(elo: Elo) -> String {
    // Adding zero turns a rounded -0 into 0.
    let [value, low, high] =
        [(elo.value * 10.0).round() / 10.0, elo.low.round(), elo.high.round()].map(|x| x + 0.0);
    format!("{value:+.1} ({low:+} to {high:+})")
}

fn record(results: Results) -> String {
    format!("+{} ={} -{}", results.wins, results.draws, results.losses)
}

fn percent(results: Results) -> String {
    results.score().map_or("-".to_owned(), |score| format!("{:.1}%", 100.0 * score))
}

fn record_and_percent(results: Results) -> String {
    format!("{}, {}", record(results), percent(results))
}
