//! Results and ratings as text.

use crate::arena::standings::{Results, Standings};
use crate::arena::stats::Elo;

/// A lead, such as `+12.3 (-4 to +29)`.
pub fn interval(elo: Elo) -> String {
    // Adding zero turns a rounded -0 into 0.
    let [value, low, high] =
        [(elo.value * 10.0).round() / 10.0, elo.low.round(), elo.high.round()].map(|x| x + 0.0);
    match (value.is_finite(), value > 0.0) {
        (true, _) => format!("{value:+.1} ({low:+} to {high:+})"),
        (false, true) => format!("at least {low:+}"),
        (false, false) => format!("at most {high:+}"),
    }
}

/// An engine's rating. On a pinned scale it needs no sign.
pub fn rating(standings: &Standings, engine: usize, elo: Elo) -> String {
    match standings.anchor {
        None => interval(elo),
        Some((anchor, rating)) if anchor == engine => format!("{rating} (pinned)"),
        Some(_) => interval(Elo { value: elo.value.round(), ..elo }).replace('+', "").replace(".0", ""),
    }
}

pub fn record(results: Results) -> String {
    format!("+{} ={} -{}", results.wins, results.draws, results.losses)
}

pub fn percent(results: Results) -> String {
    results.score().map_or("-".to_owned(), |score| format!("{:.1}%", 100.0 * score))
}

pub fn record_and_percent(results: Results) -> String {
    format!("{}, {}", record(results), percent(results))
}
