//! An engine whose rating is known.

use std::str::FromStr;

use anyhow::{Context, Result};

use crate::arena::setup::Settings;

#[derive(Clone, Debug)]
pub struct Pin {
    pub name: String,
    pub rating: f64,
}

impl Pin {
    pub fn engine_in(&self, settings: &Settings) -> Result<usize> {
        let engine = settings.engines.iter().position(|engine| engine.name == self.name);
        engine.with_context(|| format!("--pin: no engine is named {:?}", self.name))
    }
}

impl FromStr for Pin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = || {
            let (name, rating) = text.rsplit_once('=')?;
            let rating = rating.trim().parse().ok().filter(|rating: &f64| rating.abs() <= 100_000.0)?;
            Some(Self { name: name.trim().to_owned(), rating })
        };
        read().ok_or("write NAME=RATING, such as Embryo=2406")
    }
}
