//! Multi-ProbCut: a shallow search that lands far outside the window stands for the deep one.
//!
//! "Far" is a number of standard deviations between the two. `fivefold-reversi deviations`
//! measures them; the formulas here follow its table for the embedded weights.

use super::node::Node;
use super::worker::{Interrupted, Worker};
use crate::reversi::eval::Score;
use crate::reversi::kernels::Kernels;

/// With fewer empty squares, solving is as cheap as probing.
pub const MIN_PRUNED_EMPTIES: u32 = 13;
/// The deviations needed for a cut in the midgame. Like the next two, it is in tenths.
const MIDGAME_CONFIDENCE: i32 = 12;
/// The evaluation's errors have longer tails than a search's, so a cut by it alone needs more;
/// and more still where a probe could be made instead.
const STATIC_EXTRA: i32 = 3;
const UNPROBED_EXTRA: i32 = 10;

/// How boldly a search to the end of the game prunes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Selectivity(u8);

impl Selectivity {
    /// The deviations needed for a cut, in tenths.
    const CONFIDENCE: [i32; 3] = [10, 17, 26];
    pub const EXACT: Self = Self(Self::CONFIDENCE.len() as u8);

    /// Boldest first, and [`Self::EXACT`] last.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..=Self::EXACT.0).map(Self)
    }

    pub fn rank(self) -> u8 {
        self.0
    }
}

/// The depth of the search that stands for one of `depth`. It ends on the same side's move.
pub fn probe_depth(depth: u32, reaches_end: bool) -> u32 {
    let rough = if reaches_end { depth.saturating_sub(8) / 2 } else { depth * 2 / 5 };
    rough.saturating_sub((rough + depth) % 2)
}

/// The standard deviation between searches of two depths, in discs.
#[inline(always)]
fn deviation(empties: u32, shallow: u32, deep: u32) -> f32 {
    if deep == empties {
        return (7.5 - 0.4 * shallow as f32).max(4.0);
    }
    let lateness = 60u32.saturating_sub(empties.max(20)) as f32 / 34.0;
    let phase = 0.45 + lateness * lateness;
    let gap = (deep - shallow) as f32;
    phase * if shallow == 0 { (1.5 + 0.3 * gap).min(4.5) } else { (1.1 + 0.3 * gap).min(2.7) }
}

impl<K: Kernels> Worker<'_, K> {
    /// Tenths of a deviation, or `None` where nothing may be pruned.
    #[inline(always)]
    fn confidence(&self, node: &Node) -> Option<i32> {
        if !node.reaches_end() {
            self.shared.is_selective.then_some(MIDGAME_CONFIDENCE)
        } else if node.depth >= MIN_PRUNED_EMPTIES {
            Selectivity::CONFIDENCE.get(usize::from(self.selectivity.0)).copied()
        } else {
            None
        }
    }

    /// One ply before the horizon, an evaluation that is already known may settle the node.
    #[inline(always)]
    pub fn frontier_cut(&self, node: &Node, beta: Score) -> Option<Score> {
        let (estimate, confidence) = (node.estimate?, self.confidence(node)?);
        Window::around(node, beta).cut(estimate, margin(node, 0, confidence + STATIC_EXTRA))
    }

    #[inline(always)]
    pub fn probcut(&mut self, node: &Node, beta: Score) -> Result<Option<Score>, Interrupted> {
        let Some(confidence) = self.confidence(node) else { return Ok(None) };
        let (window, estimate) = (Window::around(node, beta), self.estimate(node));
        let depth = probe_depth(node.depth, node.reaches_end());
        let extra = if depth == 0 { STATIC_EXTRA } else { UNPROBED_EXTRA };
        if let Some(score) = window.cut(estimate, margin(node, 0, confidence + extra)) {
            return Ok(Some(score));
        }
        if depth == 0 {
            return Ok(None);
        }

        // Only the side to which the evaluation leans is worth a probe.
        let probe = Node { board: node.board, depth, estimate: Some(estimate) };
        let margin = margin(node, depth, confidence);
        let (high, low) = (window.middle + margin, window.middle - margin);
        if estimate >= window.middle {
            Ok((high < Score::WIPEOUT && self.scout(probe, high)? >= high).then_some(window.above))
        } else {
            Ok((low > -Score::WIPEOUT && self.scout(probe, low)? < low).then_some(window.below))
        }
    }
}

#[inline(always)]
fn margin(node: &Node, shallow: u32, confidence: i32) -> Score {
    let discs = deviation(node.board.empty_count(), shallow, node.depth) * confidence as f32 / 10.0;
    Score::from_eighths((discs * Score::EIGHTHS_PER_DISC as f32) as i32)
}

/// The nearest scores on either side of a scout's question.
struct Window {
    below: Score,
    middle: Score,
    above: Score,
}

impl Window {
    #[inline(always)]
    fn around(node: &Node, beta: Score) -> Self {
        if node.reaches_end() {
            let [below, middle, above] = [2, 1, 0].map(|less| Score::from_discs(beta.next_result() - less));
            Self { below, middle, above }
        } else {
            Self { below: beta - Score::GRAIN, middle: beta, above: beta }
        }
    }

    #[inline(always)]
    fn cut(&self, estimate: Score, margin: Score) -> Option<Score> {
        if estimate >= self.middle + margin {
            Some(self.above)
        } else {
            (estimate < self.middle - margin).then_some(self.below)
        }
    }
}
