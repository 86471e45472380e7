//! Counts finished games. The totals do not depend on the order in which games arrive.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use serde::Serialize;

use super::played::{Choice, Ending, PlayedGame, Usage};
use super::schedule::{Fixture, Schedule};
use super::setup::Settings;
use super::stats::{self, Elo, Pairs, SprtState};
use super::store::Journal;
use super::units::Bytes;
use crate::game::Side;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Results {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl Results {
    fn add(&mut self, half_points: usize) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][half_points] += 1;
    }

    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub fn score(self) -> Option<f64> {
        (self.games() > 0).then(|| (self.wins as f64 + self.draws as f64 / 2.0) / self.games() as f64)
    }

    /// The same games from the other side.
    pub fn reversed(self) -> Self {
        Self { wins: self.losses, draws: self.draws, losses: self.wins }
    }
}

#[derive(Clone, Debug, Default)]
pub struct EngineTotals {
    pub results: Results,
    pub forfeits: BTreeMap<Ending, u64>,
    pub failed_starts: u64,
    pub longest_move: Duration,
    pub peak_memory: Option<Bytes>,
    moves: u64,
    time: Duration,
}

impl EngineTotals {
    pub fn mean_move(&self) -> Option<Duration> {
        (self.moves > 0).then(|| self.time.div_f64(self.moves as f64))
    }

    fn add_usage(&mut self, usage: &Usage) {
        self.failed_starts += u64::from(usage.failed_starts);
        self.longest_move = self.longest_move.max(usage.longest_ms.into());
        self.peak_memory = self.peak_memory.max(usage.peak_memory);
        self.moves += u64::from(usage.moves);
        self.time += usage.ms.into();
    }
}

/// The games between two engines, from the side of the first.
#[derive(Clone, Debug, Default)]
pub struct Pairing {
    pub engines: [usize; 2],
    pub results: Results,
    pub pairs: Pairs,
    pub pairs_without_forfeits: Pairs,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Swap2Totals {
    pub proposer: Results,
    pub chooser: Results,
    pub choices: BTreeMap<Choice, u64>,
}

/// The first of a pair's games to finish.
struct Leg {
    half_points: usize,
    forfeited: bool,
}

pub struct Standings<'a> {
    pub settings: &'a Settings,
    pub schedule: Schedule,
    pub engines: Vec<EngineTotals>,
    pub pairings: Vec<Pairing>,
    pub black: Results,
    pub swap2: Option<Swap2Totals>,
    pub sprt: Option<SprtState>,
    unpaired: HashMap<usize, Leg>,
    /// The test takes pairs in schedule order, so that quick games do not sway it and any split of
    /// the work gives the same verdict. These wait for an earlier pair.
    untested: BTreeMap<usize, usize>,
}

impl<'a> Standings<'a> {
    /// Counts the games that a journal of this tournament holds.
    pub fn of(settings: &'a Settings, journal: &Journal) -> anyhow::Result<Self> {
        let mut standings = Self::new(settings);
        for game in journal.games() {
            standings.add(&game?);
        }
        Ok(standings)
    }

    fn new(settings: &'a Settings) -> Self {
        let schedule = Schedule::new(settings);
        Self {
            settings,
            engines: vec![EngineTotals::default(); settings.engines.len()],
            pairings: schedule
                .pairings()
                .iter()
                .map(|&engines| Pairing { engines, ..Pairing::default() })
                .collect(),
            schedule,
            black: Results::default(),
            swap2: settings.swap2.then(Swap2Totals::default),
            sprt: settings.sprt.map(SprtState::new),
            unpaired: HashMap::new(),
            untested: BTreeMap::new(),
        }
    }

    pub fn name(&self, engine: usize) -> &'a str {
        &self.settings.engines[engine].name
    }

    pub fn games(&self) -> usize {
        self.black.games() as usize
    }

    pub fn is_decided(&self) -> bool {
        self.sprt.is_some_and(|sprt| sprt.verdict.is_some())
    }

    /// Counts a game of this schedule that has not been counted yet.
    pub fn add(&mut self, game: &PlayedGame) {
        let fixture = self.schedule.fixture(game.number).expect("the store holds only scheduled games");
        let settings = self.settings;
        let side_of = |engine: usize| {
            if settings.engines[engine].name == game.black { Side::Black } else { Side::White }
        };
        for engine in fixture.engines {
            let (totals, side) = (&mut self.engines[engine], side_of(engine));
            totals.results.add(game.half_points(side));
            totals.add_usage(&game.usage[side]);
            if game.ending.is_forfeit() && game.winner != Some(side) {
                *totals.forfeits.entry(game.ending).or_default() += 1;
            }
        }
        self.black.add(game.half_points(Side::Black));
        if let (Some(totals), Some(swap2)) = (&mut self.swap2, &game.swap2) {
            totals.proposer.add(game.half_points(side_of(fixture.engines[0])));
            totals.chooser = totals.proposer.reversed();
            swap2.choice.into_iter().for_each(|choice| *totals.choices.entry(choice).or_default() += 1);
        }
        let half_points = game.half_points(side_of(self.pairings[fixture.pairing].engines[0]));
        self.add_leg(fixture, Leg { half_points, forfeited: game.ending.is_forfeit() });
    }

    fn add_leg(&mut self, fixture: Fixture, leg: Leg) {
        let pairing = &mut self.pairings[fixture.pairing];
        pairing.results.add(leg.half_points);
        let Some(other) = self.unpaired.remove(&fixture.pair) else {
            self.unpaired.insert(fixture.pair, leg);
            return;
        };
        let half_points = leg.half_points + other.half_points;
        pairing.pairs.add(half_points);
        if !leg.forfeited && !other.forfeited {
            pairing.pairs_without_forfeits.add(half_points);
        }
        if let Some(sprt) = self.sprt.as_mut().filter(|sprt| sprt.verdict.is_none()) {
            self.untested.insert(fixture.pair, half_points);
            while let Some(next) = self.untested.remove(&(sprt.pairs.count() as usize)) {
                sprt.add(next);
            }
        }
    }

    /// Each engine's rating, once pairs connect them all. Two engines need only their difference.
    pub fn ratings(&self) -> Option<Vec<Elo>> {
        let results: Vec<_> = self.pairings.iter().map(|pairing| (pairing.engines, pairing.pairs)).collect();
        (self.engines.len() > 2).then(|| stats::ratings(self.engines.len(), &results))?
    }

    /// The engines, best first.
    pub fn ranking(&self) -> Vec<usize> {
        let strengths: Vec<f64> = match self.ratings() {
            Some(ratings) => ratings.iter().map(|rating| rating.value).collect(),
            None => self.engines.iter().map(|totals| totals.results.score().unwrap_or(0.5)).collect(),
        };
        let mut ranking: Vec<usize> = (0..strengths.len()).collect();
        ranking.sort_by(|&a, &b| strengths[b].total_cmp(&strengths[a]));
        ranking
    }

    /// One engine's results against another, if they meet.
    pub fn between(&self, engine: usize, opponent: usize) -> Option<Results> {
        let of = |engines| self.pairings.iter().find(|pairing| pairing.engines == engines).map(|p| p.results);
        of([engine, opponent]).or_else(|| of([opponent, engine]).map(Results::reversed))
    }
}
