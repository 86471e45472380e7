//! `results.json`, written around its list of games. An infinite Elo becomes `null`.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::arena::played::{Ending, Millis};
use crate::arena::standings::{Pairing, Results, Standings, Swap2Totals};
use crate::arena::stats::{Elo, Pairs, SprtState};
use crate::arena::units::Bytes;
use crate::game::{Rule, Size};

const VERSION: u32 = 1;
pub(super) const TAIL: &str = "\n]}\n";

#[derive(Serialize)]
struct Head<'a> {
    version: u32,
    rule: Rule,
    size: Size,
    games_played: usize,
    games_scheduled: usize,
    elo_model: &'static str,
    engines: Vec<EngineEntry<'a>>,
    pairings: Vec<PairingEntry<'a>>,
    black: Results,
    sprt: Option<SprtState>,
    swap2: Option<&'a Swap2Totals>,
}

#[derive(Serialize)]
struct EngineEntry<'a> {
    name: &'a str,
    #[serde(flatten)]
    results: Results,
    rating: Option<Elo>,
    forfeits: &'a BTreeMap<Ending, u64>,
    failed_starts: u64,
    mean_move_ms: Option<Millis>,
    longest_move_ms: Millis,
    peak_memory: Option<Bytes>,
}

#[derive(Serialize)]
struct PairingEntry<'a> {
    engines: [&'a str; 2],
    #[serde(flatten)]
    results: Results,
    #[serde(flatten)]
    all: Estimate,
    without_forfeits: Estimate,
}

#[derive(Serialize)]
struct Estimate {
    pairs: Pairs,
    elo: Option<Elo>,
}

/// Everything up to the first game.
pub(super) fn head(standings: &Standings) -> serde_json::Result<String> {
    let head = Head {
        version: VERSION,
        rule: standings.settings.rule,
        size: standings.settings.size,
        games_played: standings.games(),
        games_scheduled: standings.schedule.game_count(),
        elo_model: "logistic",
        engines: engines(standings),
        pairings: standings.pairings.iter().map(|entry| pairing(standings, entry)).collect(),
        black: standings.black,
        sprt: standings.sprt,
        swap2: standings.swap2.as_ref(),
    };
    let object = serde_json::to_string_pretty(&head)?;
    Ok(format!("{},\n  \"games\": [", object.strip_suffix("\n}").expect("an object ends so")))
}

fn engines<'a>(standings: &'a Standings) -> Vec<EngineEntry<'a>> {
    let ratings = standings.ratings();
    let entries = standings.engines.iter().enumerate().map(|(index, totals)| EngineEntry {
        name: standings.name(index),
        results: totals.results,
        rating: ratings.as_ref().map(|ratings| ratings[index]),
        forfeits: &totals.forfeits,
        failed_starts: totals.failed_starts,
        mean_move_ms: totals.mean_move().map(Millis::from),
        longest_move_ms: totals.longest_move.into(),
        peak_memory: totals.peak_memory,
    });
    entries.collect()
}

fn pairing<'a>(standings: &'a Standings, pairing: &Pairing) -> PairingEntry<'a> {
    let estimate = |pairs: Pairs| Estimate { pairs, elo: pairs.elo() };
    PairingEntry {
        engines: pairing.engines.map(|engine| standings.name(engine)),
        results: pairing.results,
        all: estimate(pairing.pairs),
        without_forfeits: estimate(pairing.pairs_without_forfeits),
    }
}
