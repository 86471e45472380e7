//! Counts finished games. The totals do not depend on the order in which games arrive.

mod pin;
mod sequence;
mod totals;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

pub use pin::Pin;
pub use sequence::Sequence;
pub use totals::{EngineTotals, Pairing, Results, Swap2Totals};

use super::played::{Choice, PlayedGame};
use super::schedule::{Fixture, pairings};
use super::setup::Settings;
use super::stats::{self, Elo};
use crate::game::{CanonicalKey, Side, Size, Symmetry};
use crate::round::OpeningRule;

/// One game of a pair.
struct Leg {
    half_points: usize,
    forfeited: bool,
    fingerprint: u64,
}

pub struct Standings<'a> {
    pub settings: &'a Settings,
    pub scheduled: usize,
    /// How many separate runs the games are from.
    pub runs: usize,
    pub engines: Vec<EngineTotals>,
    /// In ascending order of their engines.
    pub pairings: Vec<Pairing>,
    pub black: Results,
    /// Under an opening rule: the results of the engine that opened.
    pub opener: Results,
    /// Under an opening rule: the positions that it led to, up to symmetry.
    pub openings: HashSet<CanonicalKey>,
    pub sequence: Option<Sequence>,
    /// The engine that ratings are measured from, and its own rating.
    pub anchor: Option<(usize, f64)>,
    swap2_choices: BTreeMap<Choice, u64>,
    unpaired: HashMap<usize, Leg>,
    fingerprints: HashSet<u64>,
    repeated_pairs: HashSet<usize>,
}

impl<'a> Standings<'a> {
    pub fn new(settings: &'a Settings, scheduled: usize) -> Self {
        let pairings = pairings(settings.format, settings.engines.len());
        Self {
            settings,
            scheduled,
            runs: 1,
            engines: vec![EngineTotals::default(); settings.engines.len()],
            pairings: pairings.into_iter().map(|engines| Pairing { engines, ..Pairing::default() }).collect(),
            black: Results::default(),
            opener: Results::default(),
            openings: HashSet::new(),
            sequence: settings.sprt.map(|test| Sequence::new(test, settings.openings.len())),
            anchor: None,
            swap2_choices: BTreeMap::new(),
            unpaired: HashMap::new(),
            fingerprints: HashSet::new(),
            repeated_pairs: HashSet::new(),
        }
    }

    pub fn name(&self, engine: usize) -> &'a str {
        &self.settings.engines[engine].name
    }

    pub fn games(&self) -> usize {
        self.black.games() as usize
    }

    pub fn distinct_pairs(&self) -> usize {
        self.fingerprints.len()
    }

    pub fn repeated_pairs(&self) -> usize {
        self.repeated_pairs.len()
    }

    /// Whether a pair was the same as one that was added before it.
    pub fn is_repeat(&self, pair: usize) -> bool {
        self.repeated_pairs.contains(&pair)
    }

    pub fn is_test_over(&self) -> bool {
        self.sequence.as_ref().is_some_and(Sequence::is_over)
    }

    pub fn swap2(&self) -> Option<Swap2Totals> {
        (self.settings.opening_rule == Some(OpeningRule::Swap2)).then(|| Swap2Totals {
            proposer: self.opener,
            chooser: self.opener.reversed(),
            choices: self.swap2_choices.clone(),
        })
    }

    /// Counts a game that has not been counted yet.
    pub fn add(&mut self, fixture: Fixture, game: &PlayedGame) {
        let [first, second] = fixture.engines;
        for engine in fixture.engines {
            let side = game.side_of(self.name(engine));
            let totals = &mut self.engines[engine];
            totals.results.add(game.half_points(side));
            totals.add_usage(&game.usage[side]);
            if game.was_forfeited_by(side) {
                *totals.forfeits.entry(game.ending).or_default() += 1;
            }
        }
        self.black.add(game.half_points(Side::Black));
        if self.settings.opening_rule.is_some() {
            self.opener.add(game.half_points(game.side_of(self.name(first))));
            self.openings.insert(CanonicalKey::of_moves(&game.opening, self.settings.size));
        }
        if let Some(choice) = game.swap2.as_ref().and_then(|swap2| swap2.choice) {
            *self.swap2_choices.entry(choice).or_default() += 1;
        }
        let engines = [first.min(second), first.max(second)];
        let leg = Leg {
            half_points: game.half_points(game.side_of(self.name(engines[0]))),
            forfeited: game.ending.is_forfeit(),
            fingerprint: fingerprint(game, self.settings.size),
        };
        self.add_leg(engines, fixture.pair, leg);
    }

    fn add_leg(&mut self, engines: [usize; 2], pair: usize, leg: Leg) {
        let place = self.pairings.binary_search_by_key(&engines, |pairing| pairing.engines);
        let pairing = &mut self.pairings[place.expect("only scheduled engines meet")];
        pairing.results.add(leg.half_points);
        let Some(other) = self.unpaired.remove(&pair) else {
            self.unpaired.insert(pair, leg);
            return;
        };
        let half_points = leg.half_points + other.half_points;
        let fingerprint = leg.fingerprint.wrapping_add(other.fingerprint);
        if self.fingerprints.insert(fingerprint) {
            pairing.pairs.add(half_points);
            if !leg.forfeited && !other.forfeited {
                pairing.pairs_without_forfeits.add(half_points);
            }
        } else {
            pairing.repeated_pairs += 1;
            self.repeated_pairs.insert(pair);
        }
        if let Some(sequence) = &mut self.sequence {
            sequence.add(pair, fingerprint, half_points);
        }
    }

    /// Each engine's rating, once pairs connect them all. Two engines need only their difference,
    /// unless one is pinned.
    pub fn ratings(&self) -> Option<Vec<Elo>> {
        let ratings = match (self.engines.len(), self.anchor) {
            (2, None) => return None,
            (2, Some((0, _))) => vec![Elo::ZERO, self.pairings.first()?.pairs.elo()?.reversed()],
            (2, Some(_)) => vec![self.pairings.first()?.pairs.elo()?, Elo::ZERO],
            (count, anchor) => {
                let results: Vec<_> = self.pairings.iter().map(|p| (p.engines, p.pairs)).collect();
                stats::ratings(count, &results, anchor.map(|(engine, _)| engine))?
            }
        };
        let offset = self.anchor.map_or(0.0, |(_, rating)| rating);
        Some(ratings.into_iter().map(|rating| rating.plus(offset)).collect())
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

/// The same for games with the same players, moves and ending, in any orientation of the board.
fn fingerprint(game: &PlayedGame, size: Size) -> u64 {
    let in_orientation = |symmetry: Symmetry| {
        let mut hasher = DefaultHasher::new();
        (&game.black, &game.white, game.winner, game.ending).hash(&mut hasher);
        game.stones().for_each(|point| symmetry.apply(point).hash(&mut hasher));
        hasher.finish()
    };
    size.symmetries().map(in_orientation).min().unwrap_or_default()
}
