//! The shards that `train` and `score` read, and how they become targets.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::Args;

use crate::train::data::{Corpus, Teaching, shard};

#[derive(Args)]
pub struct ShardFiles {
    /// Shards, or folders of them
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// From 0 to 1: a position's value is its own search score at 0, and the game's result at 1
    #[arg(long, default_value_t = 0.65)]
    lookahead: f32,
    /// From 0 to 1: the policy learns only the best move at 0, and all the leading moves at 1
    #[arg(long, default_value_t = 0.0)]
    softness: f32,
}

impl ShardFiles {
    pub fn teaching(&self) -> anyhow::Result<Teaching> {
        ensure!((0.0..=1.0).contains(&self.lookahead), "--lookahead must be from 0 to 1");
        ensure!((0.0..=1.0).contains(&self.softness), "--softness must be from 0 to 1");
        Ok(Teaching { lookahead: self.lookahead, softness: self.softness })
    }

    pub fn survey(&self) -> anyhow::Result<Corpus> {
        let mut files = Vec::new();
        for path in &self.data {
            if path.is_dir() {
                files.extend(shards_in(path).with_context(|| format!("cannot read {}", path.display()))?);
            } else {
                files.push(path.clone());
            }
        }
        Ok(Corpus::survey(&files)?)
    }
}

pub fn is_named_as_shard(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case(shard::EXTENSION))
}

pub fn shards_in(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut shards = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        // macOS keeps a copied file's attributes in a second file, named so.
        let holds_attributes = entry.file_name().as_encoded_bytes().starts_with(b"._");
        if is_named_as_shard(&entry.path()) && !holds_attributes {
            shards.push(entry.path());
        }
    }
    shards.sort();
    Ok(shards)
}
