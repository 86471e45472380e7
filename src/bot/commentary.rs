//! What the engine says about a search, to whoever is listening.

use std::collections::BTreeSet;

use super::settings::Settings;
use crate::game::{Point, Size};
use crate::protocol::{Detail, Dialect, Reply, YixinReply};
use crate::search::{Line, Report};

/// Keeps a MESSAGE to one short line.
const SHOWN_MOVES: usize = 12;
/// So as not to flood the log, lines past these wait for the end of the search, and lost ones are left out.
const LINES_FOR_EACH_DEPTH: usize = 10;

/// Follows one search.
pub struct Commentary {
    dialect: Dialect,
    detail: Detail,
    is_watched: bool,
    size: Size,
    /// The node count of the last report shown in full.
    nodes_shown: Option<u64>,
    marked_losing: BTreeSet<Point>,
}

impl Commentary {
    pub fn new(settings: &Settings, size: Size) -> Self {
        Self {
            dialect: settings.dialect,
            detail: settings.detail,
            is_watched: settings.is_watched(),
            size,
            nodes_shown: None,
            marked_losing: BTreeSet::new(),
        }
    }

    pub fn on_depth(&mut self, report: &Report) -> Vec<Reply> {
        let mut replies = Vec::new();
        if self.is_watched {
            replies.extend(self.messages(report).take(LINES_FOR_EACH_DEPTH));
            self.nodes_shown = (report.lines.len() <= LINES_FOR_EACH_DEPTH).then_some(report.nodes);
        }
        if self.detail.marks {
            replies.extend(self.marks(report).into_iter().map(Reply::Yixin));
        }
        if self.detail.labels {
            replies.extend((0..report.lines.len()).flat_map(|index| label(report, index)).map(Reply::Yixin));
        }
        replies
    }

    /// Marks nothing, since the board on the screen may have changed by now.
    pub fn on_finish(&self, report: &Report) -> Vec<Reply> {
        if self.nodes_shown == Some(report.nodes) { Vec::new() } else { self.messages(report).collect() }
    }

    fn messages(&self, report: &Report) -> impl Iterator<Item = Reply> {
        let Report { depth, selective_depth, nodes, elapsed, lines } = report;
        let (speed, time) = (u128::from(*nodes) * 1000 / elapsed.as_micros().max(1), elapsed.as_millis());
        let is_shown =
            |&(index, line): &(usize, &Line)| index < LINES_FOR_EACH_DEPTH || !line.score.is_loss();
        lines.iter().enumerate().filter(is_shown).map(move |(index, line)| {
            let (score, moves) = (line.score, self.spell(line));
            let rank = if lines.len() > 1 { format!(" multipv {}", index + 1) } else { String::new() };
            Reply::Message(format!(
                "depth {depth}-{selective_depth}{rank} ev {score} n {nodes} n/ms {speed} tm {time} pv {moves}"
            ))
        })
    }

    fn spell(&self, line: &Line) -> String {
        self.dialect.spell(&line.moves[..line.moves.len().min(SHOWN_MOVES)], self.size)
    }

    fn marks(&mut self, report: &Report) -> Vec<YixinReply> {
        let Some(best) = report.lines.first() else { return Vec::new() };
        let mut marks = vec![
            YixinReply::BestSoFar(best.moves[0]),
            YixinReply::BestScore(best.score.value()),
            YixinReply::BestLine(self.dialect.spell(&best.moves, self.size)),
        ];
        let losing = report.lines.iter().filter(|line| line.score.is_loss()).map(|line| line.moves[0]);
        marks.extend(losing.filter(|&point| self.marked_losing.insert(point)).map(YixinReply::Losing));
        marks
    }
}

fn label(report: &Report, index: usize) -> [YixinReply; 7] {
    let line = &report.lines[index];
    [
        YixinReply::LabelStart(index),
        YixinReply::LabelCount(report.lines.len()),
        YixinReply::LabelDepth(report.depth),
        YixinReply::LabelScore(line.score.to_string()),
        YixinReply::LabelWinChance { per_mille: (line.score.win_chance() * 1000.0).round() as u32 },
        YixinReply::LabelMoves(line.moves.clone()),
        YixinReply::LabelEnd,
    ]
}
