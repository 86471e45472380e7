//! Ratings and their intervals, as SVG.

use std::fmt::Write;

use super::html::escape;
use super::summary::interval;
use crate::arena::standings::Standings;
use crate::arena::stats::Elo;

const WIDTH: f64 = 720.0;
const MARGIN: f64 = 24.0;
const ROW_HEIGHT: usize = 44;
const AXIS_HEIGHT: usize = 24;

pub(super) fn rating_plot(standings: &Standings) -> String {
    let rows = rows(standings);
    if rows.is_empty() {
        return "<p>There are too few game pairs for ratings.</p>".to_owned();
    }
    let axis = Axis::around(rows.iter().flat_map(|(_, elo)| [elo.low, elo.high]));
    let bottom = rows.len() * ROW_HEIGHT;
    let mut svg = format!(
        r#"<svg id="plot" role="img" aria-label="Ratings" viewBox="0 0 {WIDTH} {}">"#,
        bottom + AXIS_HEIGHT
    );
    for tick in axis.ticks() {
        let (x, y, class) =
            (axis.x(tick), bottom + AXIS_HEIGHT - 8, if tick == 0.0 { "zero" } else { "grid" });
        _ = writeln!(
            svg,
            r#"<path class="{class}" d="M{x} 0V{bottom}"/><text class="tick" x="{x}" y="{y}">{tick}</text>"#
        );
    }
    for (index, (label, elo)) in rows.iter().enumerate() {
        let [low, value, high] = [elo.low, elo.value, elo.high].map(|elo| axis.x(elo));
        let (label_y, y) = (index * ROW_HEIGHT + 16, index * ROW_HEIGHT + 30);
        _ = writeln!(svg, r#"<text x="{MARGIN}" y="{label_y}">{}: {}</text>"#, escape(label), interval(*elo));
        _ = writeln!(
            svg,
            r#"<path class="range" d="M{low} {y}H{high}"/><circle cx="{value}" cy="{y}" r="5"/>"#
        );
    }
    svg + "</svg>"
}

fn rows(standings: &Standings) -> Vec<(String, Elo)> {
    if let [pairing] = &standings.pairings[..] {
        let label = format!("{} over {}", standings.name(0), standings.name(1));
        return pairing.pairs.elo().map(|elo| (label, elo)).into_iter().collect();
    }
    let Some(ratings) = standings.ratings() else { return Vec::new() };
    standings
        .ranking()
        .into_iter()
        .map(|engine| (standings.name(engine).to_owned(), ratings[engine]))
        .collect()
}

/// A scale that runs from `first` to `last` steps, and holds zero.
struct Axis {
    step: f64,
    first: i32,
    last: i32,
}

impl Axis {
    fn around(values: impl Iterator<Item = f64>) -> Self {
        let finite = values.filter(|value| value.is_finite());
        let (low, high) = finite.fold((0.0, 0.0), |(low, high), value| (value.min(low), value.max(high)));
        let mut steps = (0..).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
        let step = steps.find(|step| high - low <= 8.0 * step).expect("the steps grow without end");
        Self { step, first: (low / step).ceil() as i32 - 1, last: (high / step).floor() as i32 + 1 }
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        (self.first..=self.last).map(|count| f64::from(count) * self.step)
    }

    /// An infinite rating lands on the edge.
    fn x(&self, elo: f64) -> f64 {
        let share = (elo / self.step - f64::from(self.first)) / f64::from(self.last - self.first);
        (MARGIN + share.clamp(0.0, 1.0) * (WIDTH - 2.0 * MARGIN)).round()
    }
}
