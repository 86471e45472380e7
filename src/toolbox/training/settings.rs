//! The settings that a run stores, so that it is not resumed with others.

use std::fmt::Display;

use anyhow::ensure;
use serde::{Deserialize, Serialize};

use crate::search::Limits;

/// Names and values in turn, as words on one line.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Settings(pub String);

impl Settings {
    pub fn with(self, name: &str, value: impl Display) -> Self {
        Self(format!("{} {name} {value}", self.0).trim_start().to_owned())
    }

    /// For a setting that is drawn from the mix unless it is given.
    pub fn with_choice(self, name: &str, value: Option<impl Display>) -> Self {
        match value {
            Some(value) => self.with(name, value),
            None => self.with(name, "mixed"),
        }
    }

    /// A search's nodes, or else its time.
    pub fn with_limit(self, limits: Limits) -> Self {
        match limits.nodes {
            Some(nodes) => self.with("limit", format_args!("{nodes}-nodes")),
            None => self.with("limit", format_args!("{:?}", limits.time.unwrap_or_default())),
        }
    }

    fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        let mut words = self.0.split(' ');
        std::iter::from_fn(move || words.next().zip(words.next()))
    }

    /// Fails at the first setting that `stored` has with another value.
    pub fn agree_with(&self, stored: &Self) -> anyhow::Result<()> {
        for (name, value) in self.pairs() {
            if let Some((_, old)) = stored.pairs().find(|&(other, _)| other == name) {
                ensure!(old == value, "it was made with {name} {old}, not {value}");
            }
        }
        Ok(())
    }
}
