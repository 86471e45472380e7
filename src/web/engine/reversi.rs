//! The Reversi engine's moves, analysis and reviews.

use std::time::Duration;

use crate::game::Side;
use crate::player::Level;
use crate::record::NodeId;
use crate::reversi::{self, Computer, Config, Engine, Limits, MoveReview, Position, Score};
use crate::round::{Action, Play};
use crate::search::Handle;
use crate::web::entry::{Excerpt, discs};
use crate::web::limits;
use crate::web::wire::{Analysis, Candidate, Code, Judgement, Progress, Refusal, Review, ReviewedMove};

const REVIEW_NODES_PER_MOVE: u64 = 300_000;
/// The least chance that a move gives away to earn each mark.
const MARKS: [(f64, Judgement); 3] =
    [(0.3, Judgement::Blunder), (0.2, Judgement::Mistake), (0.1, Judgement::Inaccuracy)];

pub fn choose(play: &Play, level: Level, time: Duration, handle: &Handle) -> Action {
    let position = Position::from_grid(play.grid(), play.to_move());
    let same_level = Level::all().zip(reversi::Level::all()).find(|pair| pair.0 == level);
    let mut computer =
        Computer::new(same_level.map_or(reversi::Level::TOP, |pair| pair.1), fastrand::Rng::new());
    let played = computer.choose(&position, time, &|| handle.is_stopped());
    discs::played_point(played).map_or(Action::Pass, |point| Action::Place { point })
}

pub fn analyse(
    position: &Position,
    node: NodeId,
    lines: usize,
    time: Duration,
    handle: &Handle,
    tell: &mut dyn FnMut(Analysis),
) -> Analysis {
    let summarise = |found: &reversi::Analysis, finished| {
        let candidate = |line: &reversi::Line| Candidate {
            moves: line.moves.iter().map_while(|&played| discs::played_point(played)).collect(),
            chance: chance(position, line.score, found.is_exact),
            forced: None,
            discs: Some(line.score.discs().into()),
        };
        // A forced pass has no square to suggest.
        let candidates = found.lines.iter().map(candidate).filter(|it| !it.moves.is_empty()).collect();
        Analysis { node, depth: found.depth, candidates, finished }
    };
    let limits = Limits { time: Some(time), lines, ..Limits::default() };
    let found =
        engine().search(position, limits, &|| handle.is_stopped(), |found| tell(summarise(found, false)));
    summarise(&found, true)
}

pub fn review(excerpt: &Excerpt, handle: &Handle, tell: &mut dyn FnMut(Progress)) -> Result<Review, Refusal> {
    let game = discs::game_at(&excerpt.record, excerpt.record.tree.end_of_main_line());
    let total = game.moves().len();
    let time = limits::REVIEW_TIME / total.max(1) as u32;
    let limits = Limits { time: Some(time), nodes: Some(REVIEW_NODES_PER_MOVE), ..Limits::default() };
    let mut found: Vec<MoveReview> = Vec::new();
    reversi::review(&mut engine(), &game, limits, &|| handle.is_stopped(), |reviewed| {
        tell(Progress { done: total - reviewed.ply, total });
        found.push(reviewed);
    });
    if handle.is_stopped() {
        return Err(Code::NoEngine.because("the review was stopped"));
    }
    found.sort_by_key(|reviewed| reviewed.ply);
    let for_mover =
        |reviewed: &MoveReview, score| chance(&game.positions()[reviewed.ply], score, reviewed.is_exact);
    let for_black = |reviewed: &MoveReview, score| {
        let own = for_mover(reviewed, score);
        if game.positions()[reviewed.ply].to_move() == Side::Black { own } else { 1.0 - own }
    };
    let start = found.first().map_or(0.5, |first| for_black(first, first.best_score));
    let mut moves: Vec<ReviewedMove> = Vec::new();
    for (ply, &node) in excerpt.moves.iter().enumerate() {
        let unchanged = moves.last().map_or(start, |before| before.chance);
        moves.push(match found.iter().find(|reviewed| reviewed.ply == ply) {
            Some(reviewed) => {
                let loss = for_mover(reviewed, reviewed.best_score) - for_mover(reviewed, reviewed.score);
                let judgement = MARKS.into_iter().find(|&(least, _)| loss >= least).map(|(_, mark)| mark);
                let better = judgement.and(discs::played_point(reviewed.best));
                ReviewedMove { node, chance: for_black(reviewed, reviewed.score), judgement, better }
            }
            None => ReviewedMove { node, chance: unchanged, judgement: None, better: None },
        });
    }
    Ok(Review { start, moves, decisions: Vec::new(), lost_at: None })
}

fn chance(position: &Position, score: Score, is_exact: bool) -> f64 {
    score.win_chance(if is_exact { 0 } else { position.board().empty_count() }).into()
}

fn engine() -> Engine {
    Engine::new(Config { hash_bytes: limits::HASH_BYTES, ..Config::default() })
}
