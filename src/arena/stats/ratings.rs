//! Bradley-Terry ratings for several engines.

use super::{ELO_PER_LOGIT, Elo, Pairs, Z_95, expected_score};

type Matrix = Vec<Vec<f64>>;

/// One imagined game in each pairing, half won and half lost, keeps a perfect score finite.
const PRIOR: [(f64, f64); 2] = [(0.0, 0.25), (1.0, 0.25)];

/// Ratings, or none until the pairs played connect every engine. They are measured from the `anchor`
/// engine if there is one, and else from their mean.
///
/// The intervals use the scatter of the pairs themselves (a sandwich estimate), so they allow for
/// draws and for openings that favour one colour.
pub fn ratings(
    engine_count: usize,
    results: &[([usize; 2], Pairs)],
    anchor: Option<usize>,
) -> Option<Vec<Elo>> {
    let mut ratings = vec![0.0; engine_count];
    for _ in 0..200 {
        let fit = Fit::at(&ratings, results)?;
        let steps: Vec<f64> = fit.sensitivity.iter().map(|row| dot(row, &fit.gradient)).collect();
        let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
        if longest < 1e-10 {
            return Some(fit.intervals(&ratings, anchor));
        }
        // Newton's method overshoots on lopsided results unless its steps are kept short.
        for (rating, step) in ratings.iter_mut().zip(steps) {
            *rating += ELO_PER_LOGIT * step / longest.max(1.0);
        }
    }
    None
}

/// The log-likelihood's shape at some ratings.
struct Fit {
    gradient: Vec<f64>,
    /// How far each rating moves, in logits, for each engine's extra point.
    sensitivity: Matrix,
    /// The covariance of the gradient.
    scatter: Matrix,
}

impl Fit {
    fn at(ratings: &[f64], results: &[([usize; 2], Pairs)]) -> Option<Self> {
        let count = ratings.len();
        let mut gradient = vec![0.0; count];
        // Only differences are determined. A constant in every cell pins the mean as well.
        let mut curvature = vec![vec![1.0; count]; count];
        let mut scatter = vec![vec![0.0; count]; count];
        for &([a, b], pairs) in results.iter().filter(|(_, pairs)| pairs.count() > 0) {
            let expected = expected_score(ratings[a] - ratings[b]);
            for (score, weight) in pairs.outcomes().chain(PRIOR) {
                let error = score - expected;
                gradient[a] += weight * error;
                gradient[b] -= weight * error;
                link(&mut curvature, [a, b], weight * expected * (1.0 - expected));
                link(&mut scatter, [a, b], weight * error * error);
            }
        }
        Some(Self { gradient, sensitivity: invert(curvature)?, scatter })
    }

    fn intervals(&self, ratings: &[f64], anchor: Option<usize>) -> Vec<Elo> {
        let interval = |engine: usize| {
            let (mut value, mut row) = (ratings[engine], self.sensitivity[engine].clone());
            if let Some(anchor) = anchor {
                value -= ratings[anchor];
                row.iter_mut().zip(&self.sensitivity[anchor]).for_each(|(own, anchors)| *own -= anchors);
            }
            let variance: f64 = self.scatter.iter().zip(&row).map(|(other, x)| x * dot(other, &row)).sum();
            let margin = Z_95 * ELO_PER_LOGIT * variance.max(0.0).sqrt();
            Elo { value, low: value - margin, high: value + margin }
        };
        (0..ratings.len()).map(interval).collect()
    }
}

fn link(matrix: &mut Matrix, [a, b]: [usize; 2], weight: f64) {
    matrix[a][a] += weight;
    matrix[b][b] += weight;
    matrix[a][b] -= weight;
    matrix[b][a] -= weight;
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Gauss-Jordan elimination in place. The matrix is positive definite or singular, so it needs no
/// row exchanges.
fn invert(mut matrix: Matrix) -> Option<Matrix> {
    for k in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[k]);
        let pivot = std::mem::replace(&mut pivot_row[k], 1.0);
        if pivot < 1e-6 {
            return None;
        }
        pivot_row.iter_mut().for_each(|cell| *cell /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[k]);
            row.iter_mut().zip(&pivot_row).for_each(|(cell, above)| *cell -= factor * above);
        }
        matrix[k] = pivot_row;
    }
    Some(matrix)
}
