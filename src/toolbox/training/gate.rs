//! `fivefold gate`: a sequential test of new weights or search values, over the mix of rules.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use clap::{Args, value_parser};
use rayon::iter::{IntoParallelIterator, ParallelIterator};
use serde::{Deserialize, Serialize};

use super::common::{load_weights, pool, say, write};
use super::lock::Lock;
use super::settings::Settings;
use crate::arena::stats::{Sprt, SprtState};
use crate::container::Format;
use crate::game::{Rule, Size};
use crate::search::{Limits, Params};
use crate::train::selfplay::{Contestant, SelfPlay};
use crate::train::verdict::black_result;

const STATE: Format = Format { kind: "gate", version: 1, max_bytes: 1 << 24 };
/// Pairs that each thread plays between two looks at the test.
const PAIRS_PER_THREAD: usize = 16;

/// Test whether new weights or search values beat the old, by SPRT over the mix of rules. The last
/// line is "passed", "failed" or "undecided"
#[derive(Args)]
pub struct GateCommand {
    /// The new weights [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    new: Option<PathBuf>,
    /// The old weights [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    old: Option<PathBuf>,
    /// Give the new side this value of a tunable; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_tunable)]
    set: Vec<(String, i64)>,
    /// Keep the results in this file, so that the same command resumes
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Stop once the new side's lead is shown to be ELO0 or ELO1
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", default_value = "0,10", allow_hyphen_values = true)]
    sprt: Sprt,
    /// At most this many games
    #[arg(long, default_value_t = 20_000, value_parser = value_parser!(u32).range(2..=10_000_000))]
    games: u32,
    /// Time for each move; the machine should be otherwise idle
    #[arg(long, default_value = "20ms", value_parser = humantime::parse_duration)]
    time: Duration,
    /// Nodes for each move instead: repeatable, but blind to what a node costs
    #[arg(long, conflicts_with = "time", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Play only this rule [default: a mix of all]
    #[arg(long)]
    rule: Option<Rule>,
    /// Play only this size [default: a mix]
    #[arg(long)]
    size: Option<Size>,
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Pairs played at once [default: one for each core]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
}

fn parse_tunable(text: &str) -> anyhow::Result<(String, i64)> {
    let (name, value) = text.split_once('=').context("write NAME=VALUE")?;
    Ok((name.to_owned(), value.parse()?))
}

#[derive(Serialize, Deserialize)]
struct State {
    settings: Settings,
    /// The new side's half points in each pair, from 0 to 4.
    pairs: Vec<u8>,
}

impl GateCommand {
    pub fn run(self) -> anyhow::Result<()> {
        let rivals = self.rivals()?;
        let limits = Limits {
            nodes: self.nodes,
            time: self.nodes.is_none().then_some(self.time),
            ..Limits::default()
        };
        let selfplay = SelfPlay { limits, rule: self.rule, size: self.size };
        let _lock = self.out.as_deref().map(Lock::take).transpose()?;
        let mut state = self.resume(self.settings(&rivals, limits))?;
        let (pool, most_pairs) = (pool(self.threads)?, self.games as usize / 2);
        let mut test = SprtState::new(self.sprt);
        for index in 0..most_pairs {
            if index == state.pairs.len() {
                let batch = index..most_pairs.min(index + PAIRS_PER_THREAD * pool.current_num_threads());
                let play = |index: usize| {
                    let seed = u64::from(self.seed) << 32 | index as u64;
                    let [as_black, as_white] = selfplay.play_pair(seed, &rivals);
                    (2 + black_result(&as_black) - black_result(&as_white)) as u8
                };
                state.pairs.extend(pool.install(|| batch.into_par_iter().map(play).collect::<Vec<_>>()));
                if let Some(out) = &self.out {
                    write(out, &STATE.wrap("json", &serde_json::to_vec(&state)?))?;
                }
                if index > 0 {
                    say(&standing(&test));
                }
            }
            test.add(state.pairs[index].min(4).into());
            if test.verdict.is_some() {
                break;
            }
        }
        say(&standing(&test));
        say(match test.verdict {
            Some(_) if test.llr > 0.0 => "passed",
            Some(_) => "failed",
            None => "undecided",
        });
        Ok(())
    }

    /// The new side, then the old.
    fn rivals(&self) -> anyhow::Result<[Contestant; 2]> {
        let mut params = Params::default();
        for (name, value) in &self.set {
            params.set(name, *value)?;
        }
        let new = Contestant { weights: load_weights(self.new.as_deref())?.unwrap_or_default(), params };
        Ok([new, Contestant::new(load_weights(self.old.as_deref())?.unwrap_or_default())])
    }

    fn settings(&self, [new, old]: &[Contestant; 2], limits: Limits) -> Settings {
        let values: Vec<_> = self.set.iter().map(|(name, value)| format!("{name}={value}")).collect();
        let settings = Settings::default().with("new", new.weights.label()).with("old", old.weights.label());
        let settings = settings.with("set", format_args!("[{}]", values.join(","))).with_limit(limits);
        settings.with_choice("rule", self.rule).with_choice("size", self.size).with("seed", self.seed)
    }

    fn resume(&self, settings: Settings) -> anyhow::Result<State> {
        let Some(out) = self.out.as_deref().filter(|out| out.exists()) else {
            return Ok(State { settings, pairs: Vec::new() });
        };
        let read = || {
            let state: State = serde_json::from_slice(STATE.open(&STATE.read(out)?)?.payload)?;
            settings.agree_with(&state.settings)?;
            anyhow::Ok(state)
        };
        read().with_context(|| format!("cannot resume {}", out.display()))
    }
}

fn standing(test: &SprtState) -> String {
    let elo =
        test.pairs.elo().map(|elo| format!("{:+.0} Elo ({:+.0} to {:+.0})", elo.value, elo.low, elo.high));
    let (games, [lower, upper]) = (2 * test.pairs.count(), test.bounds);
    format!("{games} games: {}, LLR {:.2} of {lower:.2} to {upper:.2}", elo.unwrap_or_default(), test.llr)
}
