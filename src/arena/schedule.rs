//! Who plays which opening in each game. A game's number alone decides that, so a run can be
//! resumed, split and merged in any order. Growth only adds numbers at the end.

use std::ops::Range;

use super::setup::{Format, Settings, Shard, Stage};
use crate::game::Side;

/// One game of the schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// Counts from 1. Games 1 and 2 are pair 0.
    pub number: usize,
    pub pair: usize,
    /// Every pairing plays the same opening in a round.
    pub round: usize,
    /// Black and white; under an opening rule, the opener and the replier.
    pub engines: [usize; 2],
}

/// Some pairings, played round after round.
struct Block {
    first_pair: usize,
    rounds: Range<usize>,
    pairings: Vec<[usize; 2]>,
}

pub struct Schedule {
    blocks: Vec<Block>,
    pair_count: usize,
    /// Who is to move after each opening.
    first_movers: Vec<Side>,
}

impl Schedule {
    pub fn new(settings: &Settings) -> Self {
        let first_mover = |opening: &String| Side::after_moves(opening.matches(char::is_alphabetic).count());
        let first_movers = settings.openings.iter().map(first_mover).collect();
        let mut schedule = Self { blocks: Vec::new(), pair_count: 0, first_movers };
        let mut before = Stage { engines: 0, games: 0 };
        for &stage in settings.earlier_stages.iter().chain([&settings.stage()]) {
            let all = pairings(settings.format, stage.engines);
            // New engines first catch up on the rounds that the others have had.
            let new = all.iter().copied().filter(|&[_, guest]| guest >= before.engines).collect();
            schedule.add(0..before.games / 2, new);
            schedule.add(before.games / 2..stage.games / 2, all);
            before = stage;
        }
        schedule
    }

    fn add(&mut self, rounds: Range<usize>, pairings: Vec<[usize; 2]>) {
        let first_pair = self.pair_count;
        self.pair_count += rounds.len() * pairings.len();
        if self.pair_count > first_pair {
            self.blocks.push(Block { first_pair, rounds, pairings });
        }
    }

    pub fn game_count(&self) -> usize {
        2 * self.pair_count
    }

    pub fn fixture(&self, number: usize) -> Option<Fixture> {
        let index = number.checked_sub(1).filter(|&index| index < self.game_count())?;
        let (pair, leg) = (index / 2, index % 2);
        let block = self.blocks.iter().rfind(|block| block.first_pair <= pair)?;
        let place = pair - block.first_pair;
        let round = block.rounds.start + place / block.pairings.len();
        let pairing = block.pairings[place % block.pairings.len()];
        // The first engine moves first in the first game. That is c-gomoku-cli's order too, which
        // matters to an engine that keeps its hash table from game to game.
        let opening = round.checked_rem(self.first_movers.len());
        let black = (leg + opening.map_or(0, |opening| self.first_movers[opening].index())) % 2;
        Some(Fixture { number, pair, round, engines: [pairing[black], pairing[1 - black]] })
    }

    pub fn fixtures(&self, shard: Shard) -> impl Iterator<Item = Fixture> {
        let all = (1..=self.game_count()).filter_map(|number| self.fixture(number));
        all.filter(move |fixture| shard.holds(fixture.pair))
    }
}

/// Each two engines that meet, in ascending order.
pub fn pairings(format: Format, engine_count: usize) -> Vec<[usize; 2]> {
    let hosts = if format == Format::Gauntlet { 1 } else { engine_count };
    (0..hosts).flat_map(|host| (host + 1..engine_count).map(move |guest| [host, guest])).collect()
}
