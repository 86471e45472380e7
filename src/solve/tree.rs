//! Depth-first proof-number search over threats. Stones never leave the board, so the graph of
//! positions has no cycles and a node's verdict does not depend on the path to it.
//!
//! The numbers only steer. A node is decided when one of its moves wins, or when none is left: each
//! was refuted here, or the adviser showed that it loses.

use std::sync::Arc;

use super::adviser::{Advice, Adviser, Consultations, Role};
use super::budget::Limit;
use super::cache::NodeCache;
use super::explorer::Explorer;
use super::fours::Found;
use super::guide::Guide;
use super::moves::Defences;
use super::numbers::{Edge, Numbers, choose_attack, choose_defence, prefer};
use super::proof::{Proof, Reply};
use super::scope::Scope;
use crate::board::Cell;

enum Status {
    Open(Numbers),
    Won(Arc<Proof>),
    Failed,
}

enum Attacks {
    Open(OpenAttacks),
    Won(Arc<Proof>),
}

struct OpenAttacks {
    /// The moves not yet refuted.
    edges: Vec<Edge>,
    consultations: Consultations,
}

/// What a node is told by its parent.
#[derive(Clone, Copy)]
struct Visit {
    /// The attacker's last move that was not forced, whose plan the next ones are likely to follow.
    lead: Cell,
    /// The node hands back once its numbers reach these.
    threshold: Numbers,
    role: Role,
}

impl Visit {
    const ROOT: Self = Self { lead: Cell::NONE, threshold: Numbers::UNLIMITED, role: Role::Root };
}

pub(super) struct Tree<'a> {
    /// What counts as a threat.
    scope: Scope,
    guide: Guide,
    adviser: &'a mut Adviser,
    attacks: NodeCache<Attacks>,
    /// `None` where the defender has escaped.
    defences: NodeCache<Option<Defences>>,
}

impl Status {
    fn decided(self) -> Option<Arc<Proof>> {
        match self {
            Self::Won(proof) => Some(proof),
            Self::Failed => None,
            Self::Open(_) => unreachable!("no node reaches an unlimited threshold"),
        }
    }
}

impl<'a> Tree<'a> {
    pub fn new(scope: Scope, adviser: &'a mut Adviser, memory_bytes: usize) -> Self {
        let (attacks, defences) = (NodeCache::new(memory_bytes / 3 * 2), NodeCache::new(memory_bytes / 3));
        Self { scope, guide: Guide::new(), adviser, attacks, defences }
    }

    pub fn solve(&mut self, explorer: &mut Explorer) -> Found {
        Ok(self.attack(explorer, Visit::ROOT)?.decided())
    }

    pub fn solve_move(&mut self, explorer: &mut Explorer, attack: Cell) -> Found {
        let visit = Visit { lead: attack, ..Visit::ROOT };
        Ok(explorer.after(attack, |defender| self.defend(defender, visit))?.decided())
    }

    fn attack(&mut self, explorer: &mut Explorer, visit: Visit) -> Result<Status, Limit> {
        let (hash, nodes_before) = (explorer.board.hash(), explorer.budget.nodes());
        let (mut node, work) = match self.attacks.take(hash) {
            Some(known) => known,
            None => {
                let edges = explorer.attacks(self.scope, &self.guide, visit.lead)?;
                (Attacks::Open(OpenAttacks { edges, consultations: Consultations::default() }), 0)
            }
        };
        let (status, heap_bytes) = match &mut node {
            Attacks::Won(proof) => (Status::Won(proof.clone()), 0),
            Attacks::Open(open) => {
                (self.try_attacks(explorer, open, visit, work)?, open.edges.capacity() * size_of::<Edge>())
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
        OpenAttacks { edges, consultations }: &mut OpenAttacks,
        visit: Visit,
        earlier_work: u64,
    ) -> Result<Status, Limit> {
        let (is_forced, nodes_before) = (explorer.faces_five(), explorer.budget.nodes());
        let mut has_progressed = earlier_work == 0;
        loop {
            let work = earlier_work + explorer.budget.nodes() - nodes_before;
            if !is_forced && let Some(nodes) = consultations.due(visit.role, work) {
                self.consult(explorer, edges, consultations, nodes)?;
            }
            let Some(choice) = choose_attack(edges, visit.threshold) else { return Ok(Status::Failed) };
            if has_progressed && choice.total.reach(visit.threshold) {
                return Ok(Status::Open(choice.total));
            }
            let cell = edges[choice.index].cell;
            let next = Visit {
                lead: if is_forced { visit.lead } else { cell },
                threshold: choice.threshold,
                role: if is_forced { visit.role } else { consultations.role_after(cell) },
            };
            match explorer.after(cell, |defender| self.defend(defender, next))? {
                Status::Open(numbers) => edges[choice.index].numbers = numbers,
                Status::Failed => {
                    edges.swap_remove(choice.index);
                    consultations.note_failure(cell);
                }
                won @ Status::Won(_) => {
                    if !is_forced {
                        self.guide.note_win(visit.lead, explorer.board.last_move(), cell);
                    }
                    return Ok(won);
                }
            }
            has_progressed = true;
        }
    }

    fn consult(
        &mut self,
        explorer: &mut Explorer,
        edges: &mut Vec<Edge>,
        consultations: &mut Consultations,
        nodes: u64,
    ) -> Result<(), Limit> {
        let cells = edges.iter().map(|edge| edge.cell).collect();
        match self.adviser.advise(explorer, cells, nodes)? {
            Advice::AllLose => edges.clear(),
            Advice::Wins(cell) => {
                consultations.note_win(cell);
                prefer(edges, cell);
            }
            Advice::Unsure => {}
        }
        Ok(())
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
