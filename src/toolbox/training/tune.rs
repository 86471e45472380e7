//! `fivefold tune`: better values for the search's tunables, from games that also serve for training.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::{Args, value_parser};
use serde::{Deserialize, Serialize};

use super::common::{create_folder, load_weights, pool, say, write};
use super::lock::Lock;
use super::settings::Settings;
use crate::container::Format;
use crate::game::Rule;
use crate::search::{Limits, ParamError, Params, Tunable};
use crate::train::data::shard;
use crate::train::selfplay::SelfPlay;
use crate::train::tune::Tuning;

const STATE: Format = Format { kind: "tuning", version: 2, max_bytes: 1 << 20 };
const STATE_FILE: &str = "state.tuning";
/// The rate falls in a straight line to this share of its start.
const FINAL_RATE: f64 = 0.2;

/// Tune the search by self-play, keeping the games as shards. The same command resumes
#[derive(Args)]
pub struct TuneCommand {
    /// Folder for the shards and the values so far
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// How often the values move; each step writes one shard
    #[arg(long, default_value_t = 100)]
    steps: u32,
    /// Pairs of games in each step
    #[arg(long, default_value_t = 50, value_parser = value_parser!(u32).range(1..=50_000))]
    pairs: u32,
    /// Time for each move; the machine should be otherwise idle
    #[arg(long, default_value = "10ms", value_parser = humantime::parse_duration)]
    time: Duration,
    /// Nodes for each move instead: repeatable, but blind to what a node costs
    #[arg(long, conflicts_with = "time", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// How far one net win moves the values at first, as a share of a nudge
    #[arg(long, default_value_t = 0.008)]
    rate: f64,
    /// Leave this tunable at its default; may be repeated, and counts only when a run starts
    #[arg(long, value_name = "NAME")]
    keep: Vec<String>,
    /// Play only this rule [default: a mix of all]
    #[arg(long)]
    rule: Option<Rule>,
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Play with these weights instead of the built-in ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Pairs played at once [default: one for each core]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
}

#[derive(Serialize, Deserialize)]
struct State {
    #[serde(flatten)]
    tuning: Tuning,
    /// Version 1 has none.
    #[serde(default)]
    settings: Settings,
}

impl TuneCommand {
    pub fn run(self) -> anyhow::Result<()> {
        ensure!(self.rate > 0.0 && self.rate <= 1.0, "--rate must be above 0 and at most 1");
        let weights = load_weights(self.weights.as_deref())?.unwrap_or_default();
        if let Some(name) = self.keep.iter().find(|&name| Params::TUNABLES.iter().all(|t| t.name != name)) {
            return Err(ParamError::Unknown(name.clone()).into());
        }
        let limits = Limits {
            nodes: self.nodes,
            time: self.nodes.is_none().then_some(self.time),
            ..Limits::default()
        };
        let settings = Settings::default().with("weights", weights.label()).with_limit(limits);
        let settings = settings.with_choice("rule", self.rule).with("seed", self.seed);
        let settings = settings.with("pairs", self.pairs).with("rate", self.rate);
        create_folder(&self.out)?;
        let path = self.out.join(STATE_FILE);
        let _lock = Lock::take(&path)?;
        let tuning =
            self.resume(&path, &settings).with_context(|| format!("cannot resume {}", path.display()))?;
        let mut state = State { tuning, settings };

        let (selfplay, pool) = (SelfPlay { limits, rule: self.rule, size: None }, pool(self.threads)?);
        for step in state.tuning.steps_done..self.steps {
            let rate = self.rate * (1.0 - (1.0 - FINAL_RATE) * f64::from(step) / f64::from(self.steps));
            let games = pool.install(|| state.tuning.step(&selfplay, &weights, self.seed, self.pairs, rate));
            let shard_path = self.out.join(format!("tune-{}-{step:05}.{}", self.seed, shard::EXTENSION));
            write(&shard_path, &shard::encode(&games, &format!("tuning {}", state.settings.0)))?;
            write(&path, &STATE.wrap("json", &serde_json::to_vec(&state)?))?;
            eprintln!("step {}/{}", step + 1, self.steps);
        }
        for tunable in Params::TUNABLES {
            if let Some(value) = state.tuning.values.get(tunable.name) {
                say(&format!("{} {value:.0} (was {})", tunable.name, tunable.default));
            }
        }
        Ok(())
    }

    fn resume(&self, path: &Path, settings: &Settings) -> anyhow::Result<Tuning> {
        if !path.exists() {
            let is_free = |tunable: &&Tunable| {
                !tunable.needs_clock() && self.keep.iter().all(|name| name != tunable.name)
            };
            return Ok(Tuning::new(Params::TUNABLES.iter().filter(is_free)));
        }
        let state: State = serde_json::from_slice(STATE.open(&STATE.read(path)?)?.payload)?;
        settings.agree_with(&state.settings)?;
        Ok(state.tuning)
    }
}
