//! The limits of a proof search, and the count of what it has used.

use std::time::{Duration, Instant};

use serde::Serialize;

use crate::search::{self, Handle};

const NODES_BETWEEN_POLLS: u64 = 512;

/// What a proof search may use.
#[derive(Clone, Debug)]
pub struct Allowance {
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
    /// Past about this much, the search forgets what is cheapest to find again.
    pub memory_bytes: usize,
    pub handle: Handle,
}

impl Default for Allowance {
    fn default() -> Self {
        Self { time: None, nodes: None, memory_bytes: 512 << 20, handle: Handle::default() }
    }
}

impl Allowance {
    /// `memory_bytes`, or less if the system would not grant that much, as under `ulimit -v`.
    pub(super) fn grantable_bytes(&self) -> usize {
        let mut bytes = self.memory_bytes;
        // A table that grows holds its old and its new memory for a moment.
        while bytes > 0 && memmap2::MmapMut::map_anon(bytes.saturating_mul(2)).is_err() {
            bytes /= 2;
        }
        bytes
    }
}

/// What cut a search short. It travels as an error, so that it can never pass for "no win".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Limit {
    Time,
    Nodes,
    Interrupt,
}

pub(super) struct Budget {
    allowance: Allowance,
    started: Instant,
    nodes: u64,
    /// The node limit, or a nearer one that holds for a part of the search.
    pub last_node: u64,
}

impl Budget {
    pub fn new(allowance: Allowance) -> Self {
        Self { last_node: allowance.nodes.unwrap_or(u64::MAX), allowance, started: Instant::now(), nodes: 0 }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    pub fn handle(&self) -> &Handle {
        &self.allowance.handle
    }

    /// Limits for an alpha-beta search of up to `nodes`, within what is left.
    pub fn search_limits(&self, nodes: u64) -> search::Limits {
        search::Limits {
            nodes: Some(nodes.min(self.last_node - self.nodes)),
            time: self.allowance.time.map(|time| time.saturating_sub(self.started.elapsed())),
            ..search::Limits::default()
        }
    }

    /// Counts the nodes of such a search.
    pub fn spend_nodes(&mut self, nodes: u64) -> Result<(), Limit> {
        self.nodes = (self.nodes + nodes).min(self.last_node);
        if self.nodes == self.last_node { Err(Limit::Nodes) } else { self.poll() }
    }

    #[inline(always)]
    pub fn spend_node(&mut self) -> Result<(), Limit> {
        if self.nodes >= self.last_node {
            return Err(Limit::Nodes);
        } else if (self.nodes + 1).is_multiple_of(NODES_BETWEEN_POLLS) {
            self.poll()?;
        }
        self.nodes += 1;
        Ok(())
    }

    /// A failed poll leaves the count where it is, so the next node polls again.
    #[cold]
    fn poll(&self) -> Result<(), Limit> {
        if self.allowance.handle.is_stopped() {
            Err(Limit::Interrupt)
        } else if self.allowance.time.is_some_and(|time| self.started.elapsed() >= time) {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }
}
