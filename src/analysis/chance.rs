//! Win chances in comments and labels.

/// A chance that is not certain, so never `0%` or `100%`.
pub(super) fn whole_percent(chance: f64) -> String {
    format!("{:.0}%", (100.0 * chance).clamp(1.0, 99.0))
}
