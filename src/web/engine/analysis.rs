//! Live analysis of one position.

use super::searches::searcher;
use crate::game::Game;
use crate::record::NodeId;
use crate::search::{Handle, Limits, Line, Report, Request};
use crate::web::limits;
use crate::web::wire::{Analysis, Candidate};

const CANDIDATES: usize = 3;

/// Tells of each depth as it is finished, and gives the last word.
pub fn analyse(game: &Game, node: NodeId, handle: &Handle, tell: &mut dyn FnMut(Analysis)) -> Analysis {
    let summarise = |report: &Report, finished| Analysis {
        node,
        depth: report.depth,
        candidates: report.lines.iter().map(candidate).collect(),
        finished,
    };
    let request = Request {
        recent: game.moves(),
        handle: handle.clone(),
        lines: CANDIDATES,
        ..Request::new(game.position(), Limits { time: Some(limits::ANALYSIS_TIME), ..Limits::default() })
    };
    summarise(&searcher().search(&request, &mut |report| tell(summarise(report, false))), true)
}

fn candidate(Line { score, moves }: &Line) -> Candidate {
    let forced = score.plies_to_win().map(i64::from).or(score.plies_to_loss().map(|plies| -i64::from(plies)));
    Candidate { moves: moves.clone(), chance: score.win_chance(), forced }
}
