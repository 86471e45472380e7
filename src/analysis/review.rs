//! Goes over a game: the win chance after each move, the mistakes, and where the game was lost.

use std::fmt;

use serde::Serialize;

use crate::eval::Score;
use crate::game::{Game, Outcome, Point, Side};
use crate::search::{Handle, Limits, Request, Searcher};

/// A side whose win chance stays under this to the end has lost the game.
const LOST_CHANCE: f64 = 0.2;

/// How bad a mistake is, by the win chance that it gave away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Judgement {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Judgement {
    fn of_loss(loss: f64) -> Option<Self> {
        let thresholds = [(0.35, Self::Blunder), (0.2, Self::Mistake), (0.1, Self::Inaccuracy)];
        thresholds.into_iter().find(|&(threshold, _)| loss >= threshold).map(|(_, judgement)| judgement)
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        })
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct BetterMove {
    #[serde(rename = "move")]
    pub point: Point,
    pub win_chance: f64,
    /// The expected play, starting with `point`.
    pub line: Vec<Point>,
}

#[derive(Clone, Debug, Serialize)]
pub struct ReviewedMove {
    /// Counted from 1.
    pub number: usize,
    pub side: Side,
    #[serde(rename = "move")]
    pub point: Point,
    /// The mover's chance once the move is made, a draw counting half.
    pub win_chance: f64,
    /// The side with a forced win once the move is made, if the search saw one.
    pub forced_win: Option<Side>,
    pub judgement: Option<Judgement>,
    /// Given for every mistake, and for the move that lost the game if there was a better one.
    pub better: Option<BetterMove>,
}

impl ReviewedMove {
    pub fn win_chance_of(&self, side: Side) -> f64 {
        if side == self.side { self.win_chance } else { 1.0 - self.win_chance }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Review {
    /// In the order of play. A stopped review lacks the first moves.
    pub moves: Vec<ReviewedMove>,
    /// The number of the loser's move after which their chance never recovered.
    pub lost_at: Option<usize>,
}

/// Searches every position within `limits`. It works from the last move to the first, so that what
/// is known about the ending helps earlier on; `on_move` sees the moves in that order.
pub fn review(
    game: &Game,
    searcher: &mut Searcher,
    limits: Limits,
    handle: &Handle,
    on_move: &mut dyn FnMut(&ReviewedMove),
) -> Review {
    let mut reviewer = Reviewer { game: game.clone(), searcher, limits, handle };
    let mut after = reviewer.assess();
    let mut moves = Vec::new();
    let mut alternatives = Vec::new();
    while let Some(point) = reviewer.game.undo() {
        let (reviewed, alternative, before) = reviewer.review_move(point, &after);
        if handle.is_stopped() {
            break;
        }
        on_move(&reviewed);
        moves.push(reviewed);
        alternatives.push(alternative);
        after = before;
    }
    let losing_move =
        find_losing_move(&moves).filter(|&index| index + 2 < moves.len() || !handle.is_stopped());
    let lost_at = losing_move.map(|index| {
        moves[index].better = alternatives.swap_remove(index);
        moves[index].number
    });
    moves.reverse();
    Review { moves, lost_at }
}

/// The index of the losing move in a list that starts with the last move.
fn find_losing_move(moves: &[ReviewedMove]) -> Option<usize> {
    let last = moves.first()?;
    let loser = Side::BOTH.into_iter().find(|&side| last.win_chance_of(side) < LOST_CHANCE)?;
    let own_moves = moves.iter().enumerate().filter(|(_, reviewed)| reviewed.side == loser);
    own_moves.take_while(|(_, reviewed)| reviewed.win_chance < LOST_CHANCE).last().map(|(index, _)| index)
}

/// How a position stands for the side to move.
#[derive(Clone)]
struct Assessment {
    win_chance: f64,
    forced_win: Option<Side>,
    line: Vec<Point>,
}

impl Assessment {
    fn decided(winner: Option<Side>, to_move: Side) -> Self {
        let win_chance = winner.map_or(0.5, |winner| f64::from(winner == to_move));
        Self { win_chance, forced_win: winner, line: Vec::new() }
    }

    fn searched(score: Score, line: Vec<Point>, to_move: Side) -> Self {
        let forced_win = score.plies_to_win().map(|_| to_move).or(score.plies_to_loss().map(|_| !to_move));
        Self { win_chance: score.win_chance(), forced_win, line }
    }

    /// The same verdict one move earlier, for the side that played `point`.
    fn before(&self, point: Point) -> Self {
        let line = [point].into_iter().chain(self.line.iter().copied()).collect();
        Self { win_chance: 1.0 - self.win_chance, forced_win: self.forced_win, line }
    }
}

struct Reviewer<'a> {
    game: Game,
    searcher: &'a mut Searcher,
    limits: Limits,
    handle: &'a Handle,
}

impl Reviewer<'_> {
    /// Judges `point`, played in the current position. Also returns the better move, however slight
    /// its gain, and how the position stood.
    fn review_move(
        &mut self,
        point: Point,
        after: &Assessment,
    ) -> (ReviewedMove, Option<BetterMove>, Assessment) {
        let played = after.before(point);
        let best = self.find_better(&played);
        let judgement =
            best.as_ref().and_then(|best| Judgement::of_loss(best.win_chance - played.win_chance));
        let alternative = best.as_ref().map(|best| BetterMove {
            point: best.line[0],
            win_chance: best.win_chance,
            line: best.line.clone(),
        });
        let reviewed = ReviewedMove {
            number: self.game.moves().len() + 1,
            side: self.game.position().to_move,
            point,
            win_chance: played.win_chance,
            forced_win: played.forced_win,
            judgement,
            better: judgement.and(alternative.clone()),
        };
        (reviewed, alternative, best.unwrap_or(played))
    }

    fn find_better(&mut self, played: &Assessment) -> Option<Assessment> {
        let mut best = self.assess();
        let point = *best.line.first().filter(|&point| *point != played.line[0])?;
        // The played move was judged one ply deeper. Before calling it a mistake, do the same for its rival.
        if Judgement::of_loss(best.win_chance - played.win_chance).is_some() && best.forced_win.is_none() {
            self.game.play(point).ok()?;
            best = self.assess().before(point);
            self.game.undo();
        }
        (best.win_chance > played.win_chance).then_some(best)
    }

    fn assess(&mut self) -> Assessment {
        let position = self.game.position();
        if let Some(winner) = self.game.outcome().map(Outcome::winner) {
            return Assessment::decided(winner, position.to_move);
        }
        let request = Request {
            recent: self.game.moves(),
            handle: self.handle.clone(),
            ..Request::new(position, self.limits)
        };
        match self.searcher.search(&request, &mut |_| {}).lines.into_iter().next() {
            Some(line) => Assessment::searched(line.score, line.moves, position.to_move),
            // Only fouls are left.
            None => Assessment::decided(Some(!position.to_move), position.to_move),
        }
    }
}
