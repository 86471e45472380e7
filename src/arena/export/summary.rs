//! The standings as the terminal shows them, and the title and notes that the report shares.

use super::figures::{interval, percent, record, record_and_percent};
use super::table::Table;
use super::tables::tables;
use super::verdict::verdict;
use crate::arena::setup::Entrant;
use crate::arena::standings::{Standings, Swap2Totals};
use crate::arena::stats::SprtState;

pub fn summary(standings: &Standings) -> String {
    let mut parts = vec![format!("{}\n{}\n", title(standings), verdict(standings).join("\n"))];
    parts.extend(tables(standings).iter().map(Table::to_string));
    parts.push(notes(standings).join("\n") + "\n");
    parts.join("\n")
}

/// One line on the match, or on the leaders.
pub fn running_score(standings: &Standings) -> String {
    let mut parts = Vec::new();
    if let [pairing] = &standings.pairings[..] {
        parts.push(format!("{} {}", standings.name(0), record(pairing.results)));
        parts.extend(pairing.pairs.elo().map(|elo| format!("Elo {}", interval(elo))));
        parts.extend(standings.sequence.as_ref().map(|sequence| format!("LLR {:.2}", sequence.sprt.llr)));
    } else {
        for engine in standings.ranking().into_iter().take(4) {
            parts.push(format!("{} {}", standings.name(engine), percent(standings.engines[engine].results)));
        }
    }
    if standings.repeated_pairs() > 0 {
        parts.push(distinct_pairs(standings));
    }
    parts.join(", ")
}

pub(super) fn title(standings: &Standings) -> String {
    let (settings, played) = (standings.settings, standings.games());
    let opening_rule = settings.opening_rule.map(|rule| format!(" with {rule}")).unwrap_or_default();
    let extent = if standings.runs > 1 {
        format!("{played} games of {} runs", standings.runs)
    } else if standings.is_test_over() {
        format!("test ended after {played} games")
    } else {
        format!("{played} of {} games", standings.scheduled)
    };
    format!("{}{opening_rule}: {extent}", settings.game_name())
}

fn distinct_pairs(standings: &Standings) -> String {
    let distinct = standings.distinct_pairs();
    format!("{distinct} of {} pairs distinct", distinct + standings.repeated_pairs())
}

pub(super) fn notes(standings: &Standings) -> Vec<String> {
    let mut notes = vec![
        "Elo is logistic, from game pairs, with 95% intervals. Results are +wins =draws -losses.".into(),
    ];
    notes.push(format!("{}. Black: {}.", distinct_pairs(standings), record_and_percent(standings.black)));
    if standings.settings.opening_rule.is_some() {
        let opener = record_and_percent(standings.opener);
        notes.push(format!("Opener: {opener}. Different openings: {}.", standings.openings.len()));
    }
    notes.extend(standings.swap2().as_ref().map(swap2_note));
    notes.extend(standings.settings.draw_after.map(|stones| format!("A game is drawn at {stones} stones.")));
    notes.extend(standings.sequence.as_ref().map(|sequence| sprt_note(&sequence.sprt)));
    notes.extend(standings.settings.engines.iter().map(limits_note));
    notes
}

fn swap2_note(totals: &Swap2Totals) -> String {
    let [proposer, chooser] = [totals.proposer, totals.chooser].map(record_and_percent);
    let choices: String =
        totals.choices.iter().map(|(choice, count)| format!("; chose {choice} {count}")).collect();
    format!("Swap2 proposer: {proposer}. Chooser: {chooser}{choices}.")
}

fn sprt_note(sprt: &SprtState) -> String {
    let ([lower, upper], test, games) = (sprt.bounds, sprt.test, 2 * sprt.pairs.count());
    format!(
        "SPRT of H0 {} against H1 {} Elo: LLR {:.2} ({lower:.3} to {upper:+.3}) after {games} distinct games.",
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
        entrant.may_ponder().then(|| "pondering".to_owned()),
    ];
    format!("{}: {}.", entrant.name, parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
}
