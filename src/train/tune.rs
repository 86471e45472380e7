//! Tunes the search by simultaneous perturbation (SPSA): each pair of games is played between two
//! opposite random nudges of every tunable, and the values drift towards the winner's.

use std::collections::BTreeMap;

use fastrand::Rng;
use rayon::iter::{IntoParallelIterator, ParallelIterator};
use serde::{Deserialize, Serialize};

use super::data::shard::TrainingGame;
use super::selfplay::{Contestant, SelfPlay};
use super::verdict::black_result;
use crate::eval::Weights;
use crate::search::{Params, Tunable};

/// A nudge is this part of a tunable's range: large, since a few thousand games must feel it.
const NUDGE: f64 = 1.0 / 7.0;

/// Where a run stands.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tuning {
    pub steps_done: u32,
    /// By name. A tunable that is not here keeps its default.
    pub values: BTreeMap<String, f64>,
}

impl Tuning {
    /// Starts from the defaults.
    pub fn new<'a>(tunables: impl Iterator<Item = &'a Tunable>) -> Self {
        let values = tunables.map(|tunable| (tunable.name.to_owned(), f64::from(tunable.default)));
        Self { steps_done: 0, values: values.collect() }
    }

    /// Plays some pairs, moves each value by `rate` nudges for each net win, and returns the games.
    pub fn step(
        &mut self,
        selfplay: &SelfPlay,
        weights: &Weights,
        seed: u32,
        pairs: u32,
        rate: f64,
    ) -> Vec<TrainingGame> {
        let mut rng = Rng::with_seed(u64::from(seed) << 32 | u64::from(self.steps_done));
        let trials: Vec<_> = (0..pairs).map(|_| (rng.u64(..), random_nudges(&mut rng))).collect();
        let play = |(seed, nudges): (u64, Vec<f64>)| {
            let rival = |sign| Contestant { weights: weights.clone(), params: self.nudged(&nudges, sign) };
            (selfplay.play_pair(seed, &[rival(1.0), rival(-1.0)]), nudges)
        };
        let played: Vec<_> = trials.into_par_iter().map(play).collect();
        for ([as_black, as_white], nudges) in &played {
            self.drift(nudges, rate * f64::from(black_result(as_black) - black_result(as_white)));
        }
        self.steps_done += 1;
        played.into_iter().flat_map(|(games, _)| games).collect()
    }

    fn drift(&mut self, nudges: &[f64], times: f64) {
        for (tunable, nudge) in Params::TUNABLES.iter().zip(nudges) {
            if let Some(value) = self.values.get_mut(tunable.name) {
                *value = (*value + times * nudge).clamp(tunable.min.into(), tunable.max.into());
            }
        }
    }

    fn nudged(&self, nudges: &[f64], times: f64) -> Params {
        let (mut moved, mut params) = (self.clone(), Params::default());
        moved.drift(nudges, times);
        for tunable in Params::TUNABLES {
            if let Some(value) = moved.values.get(tunable.name) {
                params.set(tunable.name, value.round() as i64).expect("drifting keeps a value in range");
            }
        }
        params
    }
}

/// One for each of [`Params::TUNABLES`].
fn random_nudges(rng: &mut Rng) -> Vec<f64> {
    let nudge =
        |tunable: &Tunable| f64::from(tunable.max - tunable.min) * if rng.bool() { NUDGE } else { -NUDGE };
    Params::TUNABLES.iter().map(nudge).collect()
}
