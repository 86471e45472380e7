//! Options that several commands share.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};

use crate::reversi::eval::{Evaluation, Weights};
use crate::reversi::kernels::Simd;
use crate::reversi::search::{Config, MAX_THREADS};

const MAX_HASH_BYTES: u64 = 16 << 30;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Kind {
    /// Trained tables
    Patterns,
    /// Hand-set terms; much weaker
    Classic,
}

#[derive(Args)]
pub struct EvaluationOptions {
    /// How positions are judged
    #[arg(long, default_value = "patterns")]
    evaluation: Kind,
    /// Pattern weights to use in place of the built-in ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

impl EvaluationOptions {
    pub fn load(&self) -> Result<Evaluation> {
        if self.evaluation == Kind::Classic {
            ensure!(self.weights.is_none(), "the classic evaluation takes no --weights");
            return Ok(Evaluation::Classic);
        }
        Ok(match &self.weights {
            Some(path) => Evaluation::Patterns(Arc::new(read_weights(path)?)),
            None => Evaluation::default(),
        })
    }
}

pub fn read_weights(path: &Path) -> Result<Weights> {
    Weights::read(path).with_context(|| path.display().to_string())
}

#[derive(Args)]
pub struct SimdOption {
    /// Do without AVX2 even if the processor has it
    #[arg(long)]
    scalar: bool,
}

impl SimdOption {
    pub fn choice(&self) -> Simd {
        if self.scalar { Simd::Scalar } else { Simd::default() }
    }
}

#[derive(Args)]
pub struct EngineOptions {
    #[command(flatten)]
    evaluation: EvaluationOptions,
    /// Size of the hash table, from 1KiB to 16GiB
    #[arg(long, value_name = "SIZE", default_value = "64MiB", value_parser = parse_hash_size)]
    hash: usize,
    /// Search threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: u16,
    #[command(flatten)]
    simd: SimdOption,
}

impl EngineOptions {
    pub fn config(&self) -> Result<Config> {
        let config = Config::new(self.evaluation.load()?);
        Ok(Config { hash_bytes: self.hash, threads: self.threads.into(), simd: self.simd.choice(), ..config })
    }
}

fn parse_hash_size(text: &str) -> Result<usize> {
    let bytes = parse_size::parse_size(text)?;
    ensure!((1 << 10..=MAX_HASH_BYTES).contains(&bytes), "give a size from 1KiB to 16GiB, with its unit");
    Ok(bytes.try_into()?)
}
