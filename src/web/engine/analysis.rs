//! Live analysis of one position.

use std::time::Duration;

use super::reversi;
use super::searches::searcher;
use crate::game::Game;
use crate::record::NodeId;
use crate::round::GameKind;
use crate::search::{Handle, Limits, Line, Report, Request};
use crate::web::entry::{Study, discs};
use crate::web::wire::{Analysis, Candidate};

const CANDIDATES: usize = 3;

/// A position with something left to play.
pub enum Subject {
    Gomoku(Box<Game>),
    Reversi(crate::reversi::Position),
}

impl Subject {
    pub fn at(study: &Study, node: NodeId) -> Option<Self> {
        match study.kind() {
            GameKind::Gomoku => {
                let game = study.record().game_at(node).ok()?;
                game.outcome().is_none().then(|| Self::Gomoku(Box::new(game)))
            }
            GameKind::Reversi => {
                let position = discs::position_at(study.record(), node);
                (!position.is_over()).then_some(Self::Reversi(position))
            }
        }
    }

    /// Tells of each depth as it is finished, and gives the last word.
    pub fn analyse(
        &self,
        node: NodeId,
        time: Duration,
        handle: &Handle,
        tell: &mut dyn FnMut(Analysis),
    ) -> Analysis {
        match self {
            Self::Gomoku(game) => analyse(game, node, time, handle, tell),
            Self::Reversi(position) => reversi::analyse(position, node, CANDIDATES, time, handle, tell),
        }
    }
}

fn analyse(
    game: &Game,
    node: NodeId,
    time: Duration,
    handle: &Handle,
    tell: &mut dyn FnMut(Analysis),
) -> Analysis {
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
        ..Request::new(game.position(), Limits { time: Some(time), ..Limits::default() })
    };
    summarise(&searcher().search(&request, &mut |report| tell(summarise(report, false))), true)
}

fn candidate(Line { score, moves }: &Line) -> Candidate {
    let forced = score.plies_to_win().map(i64::from).or(score.plies_to_loss().map(|plies| -i64::from(plies)));
    Candidate { moves: moves.clone(), chance: score.win_chance(), forced, discs: None }
}
