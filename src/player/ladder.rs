//! Picks one of many candidates, each of which takes a search to judge.
//!
//! Candidates climb a ladder. Each rung searches fewer of them than the one below, for longer,
//! and each pass adds a rung and lets more in at the bottom. So there is always an answer, and
//! it improves for as long as the limits allow.

use super::effort::Effort;
use crate::search::Report;

const FINALISTS: usize = 2;
/// A rung holds this many times the candidates of the one above.
const WIDENING: usize = 3;
/// A rung searches this many times the nodes of the one below.
const DEEPENING: u64 = 4;
/// More than any clock reaches.
const RUNGS: u32 = 18;
/// Enough on the lowest rung, if one search judges a candidate.
pub const LOWEST_RUNG_NODES: u64 = 50;

/// What one rung made of a candidate.
#[derive(Clone)]
pub struct Trial {
    /// How far it is from what is wanted. Of two equal candidates, the earlier wins.
    pub miss: f64,
    pub report: Report,
}

struct Climber<C> {
    candidate: C,
    /// One for each rung reached.
    trials: Vec<Trial>,
    /// Its last trial ended early, so more nodes would not help.
    is_settled: bool,
}

impl<C> Climber<C> {
    /// The rung below counts too, since a score that swings is a poor guide.
    fn miss(&self, rung: usize) -> f64 {
        3.0 * self.trials[rung].miss + self.trials[rung.saturating_sub(1)].miss
    }
}

/// The winner of the last whole pass, with its last trial. `None` if there is no candidate.
pub fn climb<C: Clone>(
    effort: &mut Effort,
    candidates: impl Iterator<Item = C>,
    lowest_rung_nodes: u64,
    mut assess: impl FnMut(&mut Effort, &C, u64) -> Trial,
    mut on_pass: impl FnMut(&Report),
) -> Option<(C, Trial)> {
    let mut waiting = candidates.peekable();
    let mut climbers: Vec<Climber<C>> = Vec::new();
    let mut winner = None;
    for top in 0..RUNGS {
        let room = width(0, top) - climbers.len();
        // The first pass is so short that it is always finished.
        for candidate in waiting.by_ref().take(room).take_while(|_| top == 0 || !effort.is_spent()) {
            climbers.push(Climber { candidate, trials: Vec::new(), is_settled: false });
        }
        for rung in 0..=top {
            let (count, index) = (width(rung, top).min(climbers.len()), rung as usize);
            let nodes = lowest_rung_nodes * DEEPENING.pow(rung);
            for climber in climbers[..count].iter_mut().filter(|climber| climber.trials.len() == index) {
                let before = effort.nodes();
                climber.trials.push(assess(effort, &climber.candidate, nodes));
                climber.is_settled = effort.nodes() - before < nodes / 2;
                if top > 0 && effort.is_spent() {
                    return winner;
                }
            }
            climbers[..count].sort_by(|a, b| a.miss(index).total_cmp(&b.miss(index)));
        }
        let leader = climbers.first()?;
        let trial = leader.trials[top as usize].clone();
        on_pass(&effort.with_totals(trial.report.clone()));
        winner = Some((leader.candidate.clone(), trial));
        if leader.is_settled && waiting.peek().is_none() {
            break;
        }
    }
    winner
}

/// How many candidates a rung holds while `top` is the highest.
fn width(rung: u32, top: u32) -> usize {
    FINALISTS * WIDENING.pow(top - rung)
}
