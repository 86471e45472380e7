//! Carries out Yixin-Board's commands.

use super::{Brain, Goal, Refusal, Turn};
use crate::bot::stones::Stones;
use crate::eval::Score;
use crate::game::{Point, Size};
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
            YixinCommand::Board(list) => {
                self.stones = Some(Stones::listed(self.stones()?.size(), &list)?.unseated())
            }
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
            YixinCommand::Swap2 { stones } => self.answer_swap2_step(stones, turn)?,
            YixinCommand::Soosorv(step, coords) => self.answer_soosorv(step, &coords, turn)?,
            YixinCommand::Unsupported(feature) => {
                self.output.send(&Reply::Message(format!("Fivefold does not support {feature}")));
            }
        }
        Ok(())
    }

    pub(super) fn locate_all(&mut self, coords: &[Coord]) -> Result<Vec<Point>, Refusal> {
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
}
