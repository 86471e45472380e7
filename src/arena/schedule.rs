//! Who plays which opening in each game. A game's number alone decides that, so a run can be
//! resumed, split and merged in any order.

use std::str::FromStr;

use super::setup::{Format, Settings};
use crate::game::Side;

/// One game of the schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// Counts from 1. Games 1 and 2 are pair 0.
    pub number: usize,
    pub pair: usize,
    /// An index into [`Schedule::pairings`].
    pub pairing: usize,
    /// An index into the settings' openings, unless the engines make their own.
    pub opening: Option<usize>,
    /// Black and white; under Swap2, the proposer and the chooser.
    pub engines: [usize; 2],
}

#[derive(Clone, Debug)]
pub struct Schedule {
    pairings: Vec<[usize; 2]>,
    /// Every pairing plays the same opening in a round.
    rounds: usize,
    /// Who is to move after each opening.
    first_movers: Vec<Side>,
}

impl Schedule {
    pub fn new(settings: &Settings) -> Self {
        let count = settings.engines.len();
        let hosts = if settings.format == Format::Gauntlet { 1 } else { count };
        let pairings = (0..hosts).flat_map(|host| (host + 1..count).map(move |guest| [host, guest]));
        let first_mover = |opening: &String| Side::after_moves(opening.matches(char::is_alphabetic).count());
        let first_movers = settings.openings.iter().map(first_mover).collect();
        Self { pairings: pairings.collect(), rounds: settings.games / 2, first_movers }
    }

    pub fn pairings(&self) -> &[[usize; 2]] {
        &self.pairings
    }

    pub fn game_count(&self) -> usize {
        2 * self.rounds * self.pairings.len()
    }

    pub fn fixture(&self, number: usize) -> Option<Fixture> {
        let index = number.checked_sub(1).filter(|&index| index < self.game_count())?;
        let (pair, leg) = (index / 2, index % 2);
        let (round, pairing) = (pair / self.pairings.len(), pair % self.pairings.len());
        let opening = round.checked_rem(self.first_movers.len());
        // The first engine moves first in the first game. That is c-gomoku-cli's order too, which
        // matters to an engine that keeps its hash table from game to game.
        let black = (leg + opening.map_or(0, |opening| self.first_movers[opening].index())) % 2;
        let engines = [black, 1 - black].map(|seat| self.pairings[pairing][seat]);
        Some(Fixture { number, pair, pairing, opening, engines })
    }

    pub fn fixtures(&self, shard: Shard) -> impl Iterator<Item = Fixture> {
        let all = (1..=self.game_count()).filter_map(|number| self.fixture(number));
        all.filter(move |fixture| fixture.pair % shard.count == shard.index)
    }
}

/// A share of the schedule, in whole pairs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    /// What tells this share's default folder from the others'.
    pub fn suffix(self) -> String {
        if self == Self::WHOLE { String::new() } else { format!("-{}-of-{}", self.index + 1, self.count) }
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = || {
            let (number, count) = text.split_once('/')?;
            let (number, count) = (number.trim().parse().ok()?, count.trim().parse().ok()?);
            (1..=count).contains(&number).then(|| Self { index: number - 1, count })
        };
        read().ok_or("write I/N, with I from 1 to N")
    }
}
