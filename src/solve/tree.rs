//! Depth-first proof-number search over threats. Stones never leave the board, so the graph of
//! positions has no cycles and a node's verdict does not depend on the path to it.
//!
//! The numbers only steer. A node is decided when one of its moves wins, or when none is left.

use std::sync::Arc;

use super::budget::Limit;
use super::explorer::Explorer;
use super::fours::{Found, Scope};
use super::guide::Guide;
use super::moves::Defences;
use super::numbers::{Edge, Numbers, choose_attack, choose_defence};
use super::store::Store;
use super::{Proof, Reply};
use crate::board::Cell;

enum Status {
    Open(Numbers),
    Won(Arc<Proof>),
    Failed,
}

enum Attacks {
    /// The moves not yet refuted.
    Open(Vec<Edge>),
    Won(Arc<Proof>),
}

/// What a node is told by its parent.
#[derive(Clone, Copy)]
struct Visit {
    /// The attacker's last move that was not forced, whose plan the next ones are likely to follow.
    lead: Cell,
    /// The node hands back once its numbers reach these.
    threshold: Numbers,
}

pub(super) struct Tree {
    /// What counts as a threat.
    scope: Scope,
    guide: Guide,
    attacks: Store<Attacks>,
    /// `None` where the defender has escaped.
    defences: Store<Option<Defences>>,
}

impl Tree {
    pub fn new(scope: Scope, memory_bytes: usize) -> Self {
        let (attacks, defences) = (Store::new(memory_bytes / 3 * 2), Store::new(memory_bytes / 3));
        Self { scope, guide: Guide::new(), attacks, defences }
    }

    pub fn solve(&mut self, explorer: &mut Explorer) -> Found {
        match self.attack(explorer, Visit { lead: Cell::NONE, threshold: Numbers::UNLIMITED })? {
            Status::Won(proof) => Ok(Some(proof)),
            Status::Failed => Ok(None),
            Status::Open(_) => unreachable!("no node reaches an unlimited threshold"),
        }
    }

    fn attack(&mut self, explorer: &mut Explorer, visit: Visit) -> Result<Status, Limit> {
        let (hash, nodes_before) = (explorer.board.hash(), explorer.budget.nodes());
        let (mut node, work) = match self.attacks.take(hash) {
            Some(known) => known,
            None => (Attacks::Open(explorer.attacks(self.scope, &self.guide, visit.lead)?), 0),
        };
        let (status, heap_bytes) = match &mut node {
            Attacks::Won(proof) => (Status::Won(proof.clone()), 0),
            Attacks::Open(edges) => {
                (self.try_attacks(explorer, edges, visit, work == 0)?, edges.capacity() * size_of::<Edge>())
            }
        };
        if let Status::Won(proof) = &status {
            node = Attacks::Won(proof.clone());
        }
        self.attacks.put(hash, node, work + 1 + explorer.budget.nodes() - nodes_before, heap_bytes);
        Ok(status)
    }

    /// A node that is not new always tries a move, so that rounding cannot stall the search.
    fn try_attacks(
        &mut self,
        explorer: &mut Explorer,
        edges: &mut Vec<Edge>,
        visit: Visit,
        mut has_progressed: bool,
    ) -> Result<Status, Limit> {
        let is_forced = explorer.faces_five();
        while let Some(choice) = choose_attack(edges, visit.threshold) {
            if has_progressed && choice.total.reach(visit.threshold) {
                return Ok(Status::Open(choice.total));
            }
            let cell = edges[choice.index].cell;
            let next = Visit { lead: if is_forced { visit.lead } else { cell }, threshold: choice.threshold };
            match explorer.after(cell, |defender| self.defend(defender, next))? {
                Status::Open(numbers) => edges[choice.index].numbers = numbers,
                Status::Failed => _ = edges.swap_remove(choice.index),
                won @ Status::Won(_) => {
                    if !is_forced {
                        self.guide.note_win(visit.lead, explorer.board.last_move(), cell);
                    }
                    return Ok(won);
                }
            }
            has_progressed = true;
        }
        Ok(Status::Failed)
    }

    fn defend(&mut self, explorer: &mut Explorer, visit: Visit) -> Result<Status, Limit> {
        let (hash, nodes_before) = (explorer.board.hash(), explorer.budget.nodes());
        let (mut node, work) = match self.defences.take(hash) {
            Some(known) => known,
            None => (explorer.defences(self.scope, &self.guide, visit.lead)?, 0),
        };
        let status = match &mut node {
            Some(defences) => self.try_defences(explorer, defences, visit, work == 0)?,
            None => Status::Failed,
        };
        let node = node.filter(|_| !matches!(status, Status::Failed));
        let heap_bytes = node.as_ref().map_or(0, Defences::heap_bytes);
        self.defences.put(hash, node, work + 1 + explorer.budget.nodes() - nodes_before, heap_bytes);
        Ok(status)
    }

    fn try_defences(
        &mut self,
        explorer: &mut Explorer,
        defences: &mut Defences,
        visit: Visit,
        mut has_progressed: bool,
    ) -> Result<Status, Limit> {
        while let Some(choice) = choose_defence(&defences.open, visit.threshold) {
            if has_progressed && choice.total.reach(visit.threshold) {
                return Ok(Status::Open(choice.total));
            }
            let cell = defences.open[choice.index].cell;
            let next = Visit { threshold: choice.threshold, ..visit };
            match explorer.after(cell, |attacker| self.attack(attacker, next))? {
                Status::Open(numbers) => defences.open[choice.index].numbers = numbers,
                Status::Failed => return Ok(Status::Failed),
                Status::Won(answer) => {
                    defences.open.swap_remove(choice.index);
                    defences.answered.push(Reply { point: cell.point(), answer });
                }
            }
            has_progressed = true;
        }
        let attack = explorer.board.last_move().point();
        Ok(Status::Won(Proof::new(attack, defences.answered.clone(), defences.threat.clone())))
    }
}
