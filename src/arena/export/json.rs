//! `results.json`, written around its list of games. An infinite Elo becomes `null`.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::arena::played::Millis;
use crate::arena::standings::{Pairing, Results, Standings, Swap2Totals};
use crate::arena::stats::{Elo, Pairs, SprtState};
use crate::arena::units::Bytes;
use crate::game::{Rule, Size};
use crate::round::{GameKind, OpeningRule, Reason};

const VERSION: u32 = 1;
pub(super) const TAIL: &str = "\n]}\n";

#[derive(Serialize)]
struct Head<'a> {
    version: u32,
    game: GameKind,
    rule: Option<Rule>,
    size: Size,
    opening_rule: Option<OpeningRule>,
    games_played: usize,
    games_scheduled: usize,
    distinct_pairs: usize,
    repeated_pairs: usize,
    elo_model: &'static str,
    engines: Vec<EngineEntry<'a>>,
    pairings: Vec<PairingEntry<'a>>,
    black: Results,
    sprt: Option<SprtState>,
    swap2: Option<Swap2Totals>,
    opener: Option<Results>,
    different_openings: Option<usize>,
}

#[derive(Serialize)]
struct EngineEntry<'a> {
    name: &'a str,
    #[serde(flatten)]
    results: Results,
    rating: Option<Elo>,
    forfeits: &'a BTreeMap<Reason, u64>,
    late_replies: u64,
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
    repeated_pairs: u64,
}

#[derive(Serialize)]
struct Estimate {
    pairs: Pairs,
    elo: Option<Elo>,
}

/// Everything up to the first game.
pub(super) fn head(standings: &Standings) -> serde_json::Result<String> {
    let opening_rule = standings.settings.opening_rule;
    let head = Head {
        version: VERSION,
        game: standings.settings.game,
        rule: (standings.settings.game == GameKind::Gomoku).then_some(standings.settings.rule),
        size: standings.settings.size,
        opening_rule,
        games_played: standings.games(),
        games_scheduled: standings.scheduled,
        distinct_pairs: standings.distinct_pairs(),
        repeated_pairs: standings.repeated_pairs(),
        elo_model: "logistic",
        engines: engines(standings),
        pairings: standings.pairings.iter().map(|entry| pairing(standings, entry)).collect(),
        black: standings.black,
        sprt: standings.sequence.as_ref().map(|sequence| sequence.sprt),
        swap2: standings.swap2(),
        opener: opening_rule.map(|_| standings.opener),
        different_openings: opening_rule.map(|_| standings.openings.len()),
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
        late_replies: totals.late_replies,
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
        repeated_pairs: pairing.repeated_pairs,
    }
}
