//! Tries a program against the protocol, with a new process for each check.

mod list;
mod probe;
mod puzzles;

use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, bail};
pub use list::{Check, checks, skill_check, start_check};
use probe::{Flaw, Probe};
pub use puzzles::Skill;

use super::session::Session;
use super::transcript::Transcript;
use crate::arena::setup::{Entrant, Launch};
use crate::game::{Rule, Size};

pub struct Subject<'a> {
    pub entrant: &'a Entrant,
    pub launch: &'a Launch,
    pub rule: Rule,
    pub size: Size,
    pub stop: &'a AtomicBool,
}

/// Each with a few words of detail.
pub enum Finding {
    Passed(String),
    /// It does not do something that is optional.
    Lacking(String),
    Failed(String),
}

impl Subject<'_> {
    /// Also gives the last lines of the exchange.
    pub fn undergo(&self, check: &Check) -> Result<(Finding, Vec<String>)> {
        let session = Session::open(self.entrant, self.launch, self.stop)
            .with_context(|| format!("cannot run {}", self.launch.program().display()))?;
        let mut log = Transcript::in_memory();
        let probe = Probe::new(session, &mut log, self.entrant, self.rule, self.size);
        let finding = match (check.run)(probe) {
            Ok(detail) => Finding::Passed(detail),
            Err(Flaw::Stopped) => bail!("interrupted"),
            Err(Flaw::Lacks(detail)) if check.is_optional => Finding::Lacking(detail),
            Err(Flaw::Lacks(detail) | Flaw::Breaks(detail)) => Finding::Failed(detail),
        };
        Ok((finding, log.into_last_lines()))
    }
}
