//! The limits of a proof search, and the count of what it has used.

use std::time::{Duration, Instant};

use serde::Serialize;

use crate::search::Handle;

const NODES_BETWEEN_POLLS: u64 = 512;

#[derive(Clone, Debug)]
pub struct Limits {
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
    /// Past about this much, the search forgets what is cheapest to find again.
    pub memory_bytes: usize,
    pub handle: Handle,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: None, nodes: None, memory_bytes: 512 << 20, handle: Handle::default() }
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
    limits: Limits,
    started: Instant,
    nodes: u64,
    /// The node limit, or a nearer one that holds for a part of the search.
    pub last_node: u64,
}

impl Budget {
    pub fn new(limits: Limits) -> Self {
        Self { last_node: limits.nodes.unwrap_or(u64::MAX), limits, started: Instant::now(), nodes: 0 }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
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
        if self.limits.handle.is_stopped() {
            Err(Limit::Interrupt)
        } else if self.limits.time.is_some_and(|time| self.started.elapsed() >= time) {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }
}
