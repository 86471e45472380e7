//! What the games show, in words.

use super::figures::{interval, percent};
use crate::arena::standings::{Pairing, Sequence, Standings};
use crate::arena::stats::Hypothesis;

/// The finding first, then whatever should make a reader doubt it.
pub fn verdict(standings: &Standings) -> Vec<String> {
    let mut sentences = vec![match (&standings.sequence, &standings.pairings[..]) {
        (Some(sequence), _) => test_finding(standings, sequence),
        (None, [pairing]) => match_finding(standings, pairing),
        (None, _) => league_finding(standings),
    }];
    sentences.extend(repeats(standings));
    sentences.extend(forfeits(standings));
    sentences
}

fn test_finding(standings: &Standings, sequence: &Sequence) -> String {
    let (test, lead) =
        (sequence.sprt.test, format!("the lead of {} over {}", standings.name(0), standings.name(1)));
    let (low, high) = (test.elo0, test.elo1);
    match sequence.sprt.verdict {
        Some(Hypothesis::H1) => {
            format!("The test passed: {lead} is {high} Elo rather than {low} (H1 accepted).")
        }
        Some(Hypothesis::H0) => {
            format!("The test failed: {lead} is {low} Elo rather than {high} (H0 accepted).")
        }
        None if sequence.is_exhausted() => {
            format!(
                "The test cannot tell whether {lead} is {low} or {high} Elo: the games only repeat themselves."
            )
        }
        None => format!("The test has not yet told whether {lead} is {low} or {high} Elo."),
    }
}

fn match_finding(standings: &Standings, pairing: &Pairing) -> String {
    let [first, second] = pairing.engines.map(|engine| standings.name(engine));
    let stronger =
        |winner, loser, lead| format!("{winner} is stronger than {loser}: Elo {}.", interval(lead));
    match pairing.pairs.elo() {
        None => "No game pair is finished yet.".to_owned(),
        Some(elo) if elo.low > 0.0 => stronger(first, second, elo),
        Some(elo) if elo.high < 0.0 => stronger(second, first, elo.reversed()),
        Some(_) => format!("These games do not show whether {first} or {second} is stronger."),
    }
}

fn league_finding(standings: &Standings) -> String {
    let Some(ratings) = standings.ratings() else {
        return "There are no ratings, as game pairs do not connect all the engines.".to_owned();
    };
    let ranking = standings.ranking();
    let [leader, runner_up] = [ranking[0], ranking[1]].map(|engine| {
        format!("{} (score {})", standings.name(engine), percent(standings.engines[engine].results))
    });
    let [first, second] = [ratings[ranking[0]], ratings[ranking[1]]];
    if first.value - second.value < 0.05 {
        format!("{leader} and {runner_up} are level at the top.")
    } else if first.low <= second.high {
        format!("{leader} is rated highest, but its interval overlaps that of {runner_up}.")
    } else {
        format!("{leader} is rated highest, clearly ahead of {runner_up}.")
    }
}

fn repeats(standings: &Standings) -> Option<String> {
    let (distinct, repeated) = (standings.distinct_pairs(), standings.repeated_pairs());
    (repeated > 0).then(|| {
        format!(
            "Only {distinct} of {} game pairs were distinct; identical pairs count once in every Elo figure, in \
             the test and in games.pgn.",
            distinct + repeated
        )
    })
}

fn forfeits(standings: &Standings) -> Option<String> {
    let mut parts = Vec::new();
    for (engine, totals) in standings.engines.iter().enumerate() {
        let count: u64 = totals.forfeits.values().sum();
        if count > 0 {
            parts.push(format!(
                "{} forfeited {count} of {} games",
                standings.name(engine),
                totals.results.games()
            ));
        }
    }
    (!parts.is_empty()).then(|| parts.join("; ") + ".")
}
