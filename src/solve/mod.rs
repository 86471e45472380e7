//! Proof search for forced wins, and an independent check of every proof that it finds.
//!
//! The attacker is the side to move. Each attacking move must win or make a threat: if the defender
//! passed, the attacker would win by fours. The [`Kind`] of a win says how many fours that may take.
//! The defender may play anything. The engine's search advises on which attacks to try.

mod adviser;
mod budget;
mod cache;
mod check;
mod explorer;
mod failures;
mod fours;
mod guide;
mod moves;
mod numbers;
mod proof;
mod scope;
mod tree;
mod zone;

use std::sync::Arc;

pub use budget::{Allowance, Limit};
pub use check::{Flaw, Refutation, check};
pub use proof::{Kind, Proof, Reply};

use crate::game::{Point, Position};
use adviser::{Advice, Adviser};
use budget::Budget;
use explorer::Explorer;
use fours::Found;
use scope::Scope;
use tree::Tree;

const NODES_FOR_A_GLANCE: u64 = 2_000;
/// What a search for threats first spends on finding the plainer win by fours.
const NODES_FOR_FOURS: u64 = 30_000;

#[derive(Clone, Debug)]
pub enum Conclusion {
    /// The proof has passed [`check`].
    Win(Arc<Proof>),
    /// Every attack of the kind asked for fails.
    None,
    Unknown(Limit),
}

#[derive(Clone, Debug)]
pub struct Solution {
    pub conclusion: Conclusion,
    pub nodes: u64,
}

/// Looks for a win of this kind or a plainer one. An error means a fault in the search: the checker
/// refused its proof.
pub fn solve(position: &Position, kind: Kind, allowance: Allowance) -> Result<Solution, Refutation> {
    conclude(position, allowance, |explorer, adviser, tree_bytes| {
        let by_threats = |explorer: &mut Explorer, adviser: &mut Adviser| {
            for &scope in scopes_of(kind) {
                if let Some(proof) = Tree::new(scope, adviser, tree_bytes).solve(explorer)? {
                    return Ok(Some(proof));
                }
            }
            Ok(None)
        };
        match explorer.within(NODES_FOR_A_GLANCE, any_win_by_fours)? {
            Some(Some(proof)) => return Ok(Some(explorer.shorten(proof, Scope::ALL, NODES_FOR_FOURS))),
            Some(None) if kind == Kind::Fours => return Ok(None),
            Some(None) => {
                if let Some(found) = explorer.within(NODES_FOR_A_GLANCE, |it| by_threats(it, adviser))? {
                    return Ok(found);
                }
            }
            None => {}
        }
        // A lost side may have very many attacks to try, all in vain.
        let every_move = explorer.board.empty_cells();
        if matches!(adviser.advise(explorer, every_move, NODES_FOR_A_GLANCE)?, Advice::AllLose) {
            return Ok(None);
        } else if kind == Kind::Fours {
            return win_by_fours(explorer);
        } else if let Some(proof) = explorer.within(NODES_FOR_FOURS, win_by_fours)?.flatten() {
            return Ok(Some(proof));
        }
        by_threats(explorer, adviser)
    })
}

/// Looks for a win by threats that begins with one legal move.
pub fn solve_move(position: &Position, attack: Point, allowance: Allowance) -> Result<Solution, Refutation> {
    conclude(position, allowance, |explorer, adviser, tree_bytes| {
        if position.winning_line(attack).is_some() {
            return Ok(Some(Proof::five(attack)));
        }
        for &scope in scopes_of(Kind::Threats) {
            if let Some(proof) = Tree::new(scope, adviser, tree_bytes).solve_move(explorer, attack.into())? {
                return Ok(Some(proof));
            }
        }
        Ok(None)
    })
}

/// Shares out the memory, runs a search and checks its proof.
fn conclude(
    position: &Position,
    allowance: Allowance,
    search: impl FnOnce(&mut Explorer, &mut Adviser, usize) -> Found,
) -> Result<Solution, Refutation> {
    let share = allowance.grantable_bytes() / 16;
    let mut explorer = Explorer::new(position, Budget::new(allowance), share);
    let conclusion = match search(&mut explorer, &mut Adviser::new(position, share), 14 * share) {
        Ok(Some(proof)) => check(position, &proof).map(|()| Conclusion::Win(proof))?,
        Ok(None) => Conclusion::None,
        Err(limit) => Conclusion::Unknown(limit),
    };
    Ok(Solution { conclusion, nodes: explorer.budget.nodes() })
}

/// Narrow scopes find most wins far sooner. The last one is the definition of the kind.
fn scopes_of(kind: Kind) -> &'static [Scope] {
    const THREES: &[Scope] = &[Scope::complete(1)];
    const THREATS: &[Scope] = &[Scope::LIKELY, Scope::complete(3), Scope::ALL];
    if kind == Kind::Threats { THREATS } else { THREES }
}

fn win_by_fours(explorer: &mut Explorer) -> Found {
    Ok(any_win_by_fours(explorer)?.map(|proof| explorer.shorten(proof, Scope::ALL, NODES_FOR_FOURS)))
}

fn any_win_by_fours(explorer: &mut Explorer) -> Found {
    match explorer.win_by_fours(Scope::LIKELY)? {
        None => explorer.win_by_fours(Scope::ALL),
        likely => Ok(likely),
    }
}
