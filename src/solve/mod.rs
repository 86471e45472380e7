//! Proof search for forced wins, and an independent check of every proof that it finds.
//!
//! The attacker is the side to move. Each attacking move must win or make a threat: if the defender
//! passed, the attacker would win by fours. The [`Kind`] of a win says how many fours that may take.
//! The defender may play anything.

mod budget;
mod check;
mod explorer;
mod failures;
mod fours;
mod guide;
mod moves;
mod numbers;
mod proof;
mod store;
mod tree;
mod zone;

use std::sync::Arc;

pub use budget::{Limit, Limits};
pub use check::{Flaw, Refutation, check};
pub use proof::{Kind, Proof, Reply};

use crate::game::Position;
use budget::Budget;
use explorer::Explorer;
use fours::{Found, Scope};
use tree::Tree;

/// What a search for threats first spends on finding the plainer win by fours.
const NODES_FOR_FOURS: u64 = 30_000;

#[derive(Clone, Debug)]
pub enum Verdict {
    /// The proof has passed [`check`].
    Win(Arc<Proof>),
    /// Every attack of the kind asked for was tried, and fails.
    None,
    Unknown(Limit),
}

#[derive(Clone, Debug)]
pub struct Solution {
    pub verdict: Verdict,
    pub nodes: u64,
}

/// Looks for a win of this kind or a plainer one. An error means a fault in the search: the checker
/// refused its proof.
pub fn solve(position: &Position, kind: Kind, limits: Limits) -> Result<Solution, Refutation> {
    let memory_bytes = limits.memory_bytes;
    let mut explorer = Explorer::new(position, Budget::new(limits));
    let verdict = match search(&mut explorer, kind, memory_bytes) {
        Ok(Some(proof)) => check(position, &proof).map(|()| Verdict::Win(proof))?,
        Ok(None) => Verdict::None,
        Err(limit) => Verdict::Unknown(limit),
    };
    Ok(Solution { verdict, nodes: explorer.budget.nodes() })
}

fn search(explorer: &mut Explorer, kind: Kind, memory_bytes: usize) -> Found {
    // Narrow scopes find most wins far sooner. The last one is the definition of the kind.
    let scopes: &[Scope] = match kind {
        Kind::Fours => return win_by_fours(explorer),
        Kind::Threes => &[Scope::complete(1)],
        Kind::Threats => &[Scope::LIKELY, Scope::complete(3), Scope::ALL],
    };
    if let Some(proof) = explorer.within(NODES_FOR_FOURS, win_by_fours)?.flatten() {
        return Ok(Some(proof));
    }
    let mut attempts = scopes.iter().map(|&scope| Tree::new(scope, memory_bytes).solve(explorer));
    attempts.find_map(Result::transpose).transpose()
}

fn win_by_fours(explorer: &mut Explorer) -> Found {
    let found = match explorer.win_by_fours(Scope::LIKELY)? {
        None => explorer.win_by_fours(Scope::ALL)?,
        likely => likely,
    };
    Ok(found.map(|proof| explorer.shorten(proof, Scope::ALL, NODES_FOR_FOURS)))
}
