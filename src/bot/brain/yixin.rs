//! Carries out Yixin-Board's commands.

use super::{Brain, Goal, Refusal, Turn};
use crate::bot::stones::Stones;
use crate::eval::Score;
use crate::game::{Point, Size};
use crate::player::swap2::Decision;
use crate::protocol::{Coord, Dialect, Reply, YixinCommand, YixinReply};
use crate::search::Config;

/// The settings dialog offers hash tables up to two to this power, in KiB.
const MAX_HASH_POWER: u32 = 25;

impl Brain {
    pub(super) fn apply_yixin(&mut self, command: YixinCommand, turn: &Turn) -> Result<(), Refusal> {
        match command {
            YixinCommand::ShowInfo => {
                self.settings.dialect = Dialect::Yixin;
                self.output.send(&Reply::Yixin(YixinReply::MaxThreads(Config::MAX_THREADS)));
                self.output.send(&Reply::Yixin(YixinReply::MaxHashPower(MAX_HASH_POWER)));
            }
            YixinCommand::Board(list) => self.stones = Some(Stones::listed(self.stones()?.size(), &list)?),
            YixinCommand::ShowForbidden => self.show_forbidden()?,
            YixinCommand::ClearHash => self.searcher.clear(),
            YixinCommand::ShowHashUsage => self.show_hash_usage(),
            YixinCommand::Best(count) => self.analyse(Goal::Compare(count), turn)?,
            YixinCommand::Defend => self.analyse(Goal::Compare(Size::MAX_AREA), turn)?,
            YixinCommand::Balance { moves, target } => {
                self.analyse(Goal::Balance { moves, target: Score::estimate(target) }, turn)?;
            }
            YixinCommand::Block(coords) => {
                let points = self.locate_all(&coords)?;
                self.settings.blocked.extend(points);
            }
            YixinCommand::Unblock(coords) => {
                let points = self.locate_all(&coords)?;
                self.settings.blocked.retain(|point| !points.contains(point));
            }
            YixinCommand::UnblockAll => self.settings.blocked.clear(),
            YixinCommand::Swap2 { stones } => self.take_swap2_step(stones, turn)?,
            YixinCommand::Unsupported(feature) => {
                self.output.send(&Reply::Message(format!("Fivefold does not support {feature}")));
            }
        }
        Ok(())
    }

    fn locate_all(&mut self, coords: &[Coord]) -> Result<Vec<Point>, Refusal> {
        let stones = self.stones()?;
        Ok(coords.iter().map(|&coord| stones.locate(coord)).collect::<Result<_, _>>()?)
    }

    /// Moves for whichever side is to move.
    fn analyse(&mut self, goal: Goal, turn: &Turn) -> Result<(), Refusal> {
        let stones = self.stones()?.for_the_mover();
        self.answer(stones, goal, turn)
    }

    fn show_forbidden(&mut self) -> Result<(), Refusal> {
        let position = self.stones()?.for_the_mover().position(self.settings.rule()?);
        let points = position.grid.empty_points().filter(|&point| position.foul(point).is_some());
        self.output.send(&Reply::Yixin(YixinReply::Forbidden(points.collect())));
        Ok(())
    }

    fn show_hash_usage(&mut self) {
        self.fit_searcher();
        let (percent, kib) = (self.searcher.hash_usage() * 100.0, self.searcher.config().hash_bytes / 1024);
        self.output.send(&Reply::Message(format!("hash table {percent:.1}% full, of {kib} KiB")));
    }

    fn take_swap2_step(&mut self, expected: usize, turn: &Turn) -> Result<(), Refusal> {
        let stones = self.stones()?;
        // The first step comes with no position, while the last game's stones are still down.
        let opening = if expected == 0 { Stones::new(stones.size()) } else { stones.clone() };
        if opening.count() != expected {
            return Err(Refusal::Swap2Step { expected, found: opening.count() });
        }
        let choice = |takes_black| vec![YixinReply::Swap2Choice { number: expected / 2, takes_black }];
        let replies = match self.decide_swap2(opening.clone(), turn)? {
            Decision::TakeBlack => choice(true),
            Decision::PlayWhite(_) => {
                // Yixin-Board asks for white's move separately.
                self.stones = Some(opening);
                choice(false)
            }
            Decision::Offer(points) => {
                let numbered = points.into_iter().zip(expected + 1..);
                numbered.map(|(point, number)| YixinReply::Swap2Stone { number, point }).collect()
            }
        };
        replies.into_iter().for_each(|reply| self.output.send_unless_ending(&Reply::Yixin(reply)));
        Ok(())
    }
}
