//! Proof and disproof numbers: estimates of the work left to prove a win, and to refute it.
//!
//! Unlike in plain proof-number search, each move keeps a weight that multiplies the proof number
//! below it. A line of unlikely moves so stays expensive however forcing it is.

use crate::board::Cell;

/// How much worse than the runner-up a move may get before the search turns from it.
const SLACK: f32 = 1.25;
/// What one more attacking move adds to a proof.
const MOVE_COST: f32 = 0.125;
/// Replies tend to fall to the same attack, so all but the hardest count only in part.
const SIBLING_SHARE: f32 = 0.44;
/// The weight of a move with which the adviser wins, and what that does to the weights of its rivals.
const PREFERRED_WEIGHT: f32 = 1.0;
const PASSED_OVER_FACTOR: f32 = 256.0;
/// Keeps products of weights finite.
const CEILING: f32 = 1e25;

#[derive(Clone, Copy, Debug)]
pub(super) struct Numbers {
    pub proof: f32,
    pub disproof: f32,
}

impl Numbers {
    /// As a threshold, this lets a search run until it is decided.
    pub const UNLIMITED: Self = Self { proof: f32::INFINITY, disproof: f32::INFINITY };

    fn capped(proof: f32, disproof: f32) -> Self {
        Self { proof: proof.min(CEILING), disproof: disproof.min(CEILING) }
    }

    pub fn reach(self, threshold: Self) -> bool {
        self.proof >= threshold.proof || self.disproof >= threshold.disproof
    }
}

/// A move that is not yet decided, with the numbers that its position had when last seen.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub cell: Cell,
    pub weight: f32,
    pub numbers: Numbers,
}

impl Edge {
    fn proof(&self) -> f32 {
        self.numbers.proof * self.weight
    }

    fn disproof(&self) -> f32 {
        self.numbers.disproof / self.weight
    }
}

pub(super) struct Choice {
    /// The numbers of the node.
    pub total: Numbers,
    /// The edge to follow.
    pub index: usize,
    /// How far to follow it before another is better, or the node reaches its own threshold.
    pub threshold: Numbers,
}

/// Makes one attack look far easier than all the others.
pub(super) fn prefer(edges: &mut [Edge], cell: Cell) {
    for edge in edges {
        if edge.cell == cell {
            edge.weight = PREFERRED_WEIGHT;
            edge.numbers = Numbers { proof: 1.0, disproof: 1.0 };
        } else {
            edge.weight = (edge.weight * PASSED_OVER_FACTOR).min(CEILING);
        }
    }
}

/// Picks the attack that looks easiest to prove.
pub(super) fn choose_attack(edges: &[Edge], threshold: Numbers) -> Option<Choice> {
    let (index, runner_up) = find_least(edges.iter().map(Edge::proof))?;
    let best = &edges[index];
    let total = Numbers::capped(best.proof() + MOVE_COST, edges.iter().map(Edge::disproof).sum());
    let threshold = Numbers {
        proof: (threshold.proof - MOVE_COST).min(runner_up * SLACK) / best.weight,
        disproof: (threshold.disproof - total.disproof) * best.weight + best.numbers.disproof,
    };
    Some(Choice { total, index, threshold })
}

/// Picks the defence that looks most likely to hold.
pub(super) fn choose_defence(edges: &[Edge], threshold: Numbers) -> Option<Choice> {
    let (index, runner_up) = find_least(edges.iter().map(Edge::disproof))?;
    let best = &edges[index];
    let proofs = edges.iter().map(Edge::proof);
    let (hardest, sum) = proofs.fold((0.0, 0.0), |(hardest, sum), proof| (proof.max(hardest), sum + proof));
    let total = Numbers::capped(hardest + (sum - hardest) * SIBLING_SHARE, best.disproof());
    let threshold = Numbers {
        proof: (threshold.proof - total.proof) / best.weight + best.numbers.proof,
        disproof: threshold.disproof.min(runner_up * SLACK) * best.weight,
    };
    Some(Choice { total, index, threshold })
}

/// The index of the least value, and the next least value.
fn find_least(mut values: impl Iterator<Item = f32>) -> Option<(usize, f32)> {
    let (mut least_index, mut least, mut runner_up) = (0, values.next()?, f32::INFINITY);
    for (index, value) in (1..).zip(values) {
        if value < least {
            (least_index, least, runner_up) = (index, value, least);
        } else if value < runner_up {
            runner_up = value;
        }
    }
    Some((least_index, runner_up))
}
