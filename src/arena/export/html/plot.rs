//! Ratings and their intervals as bars. They are HTML, so that their text keeps its size on a phone.

use maud::{Markup, html};

use crate::arena::export::figures::{interval, rating};
use crate::arena::standings::Standings;
use crate::arena::stats::Elo;

/// More would crowd a phone's width.
const MOST_STEPS: f64 = 4.0;

pub fn rating_plot(standings: &Standings) -> Markup {
    let rows = rows(standings);
    let origin = standings.anchor.map_or(0.0, |(_, rating)| rating);
    let axis = Axis::around(origin, rows.iter().flat_map(|(_, elo)| [elo.low, elo.high]));
    let left = |elo: f64| format!("left: {:.1}%", axis.percent(elo));
    html! {
        @if !rows.is_empty() {
            figure #plot aria-label="Ratings and their 95% intervals" {
                @for (label, elo) in &rows {
                    p { (label) }
                    div.track {
                        i.origin style=(left(origin)) {}
                        i.range.open-below[elo.low.is_infinite()].open-above[elo.high.is_infinite()]
                            style={ (left(elo.low)) "; right: " (format!("{:.1}%", 100.0 - axis.percent(elo.high))) } {}
                        // A perfect score has a bound, but no estimate.
                        @if elo.value.is_finite() { i.estimate style=(left(elo.value)) {} }
                    }
                }
                div.axis { @for tick in axis.ticks() { span style=(left(tick)) { (tick) } } }
            }
        }
    }
}

fn rows(standings: &Standings) -> Vec<(String, Elo)> {
    if let Some(ratings) = standings.ratings() {
        let row = |engine: usize| {
            (
                format!("{}: {}", standings.name(engine), rating(standings, engine, ratings[engine])),
                ratings[engine],
            )
        };
        return standings.ranking().into_iter().map(row).collect();
    }
    let [pairing] = &standings.pairings[..] else { return Vec::new() };
    let [first, second] = pairing.engines.map(|engine| standings.name(engine));
    pairing
        .pairs
        .elo()
        .map(|elo| (format!("{first} over {second}: {}", interval(elo)), elo))
        .into_iter()
        .collect()
}

/// A scale that runs from `first` to `last` steps.
struct Axis {
    step: f64,
    first: i32,
    last: i32,
}

impl Axis {
    fn around(origin: f64, values: impl Iterator<Item = f64>) -> Self {
        let (mut low, mut high) = (origin, origin);
        let mut is_open = [false; 2];
        for value in values {
            if value.is_finite() {
                (low, high) = (low.min(value), high.max(value));
            } else {
                is_open[usize::from(value > 0.0)] = true;
            }
        }
        let mut steps = (0..).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
        let step = steps.find(|step| high - low <= MOST_STEPS * step).expect("the steps grow without end");
        // An interval without an end gets room to fade out.
        let [below, above] = is_open.map(|is_open| 1 + i32::from(is_open));
        Self { step, first: (low / step).ceil() as i32 - below, last: (high / step).floor() as i32 + above }
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        (self.first..=self.last).map(|count| f64::from(count) * self.step)
    }

    fn percent(&self, elo: f64) -> f64 {
        100.0
            * ((elo / self.step - f64::from(self.first)) / f64::from(self.last - self.first)).clamp(0.0, 1.0)
    }
}
